#include "server/engine/mesh/index/corner_graph.h"

#include <algorithm>
#include <utility>

namespace pathfinder::mesh {
namespace {

// By a sample of the corners, so that a build which cannot fit is given up at once.
bool IsFarOverBudget(const View& view, const Corners& corners, size_t max_bytes, Sweep& sweep) {
  constexpr uint32_t kStride = 64;
  if (corners.count() < 32 * kStride) return false;
  size_t parts = 0;
  for (uint32_t corner = 0; corner < corners.count() && view.work.Spend(); corner += kStride)
    parts += sweep.From(corner).parts.size();
  return 0.75 * kStride * parts * Sightings::kBytesPerEntry > max_bytes;
}

}  // namespace

std::optional<CornerGraph> CornerGraph::Create(const View& view, const Corners& corners,
                                               const Corners::Places& places, size_t max_bytes,
                                               Sightings::Builder& sightings) {
  Sweep sweep(view, corners, places);
  if (IsFarOverBudget(view, corners, max_bytes, sweep)) return std::nullopt;
  std::vector<std::vector<Pass>> passes(corners.count());
  size_t bytes = 0;
  for (uint32_t corner = 0; corner < corners.count(); ++corner) {
    Outlook outlook = sweep.From(corner);
    sightings.Add(corner, outlook.parts);
    passes[corner] = std::move(outlook.passes);
    bytes += passes[corner].size() * sizeof(Pass);
    if (bytes + sightings.bytes() > max_bytes || !view.work.Spend()) return std::nullopt;
  }

  CornerGraph graph;
  double length = 0;
  for (uint32_t corner = 0; corner < corners.count(); ++corner) {
    // A turn at a fold lists only the corners to which it is of use.
    std::vector<Pass> mutual = passes[corner];
    std::erase_if(mutual, [&](Pass pass) {
      const EndId end = corners[pass / 2].end;
      return end != kNone && !view.passages.IsLink(end) &&
             !std::ranges::binary_search(passes[pass / 2], corner, {},
                                         [](Pass p) { return p / 2; });
    });
    graph.AddLinesFrom(corners, corner, mutual);
    for (const Pass pass : mutual) length += Distance(corners[corner].at, corners[pass / 2].at);
    if (!view.work.Spend(1 + mutual.size() / 8)) return std::nullopt;
  }
  graph.lines_.shrink_to_fit();
  graph.typical_length_ = length / (1 + graph.lines_.size()) + view.tolerance();
  return graph;
}

void CornerGraph::AddLinesFrom(const Corners& corners, uint32_t index,
                               std::span<const Pass> passes) {
  const Corners::Corner& corner = corners[index];
  for (const int hand : {1, -1}) {
    for (const Pass pass : passes) {
      const Vec2 to = corners[pass / 2].at;
      const bool leaves_so = corner.is_free()
                                 ? hand == 1
                                 : hand * Orient(corner.at, to, corner.wall_in) >= 0 &&
                                       hand * Orient(corner.at, to, corner.wall_out) >= 0;
      if (leaves_so && pass / 2 != index) lines_.push_back(pass);
    }
    first_line_.push_back(lines_.size());
  }
}

}  // namespace pathfinder::mesh
