#include "server/engine/mesh/mesh_map.h"

#include <algorithm>
#include <utility>

#include "server/engine/core/search/scratch.h"
#include "server/engine/mesh/index/mesh_index.h"

namespace pathfinder {

MeshData MeshMap::Data() const {
  const mesh::Surface& surface = *parts_.surface;
  MeshData data = surface.polygons().data();
  if (surface.terrains().back() != 0) {
    data.terrain.resize(surface.polygons().count());
    for (uint32_t polygon = 0; polygon < data.terrain.size(); ++polygon)
      data.terrain[polygon] = static_cast<char>(surface.TerrainOf(polygon));
  }
  for (const auto& link : parts_.passages->links()) data.links.push_back(link->stated);
  for (const auto& blocker : surface.blockers()) data.obstacles.push_back(blocker->stated);
  data.movement = *parts_.movement;
  return data;
}

size_t MeshMap::least_listed_bytes() const {
  const MeshData& data = parts_.surface->polygons().data();
  return 3 * sizeof(double) * data.x.size() + data.corners.size() + data.corner_counts.size();
}

MapShape MeshMap::shape() const {
  return {.kind = kMeshKind.stored_as,
          .link_count = static_cast<uint32_t>(parts_.passages->links().size()),
          .polygon_count = parts_.surface->polygons().count()};
}

IndexStatus MeshMap::StatusOf(const Movement& movement) const {
  const mesh::TerrainCosts costs(*parts_.surface, *parts_.movement, movement);
  IndexStatus status = mesh::MeshIndex::StatusFor(*parts_.surface, *parts_.passages, costs);
  for (const auto& index : parts_.indexes) {
    if (!index->Suits(costs)) continue;
    const bool is_current = &index->surface() == parts_.surface.get();
    status.state =
        std::max(status.state, is_current ? IndexState::kComplete : IndexState::kBorrowed);
  }
  return status;
}

absl::StatusOr<BuiltIndex> MeshMap::BuildIndex(const Movement& movement,
                                               Interrupt interrupt) const {
  Scratch scratch;
  InterruptibleWork work(scratch, interrupt);
  return work.Finish<BuiltIndex>(std::make_shared<const mesh::MeshIndex>(
      parts_.surface, parts_.passages,
      mesh::TerrainCosts(*parts_.surface, *parts_.movement, movement), work));
}

MapHandle MeshMap::WithIndex(const BuiltIndex& index) const {
  auto built = std::static_pointer_cast<const mesh::MeshIndex>(index);
  if (!built->IsBoundFor(*parts_.surface, *parts_.passages)) return shared_from_this();
  Parts parts = parts_;
  const auto same = std::ranges::find_if(
      parts.indexes, [&](const auto& other) { return other->Suits(built->costs()); });
  if (same != parts.indexes.end()) {
    if (&(*same)->surface() == parts.surface.get()) return shared_from_this();
    parts.indexes.erase(same);
  }
  parts.indexes.push_back(std::move(built));
  if (parts.indexes.size() > 1 + kMaxOtherMovements) {
    const bool oldest_is_own = parts.indexes[0]->Suits({*parts.surface, *parts.movement, {}});
    parts.indexes.erase(parts.indexes.begin() + (oldest_is_own ? 1 : 0));
  }
  return std::make_shared<const MeshMap>(std::move(parts));
}

MapHandle MeshMap::WithoutIndexes() const {
  return std::make_shared<const MeshMap>(Parts{parts_.surface, parts_.passages, parts_.movement});
}

size_t MeshMap::memory_bytes() const {
  size_t bytes = parts_.surface->bytes() + parts_.passages->bytes();
  for (const auto& index : parts_.indexes) bytes += index->bytes();
  return bytes;
}

size_t MeshMap::BytesSharedWith(const Map& relative) const {
  const Parts& other = static_cast<const MeshMap&>(relative).parts_;
  size_t bytes = parts_.surface->BytesSharedWith(*other.surface) +
                 parts_.passages->BytesSharedWith(*other.passages);
  for (const auto& index : parts_.indexes)
    bytes += std::ranges::count(other.indexes, index) * index->bytes();
  return bytes;
}

uint64_t MeshMap::weight() const { return parts_.surface->polygons().bytes(); }

}  // namespace pathfinder
