#include "server/engine/mesh/surface/passages.h"

#include <algorithm>
#include <utility>

#include "server/engine/core/search/disjoint_sets.h"

namespace pathfinder::mesh {

Passages::Passages(const Ground& ground) : fold_turns_(std::make_shared<const FoldTurns>(ground)) {
  ListEnds(ground);
}

Passages::Passages(const Ground& ground, const Passages& before, ById<Passage> links)
    : links_(std::move(links)),
      fold_turns_(before.fold_turns_),
      link_bytes_(BytesOfItemsInBoth(links_, links_)) {
  DisjointSets regions(links_.empty() ? 0 : ground.island_count());
  for (const auto& link : links_) {
    has_one_way_ |= !link->stated.two_way;
    if (std::ranges::find(terrains_, link->stated.terrain) == terrains_.end())
      terrains_.push_back(link->stated.terrain);
    for (const Anchor& end : link->ends) {
      for (const uint32_t polygon : end.polygons) {
        has_end_between_islands_ |= ground.IslandOf(polygon) != ground.IslandOf(end.polygons[0]);
        regions.Join(ground.IslandOf(polygon), ground.IslandOf(link->ends[0].polygons[0]));
      }
    }
  }
  regions_ = std::move(regions).Label().of_item;
  ListEnds(ground);
}

void Passages::ListEnds(const Ground& ground) {
  std::vector<SparseLists::Entry> ends;
  for (EndId end = 0; end < end_count(); ++end) {
    for (const uint32_t polygon : AnchorOf(end).polygons) ends.push_back({polygon, end});
  }
  for (const auto [polygon, end] : ends) ranks_.push_back(ground.pockets().RankOf(polygon));
  std::ranges::sort(ranks_);
  ends_ = SparseLists(ends);
  std::erase_if(ends, [&](SparseLists::Entry entry) { return !IsLink(entry.item); });
  link_ends_ = SparseLists(ends);
  charge_ = MemoryCharge(ground.meter(), sizeof(Passages) + ends_.bytes() + link_ends_.bytes() +
                                             BytesOf(links_, regions_, ranks_));
}

}  // namespace pathfinder::mesh
