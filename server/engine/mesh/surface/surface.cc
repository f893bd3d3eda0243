#include "server/engine/mesh/surface/surface.h"

#include <algorithm>
#include <utility>

#include "server/base/status_macros.h"
#include "server/engine/mesh/surface/recutting.h"

namespace pathfinder::mesh {

Surface::Surface(std::shared_ptr<const Ground> ground, const std::string& terrain)
    : ground_(std::move(ground)),
      faces_(ground_->faces()),
      terrain_(ground_->meter()),
      blockers_(std::make_shared<const ById<Blocker>>()),
      charge_(ground_->meter(), sizeof(Surface)) {
  while (terrain_.capacity() < terrain.size()) terrain_.AddPage();
  for (size_t polygon = 0; polygon < terrain.size(); ++polygon)
    ++polygons_of_terrain_[terrain_.Mutable(polygon) = static_cast<uint8_t>(terrain[polygon])];
  ListTerrains();
}

absl::StatusOr<std::shared_ptr<const Surface>> Surface::Edited(
    const std::shared_ptr<const Surface>& surface, std::span<const PolygonChange> polygons,
    const ChangesById<Blocker>& blockers) {
  const std::vector<const Blocker*> moved = blockers.Differences();
  if (moved.empty() && std::ranges::all_of(polygons, [&](PolygonChange change) {
        return surface->TerrainOf(change.polygon) == change.terrain;
      })) {
    return surface;
  }
  auto next = std::make_shared<Surface>(*surface);
  for (const auto [polygon, terrain] : polygons) next->SetTerrain(polygon, terrain);
  next->ListTerrains();
  if (moved.empty()) return next;

  next->blockers_ = std::make_shared<const ById<Blocker>>(blockers.After());
  next->blocker_bytes_ = BytesOfItemsInBoth(next->blockers(), next->blockers());
  for (const Blocker* blocker : moved) {
    const bool is_gone = FindById(surface->blockers(), blocker->id()) == blocker;
    next->added_corners_ += is_gone ? -blocker->ring.size() : blocker->ring.size();
  }
  next->charge_ = MemoryCharge(next->ground().meter(), sizeof(Surface) + BytesOf(next->blockers()));
  size_t faces_near = 0;
  for (const auto& blocker : next->blockers()) faces_near += blocker->faces_near;
  RETURN_IF_ERROR(CheckRange("the number of polygons near each obstacle, summed,", faces_near, 0,
                             Blocker::kMaxFacesNearAll));
  RETURN_IF_ERROR(Recut(next->ground(), moved, next->blockers(), next->faces_));
  return next;
}

void Surface::SetTerrain(uint32_t polygon, uint8_t terrain) {
  if (terrain_[polygon] == terrain) return;
  --polygons_of_terrain_[std::exchange(terrain_.Mutable(polygon), terrain)];
  ++polygons_of_terrain_[terrain];
  for (const FaceId whole : ground_->FacesOf(polygon)) {
    const uint16_t uploaded = ground_->faces()[whole].terrain;
    if (faces_[whole].terrain == uploaded) added_corners_ += faces_[whole].count;
    if (terrain == uploaded) added_corners_ -= faces_[whole].count;
    for (FaceId face = whole; face != kNone; face = faces_[face].next_piece) {
      if (faces_[face].terrain == kCovered) continue;
      for (SideId side = face; side < face + faces_[face].count; ++side)
        faces_.Mutable(side).terrain = terrain;
    }
  }
}

void Surface::ListTerrains() {
  terrains_.clear();
  for (size_t terrain = 0; terrain < polygons_of_terrain_.size(); ++terrain) {
    if (polygons_of_terrain_[terrain] > 0) terrains_.push_back(terrain);
  }
}

std::vector<PolygonChange> Surface::TerrainChangesFrom(const Surface& other) const {
  std::vector<PolygonChange> changes;
  terrain_.ForEachDifference(
      other.terrain_, [&](uint32_t polygon) { changes.push_back({polygon, terrain_[polygon]}); });
  return changes;
}

size_t Surface::bytes() const {
  const Faces& whole = ground_->faces();
  return ground_->bytes_but_faces() + whole.bytes() + faces_.bytes() -
         faces_.BytesSharedWith(whole) + terrain_.bytes() + blocker_bytes_ + charge_.bytes();
}

size_t Surface::BytesSharedWith(const Surface& other) const {
  if (this == &other) return bytes();
  if (ground_ != other.ground_) return 0;
  const Faces& whole = ground_->faces();
  return ground_->bytes_but_faces() + whole.bytes() + faces_.BytesSharedWith(other.faces_, &whole) +
         terrain_.BytesSharedWith(other.terrain_) +
         BytesOfItemsInBoth(blockers(), other.blockers());
}

}  // namespace pathfinder::mesh
