#include "server/engine/mesh/surface/passages.h"

#include <algorithm>
#include <map>
#include <utility>

#include "server/engine/core/search/disjoint_sets.h"

namespace pathfinder::mesh {

namespace {

// Names the faces that meet side to side round one end of `side`.
SideId FanAt(const Faces& faces, SideId side, Vec2 at) {
  const SideId first = faces[side].at == at ? side : faces.Next(side);
  SideId least = first;
  for (side = first; faces[side].twin != kNone; least = std::min(least, side)) {
    side = faces.Next(faces[side].twin);
    if (side == first) return least;
  }
  return side;
}

}  // namespace

// A route may turn at either end of a fold. The folds between two fans share one crossing.
Passages::Passages(const Ground& ground) {
  const Faces& faces = ground.faces();
  std::vector<Passage> crossings;
  std::map<std::pair<SideId, SideId>, size_t> between;
  for (const auto& [sides, polygons] : ground.folds()) {
    for (const Vec2 at : {faces[sides[0]].at, faces.EndOf(sides[0])}) {
      const std::array fans = {FanAt(faces, sides[0], at), FanAt(faces, sides[1], at)};
      const auto [entry, is_new] = between.emplace(std::minmax(fans[0], fans[1]), crossings.size());
      if (is_new) crossings.emplace_back().stated.two_way = true;
      for (const size_t i : {0, 1}) {
        const size_t end = fans[0] <= fans[1] ? i : 1 - i;
        Anchor& anchor = crossings[entry->second].ends[end];
        anchor.at = at;
        if (std::ranges::count(anchor.polygons, polygons[i]) == 0)
          anchor.polygons.push_back(polygons[i]);
      }
    }
  }
  crossings_ = std::make_shared<const std::vector<Passage>>(std::move(crossings));
  ListEnds(ground);
}

Passages::Passages(const Ground& ground, const Passages& before, ById<Passage> links)
    : links_(std::move(links)),
      crossings_(before.crossings_),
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
  ends_ = SparseLists(std::move(ends));
  charge_ = MemoryCharge(ground.meter(), sizeof(Passages) + ends_.bytes() +
                                             BytesOf(links_, *crossings_, regions_, ranks_));
}

}  // namespace pathfinder::mesh
