#include "server/index/indexed_map.h"

#include <algorithm>

#include "server/index/graph_index.h"
#include "server/index/grid_index.h"
#include "server/map/limits.h"
#include "server/map/status_macros.h"

namespace pathfinder {
namespace {

// Past this share of changed cells, old landmarks guide a search poorly.
constexpr int64_t kCellsPerBorrowableChange = 64;

// The position of the index for `rules`, or the number of indexes.
size_t PositionOf(std::span<const std::shared_ptr<const GridIndex>> indexes, const Rules& rules,
                  const Grid& grid) {
  const auto serves = [&](const auto& index) {
    return index->rules().SameSteps(rules, grid.terrains());
  };
  return std::ranges::find_if(indexes, serves) - indexes.begin();
}

IndexState StateOf(const GridIndex& index) {
  const int64_t changes = index.drift().total();
  if (!index.has_landmarks() ||
      changes > index.grid().bounds().area() / kCellsPerBorrowableChange) {
    return IndexState::kMissing;
  }
  return changes == 0 ? IndexState::kComplete : IndexState::kBorrowed;
}

}  // namespace

IndexedMap::IndexedMap(std::shared_ptr<const Grid> grid) : grid_(std::move(grid)) {
  Scratch unused;
  Job job(unused, NeverInterrupt);
  grid_indexes_.push_back(GridIndex::Create(grid_, Rules(grid_->header(), {}), job));
}

IndexedMap::IndexedMap(std::shared_ptr<const Graph> graph)
    : graph_(std::move(graph)), graph_index_(std::make_shared<const GraphIndex>(*graph_)) {}

absl::StatusOr<IndexedMap> IndexedMap::Edited(std::span<const Edit> edits) const {
  if (graph_) return GridOnlyError("EditMap");
  IndexedMap edited = *this;
  ASSIGN_OR_RETURN(edited.grid_, grid_->Edited(edits));
  for (auto& index : edited.grid_indexes_) index = index->MovedTo(edited.grid_);
  return edited;
}

IndexStatus IndexedMap::StatusOf(const Movement& movement) const {
  if (graph_) {
    return {graph_index_->tables() ? IndexState::kComplete : IndexState::kMissing, 0,
            GraphIndex::MaxTableBytes(*graph_)};
  }
  const Rules rules(grid_->header(), movement);
  IndexStatus status = {IndexState::kMissing, rules.Hash(grid_->terrains()),
                        GridTables::MaxBytes(*grid_, rules)};
  const size_t position = PositionOf(grid_indexes_, rules, *grid_);
  if (position < grid_indexes_.size()) {
    status.state = StateOf(*grid_indexes_[position]);
  } else {
    status.bytes += grid_indexes_.front()->bitmap_bytes();
  }
  return status;
}

absl::StatusOr<BuiltIndex> IndexedMap::BuildIndex(const Movement& movement,
                                                  Interrupt interrupt) const {
  Scratch scratch;
  Job job(scratch, interrupt);
  BuiltIndex built;
  if (graph_) {
    built.graph = graph_index_->Completed(*graph_, job);
  } else {
    const Rules rules(grid_->header(), movement);
    const size_t position = PositionOf(grid_indexes_, rules, *grid_);
    const auto quick = position < grid_indexes_.size() ? grid_indexes_[position]
                                                       : GridIndex::Create(grid_, rules, job);
    if (quick) built.grid = quick->Completed(job);
  }
  return job.Finish(std::move(built));
}

IndexedMap IndexedMap::WithIndex(const BuiltIndex& index) const {
  IndexedMap map = *this;
  if (graph_) {
    map.graph_index_ = index.graph;
    return map;
  }
  auto& indexes = map.grid_indexes_;
  // An edit may bring a terrain that tells two movements apart, so compare them as they were built.
  const size_t position = PositionOf(indexes, index.grid->rules(), index.grid->grid());
  auto moved = index.grid->MovedTo(grid_);
  if (position == indexes.size()) {
    if (indexes.size() > kMaxOtherMovements) indexes.erase(indexes.begin() + 1);
    indexes.push_back(std::move(moved));
  } else if (moved->has_landmarks() || !indexes[position]->has_landmarks()) {
    indexes[position] = std::move(moved);
  }
  return map;
}

IndexedMap IndexedMap::WithoutIndexes() const {
  IndexedMap map = *this;
  if (graph_) {
    map.graph_index_ = graph_index_->WithoutTables();
  } else {
    map.grid_indexes_ = {grid_indexes_.front()->WithoutTables()};
  }
  return map;
}

size_t IndexedMap::memory_bytes() const {
  if (graph_) return graph_->memory_bytes() + graph_index_->memory_bytes();
  size_t bytes = grid_->memory_bytes();
  for (const auto& index : grid_indexes_) bytes += index->memory_bytes();
  return bytes;
}

}  // namespace pathfinder
