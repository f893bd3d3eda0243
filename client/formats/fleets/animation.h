// A fleet's plan as an SVG picture that plays in a browser, with no script.

#ifndef PATHFINDER_CLIENT_FORMATS_FLEETS_ANIMATION_H_
#define PATHFINDER_CLIENT_FORMATS_FLEETS_ANIMATION_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/grid_map.h"

namespace pathfinder::formats {

// Each walk is an agent's place at every tick. There is at least one, and none is empty. The
// picture has the levels that they visit, side by side, and of a large map the part that they use.
std::string AnimateOnGrid(const GridMap& map, std::span<const std::vector<Place>> walks);

// The arrays are those of the API's Graph message.
struct DrawnGraph {
  std::span<const double> x;
  std::span<const double> y;
  std::span<const uint32_t> tails;
  std::span<const uint32_t> heads;
  bool geographic = false;
};

// With y upwards. Fails on a graph without coordinates.
absl::StatusOr<std::string> AnimateOnGraph(const DrawnGraph& graph,
                                           std::span<const std::vector<uint32_t>> walks);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_FLEETS_ANIMATION_H_
