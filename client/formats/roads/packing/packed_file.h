// Files that may be compressed, as a name that ends in .gz or .bz2 says.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_PACKING_PACKED_FILE_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_PACKING_PACKED_FILE_H_

#include <filesystem>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace pathfinder::roads {

// Without .gz or .bz2.
std::filesystem::path UnpackedName(const std::filesystem::path& path);

// Visits the content a block at a time, with the share of the file that has been read, until
// `visit` returns false.
absl::Status ForEachBlock(const std::filesystem::path& path,
                          absl::FunctionRef<bool(absl::string_view block, double share)> visit);

// As formats::ReadText, whose limit holds for the unpacked size.
absl::StatusOr<std::string> ReadUnpackedText(const std::filesystem::path& path);

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_PACKING_PACKED_FILE_H_
