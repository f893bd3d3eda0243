// Grids with nothing in them but cells: drawings, spreadsheets and JSON rows.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_PLAIN_PLAIN_GRIDS_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_PLAIN_PLAIN_GRIDS_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/grid_reader.h"

namespace pathfinder::formats {

// Rows of '.', '#' and digits.
absl::StatusOr<GridFile> ReadDrawing(absl::string_view text);

absl::StatusOr<GridFile> ReadSpreadsheet(absl::string_view text, const ReadOptions& options);

absl::StatusOr<GridFile> ReadJsonRows(absl::string_view text, const ReadOptions& options);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_PLAIN_PLAIN_GRIDS_H_
