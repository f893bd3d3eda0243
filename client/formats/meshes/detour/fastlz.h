#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_DETOUR_FASTLZ_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_DETOUR_FASTLZ_H_

#include <cstddef>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace pathfinder::meshes {

// Unpacks a block of FastLZ, of either level, which Debian has no library for. Unset unless it
// gives exactly `size` bytes.
std::optional<std::string> UnpackFastLz(absl::string_view packed, size_t size);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_DETOUR_FASTLZ_H_
