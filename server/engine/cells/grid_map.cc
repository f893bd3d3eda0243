#include "server/engine/cells/grid_map.h"

#include <algorithm>
#include <utility>

#include "server/base/status_macros.h"
#include "server/engine/cells/index/grid_index.h"

namespace pathfinder {
namespace {

// The position of the index for `rules`, or the number of indexes.
size_t PositionOf(const GridMap::Indexes& indexes, const Rules& rules, const Grid& grid) {
  const auto serves = [&](const auto& index) {
    return index->rules().SameSteps(rules, grid.terrains());
  };
  return std::ranges::find_if(indexes, serves) - indexes.begin();
}

// Drops the oldest of too many other movements' indexes. Prepared movements are not among them.
void TrimOtherMovements(GridMap::Indexes& indexes, const Grid& grid) {
  std::vector<bool> stays(indexes.size() + 1);
  stays.front() = stays.back() = true;
  for (const Movement& movement : grid.header().prepared_movements)
    stays[PositionOf(indexes, Rules(grid, movement), grid)] = true;
  if (std::cmp_less_equal(std::count(stays.begin(), stays.end(), false), Map::kMaxOtherMovements))
    return;
  indexes.erase(indexes.begin() + (std::find(stays.begin(), stays.end(), false) - stays.begin()));
}

}  // namespace

absl::StatusOr<MapHandle> GridMap::Create(const Tiling& tiling, GridData data,
                                          std::shared_ptr<MemoryMeter> meter) {
  ASSIGN_OR_RETURN(auto grid, Grid::Create(tiling, std::move(data), std::move(meter)));
  return std::make_shared<const GridMap>(std::move(grid), Indexes());
}

MapShape GridMap::shape() const {
  return {.kind = kind().stored_as,
          .width = grid_->header().width,
          .height = grid_->header().height,
          .extra_levels = grid_->header().levels - 1,
          .link_count = static_cast<uint32_t>(grid_->links().all().size())};
}

absl::StatusOr<MapHandle> GridMap::Edited(std::span<const Edit> edits) const {
  ASSIGN_OR_RETURN(auto edited, grid_->Edited(edits));
  Indexes indexes = indexes_;
  for (auto& index : indexes) index = index->MovedTo(edited);
  return std::make_shared<const GridMap>(std::move(edited), std::move(indexes));
}

std::optional<std::vector<Edit>> GridMap::EditsFrom(const Map& other) const {
  const auto* from = dynamic_cast<const GridMap*>(&other);
  return from == nullptr ? std::nullopt : grid_->EditsFrom(from->grid());
}

GridMap::Indexes GridMap::WithOwnIndex() const {
  if (!indexes_.empty()) return indexes_;
  Scratch unused;
  InterruptibleWork work(unused, NeverInterrupt);
  return {std::make_shared<const GridIndex>(grid_, Rules(*grid_, {}), work)};
}

MapHandle GridMap::WithQuickTables() const {
  return std::make_shared<const GridMap>(grid_, WithOwnIndex());
}

IndexStatus GridMap::StatusOf(const Movement& movement) const {
  const Rules rules(*grid_, movement);
  const size_t position = PositionOf(indexes_, rules, *grid_);
  const IndexState state =
      position < indexes_.size() ? indexes_[position]->state() : IndexState::kMissing;
  const uint64_t key = rules.Hash(grid_->terrains());
  if (state == IndexState::kDamaged) return {state, key, indexes_[position]->MaxBytesToMend()};

  const auto whole_tiles = [](int64_t side) {
    return (side + kTileStride - 1) / kTileStride * kTileStride;
  };
  int64_t cells = whole_tiles(grid_->width()) * whole_tiles(grid_->height());
  for (const auto& index : indexes_) {
    if (rules.OpensNoMoreThan(index->rules(), grid_->terrains()))
      cells = std::min(cells, index->occupied_cells());
  }
  return {.state = state,
          .key = key,
          .bytes = GridTables::MaxBytes(*grid_, rules, cells) +
                   (indexes_.empty() ? 0 : indexes_.front()->bitmap_bytes()),
          .working_bytes = GridTables::MaxWorkingBytes(*grid_, cells)};
}

absl::StatusOr<BuiltIndex> GridMap::BuildIndex(const Movement& movement,
                                               Interrupt interrupt) const {
  Scratch scratch;
  InterruptibleWork work(scratch, interrupt);
  const Rules rules(*grid_, movement);
  const size_t position = PositionOf(indexes_, rules, *grid_);
  const auto index = position < indexes_.size()
                         ? indexes_[position]
                         : std::make_shared<const GridIndex>(grid_, rules, work);
  return work.Finish<BuiltIndex>(index->state() == IndexState::kDamaged ? index->Mended(work)
                                                                        : index->Rebuilt(work));
}

MapHandle GridMap::WithIndex(const BuiltIndex& index) const {
  const auto& built = static_cast<const GridIndex&>(*index);
  Indexes indexes = WithOwnIndex();
  // An edit may bring a terrain that tells two movements apart, so compare them as they were built.
  const size_t position = PositionOf(indexes, built.rules(), built.grid());
  auto moved = built.MovedTo(grid_);
  if (position == indexes.size()) {
    indexes.push_back(std::move(moved));
    TrimOtherMovements(indexes, *grid_);
  } else if (moved->Supersedes(*indexes[position])) {
    indexes[position] = std::move(moved);
  }
  return std::make_shared<const GridMap>(grid_, std::move(indexes));
}

MapHandle GridMap::WithoutIndexes() const {
  return std::make_shared<const GridMap>(grid_, Indexes{WithOwnIndex().front()->WithoutTables()});
}

size_t GridMap::memory_bytes() const {
  size_t bytes = grid_->memory_bytes();
  for (const auto& index : indexes_) bytes += index->memory_bytes();
  return bytes;
}

size_t GridMap::BytesSharedWith(const Map& relative) const {
  const auto& other = static_cast<const GridMap&>(relative);
  size_t bytes = grid_->BytesSharedWith(*other.grid_);
  for (const auto& index : indexes_) {
    size_t most = 0;
    for (const auto& theirs : other.indexes_)
      most = std::max(most, index->BytesSharedWith(*theirs));
    bytes += most;
  }
  return bytes;
}

}  // namespace pathfinder
