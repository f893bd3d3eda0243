#include "server/engine/cells/grid_map.h"

#include <algorithm>

#include "server/base/status_macros.h"
#include "server/engine/cells/index/grid_index.h"

namespace pathfinder {
namespace {

// Past this share of changed cells, old landmarks guide a search poorly.
constexpr int64_t kCellsPerBorrowableChange = 64;

// The position of the index for `rules`, or the number of indexes.
size_t PositionOf(const GridMap::Indexes& indexes, const Rules& rules, const Grid& grid) {
  const auto serves = [&](const auto& index) {
    return index->rules().SameSteps(rules, grid.terrains());
  };
  return std::ranges::find_if(indexes, serves) - indexes.begin();
}

IndexState StateOf(const GridIndex& index) {
  const int64_t changes = index.drift().total();
  if (!index.has_landmarks() || changes > index.grid().cell_count() / kCellsPerBorrowableChange) {
    return IndexState::kMissing;
  }
  return changes == 0 ? IndexState::kComplete : IndexState::kBorrowed;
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
  return {GridIndex::Create(grid_, Rules(*grid_, {}), work)};
}

MapHandle GridMap::WithQuickTables() const {
  return std::make_shared<const GridMap>(grid_, WithOwnIndex());
}

IndexStatus GridMap::StatusOf(const Movement& movement) const {
  const Rules rules(*grid_, movement);
  IndexStatus status = {IndexState::kMissing, rules.Hash(grid_->terrains()),
                        GridTables::MaxBytes(*grid_, rules),
                        GridTables::MaxWorkingBytes(*grid_, rules)};
  const size_t position = PositionOf(indexes_, rules, *grid_);
  if (position < indexes_.size()) {
    status.state = StateOf(*indexes_[position]);
  } else if (!indexes_.empty()) {
    status.bytes += indexes_.front()->bitmap_bytes();
  }
  return status;
}

absl::StatusOr<BuiltIndex> GridMap::BuildIndex(const Movement& movement,
                                               Interrupt interrupt) const {
  Scratch scratch;
  InterruptibleWork work(scratch, interrupt);
  const Rules rules(*grid_, movement);
  const size_t position = PositionOf(indexes_, rules, *grid_);
  const auto quick =
      position < indexes_.size() ? indexes_[position] : GridIndex::Create(grid_, rules, work);
  return work.Finish<BuiltIndex>(quick ? quick->Completed(work) : nullptr);
}

MapHandle GridMap::WithIndex(const BuiltIndex& index) const {
  const auto& built = static_cast<const GridIndex&>(*index);
  Indexes indexes = WithOwnIndex();
  // An edit may bring a terrain that tells two movements apart, so compare them as they were built.
  const size_t position = PositionOf(indexes, built.rules(), built.grid());
  auto moved = built.MovedTo(grid_);
  if (position == indexes.size()) {
    if (indexes.size() > kMaxOtherMovements) indexes.erase(indexes.begin() + 1);
    indexes.push_back(std::move(moved));
  } else if (moved->has_landmarks() || !indexes[position]->has_landmarks()) {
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
