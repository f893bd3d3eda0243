#include "server/engine/cells/values/links.h"

#include <algorithm>
#include <bit>

namespace pathfinder {

Links::Links(std::vector<CellLink> links, std::shared_ptr<MemoryMeter> meter)
    : links_(std::move(links)),
      filter_(std::bit_ceil(2 * links_.size())),
      filter_shift_(32 - std::countr_zero(64 * filter_.size())) {
  auto& [forward, backward] = arcs_;
  for (uint32_t i = 0; i < links_.size(); ++i) {
    const CellLink& link = links_[i];
    forward.push_back({link.start, link.end, i});
    if (link.two_way) forward.push_back({link.end, link.start, i});
    for (const Node end : {link.start, link.end})
      filter_[FilterBit(end) / 64] |= uint64_t{1} << FilterBit(end) % 64;
    if (std::ranges::find(terrains_, link.terrain) == terrains_.end())
      terrains_.push_back(link.terrain);
  }
  backward = forward;
  for (Arc& arc : backward) std::swap(arc.here, arc.there);
  for (std::vector<Arc>& arcs : arcs_) std::ranges::sort(arcs);
  charge_ =
      MemoryCharge(std::move(meter), sizeof(Links) + BytesOf(links_, forward, backward, filter_));
}

std::span<const Links::Arc> Links::Between(Node first, Node end, Way way) const {
  const std::vector<Arc>& arcs = arcs_[static_cast<size_t>(way)];
  const auto from = std::ranges::lower_bound(arcs, first, {}, &Arc::here);
  return {from, std::ranges::lower_bound(from, arcs.end(), end, {}, &Arc::here)};
}

}  // namespace pathfinder
