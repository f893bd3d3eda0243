// Maps that use every stored field. A dump of format 1 holds them, so they must not change.

#ifndef PATHFINDER_TESTS_SUPPORT_SAMPLE_MAPS_H_
#define PATHFINDER_TESTS_SUPPORT_SAMPLE_MAPS_H_

#include <vector>

#include "absl/strings/string_view.h"
#include "server/engine/cells/values/grid.h"
#include "server/engine/graph/graph.h"

namespace pathfinder::test {

inline constexpr absl::string_view kSampleCells("\0\1\2\0\xff\0", 6);

inline GridHeader SampleHeader() {
  return {.width = 3,
          .height = 2,
          .frame = {.cell_size = 0.5, .origin = {-1, 2}, .yaw = 0.25},
          .movement = {.diagonals = Diagonals::kOneSideOpen,
                       .straight_cost = 10,
                       .diagonal_cost = 14,
                       .terrain = {{2, 0.5}, {255, std::nullopt}},
                       .agent = AgentRadius{0.125}}};
}

inline GraphData SampleGraph() {
  return {.node_count = 3,
          .x = {7.1, 7.2, 7.3},
          .y = {43.1, 43.2, 43.3},
          .tails = {0, 1},
          .heads = {1, 2},
          .costs = {0, 2.5},
          .geographic = true,
          .no_turn_from = {0},
          .no_turn_to = {1}};
}

inline std::vector<Edit> SampleEdits() {
  return {{{0, 0, 3, 1}, 9U}, {{1, 0, 1, 2}, std::string("\3\4")}};
}

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SUPPORT_SAMPLE_MAPS_H_
