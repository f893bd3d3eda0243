// The straight lines between corners that a cheapest route can take.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_INDEX_CORNER_GRAPH_H_
#define PATHFINDER_SERVER_ENGINE_MESH_INDEX_CORNER_GRAPH_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/engine/mesh/index/sightings.h"

namespace pathfinder::mesh {

// Immutable.
class CornerGraph {
 public:
  // Gives `sightings` what each corner sees. Nothing if the two would pass `max_bytes`.
  static std::optional<CornerGraph> Create(const View& view, const Corners& corners,
                                           const Corners::Places& places, size_t max_bytes,
                                           Sightings::Builder& sightings);

  // Where the lines lead that leave a corner with its wall on that hand.
  std::span<const Pass> LinesFrom(Pass pass) const {
    return {lines_.data() + first_line_[pass], lines_.data() + first_line_[pass + 1]};
  }

  double typical_length() const { return typical_length_; }
  size_t bytes() const { return BytesOf(first_line_, lines_); }

 private:
  void AddLinesFrom(const Corners& corners, uint32_t index, std::span<const Pass> passes);

  std::vector<uint32_t> first_line_ = {0};  // By the pass that it leaves.
  std::vector<Pass> lines_;
  double typical_length_ = 0;
};

// Whether a route that comes `in` and goes `out` turns toward the wall of that pass.
inline bool IsTaut(Pass pass, Vec2 in, Vec2 out) {
  // Of two routes that tie but for rounding, the one that is found may be a trace slack.
  constexpr double kSlack = 1e-3;
  return (pass % 2 == 0 ? 1 : -1) * Cross(in, out) >= -kSlack * std::abs(Dot(in, out));
}

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_INDEX_CORNER_GRAPH_H_
