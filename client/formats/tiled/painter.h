// Lays a Tiled map's tiles and shapes on a grid.

#ifndef PATHFINDER_CLIENT_FORMATS_TILED_PAINTER_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_PAINTER_H_

#include "absl/status/statusor.h"
#include "client/formats/grid_reader.h"
#include "client/formats/tiled/budget.h"
#include "client/formats/tiled/document.h"

namespace pathfinder::formats::tiled {

// Gives the cells, their layout and their closed sides, but no frame. A wall on any layer stays,
// but for bridges; of costs, the top one holds.
absl::StatusOr<GridFile> Paint(const Document& document, const ReadOptions& options,
                               Budget& budget);

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_PAINTER_H_
