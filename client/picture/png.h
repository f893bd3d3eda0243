#ifndef PATHFINDER_CLIENT_PICTURE_PNG_H_
#define PATHFINDER_CLIENT_PICTURE_PNG_H_

#include <filesystem>

#include "absl/status/status.h"
#include "client/picture/scene.h"

namespace pathfinder::picture {

// Several levels stand side by side, each under its number.
absl::Status WritePng(const GridScene& scene, const std::filesystem::path& path);

// Frames the route or range if there is one, else the whole graph, with y upwards. Fails on a
// graph without coordinates.
absl::Status WritePng(const GraphScene& scene, const std::filesystem::path& path);

}  // namespace pathfinder::picture

#endif  // PATHFINDER_CLIENT_PICTURE_PNG_H_
