#include "server/engine/cells/index/grid_index.h"

#include <algorithm>
#include <vector>

#include "server/engine/cells/spaces/grid_view.h"

namespace pathfinder {
namespace {

// Past this share of changed cells, old landmarks guide a search poorly, even when mended.
constexpr int64_t kCellsPerMendableChange = 32;

// The bytes that `part` shares with `other`, less those that it shares with `older`.
template <typename Part>
size_t NewBytesSharedWith(const Part& part, const Part& older, const Part& other) {
  const size_t shared = part.BytesSharedWith(other);
  return shared - std::min(shared, part.BytesSharedWith(older));
}

}  // namespace

GridIndex::GridIndex(std::shared_ptr<const Grid> grid, const Rules& rules, InterruptibleWork& work)
    : rules_(std::make_shared<const Rules>(rules)),
      version_{grid, std::make_shared<const OpenCells>(*grid, rules, work)},
      occupied_cells_(GridTables::OccupiedCells(*grid, *version_.open)),
      regions_(std::make_shared<const Regions>(version_, rules)) {}

std::shared_ptr<const GridIndex> GridIndex::Rebuilt(InterruptibleWork& work) const {
  const bool is_fresh = regions_->as_built() && !version_.open->rows().is_edited();
  auto index = is_fresh ? std::make_shared<GridIndex>(*this)
                        : std::make_shared<GridIndex>(version_.grid, rules(), work);
  GridView view(grid(), rules(), index->version_.open.get(), work);
  index->KeepAsMended(GridTables::Build(view, index->regions_->runs()));
  index->built_ = index->mended_;
  return index;
}

std::shared_ptr<const GridIndex> GridIndex::Mended(InterruptibleWork& work) const {
  auto index = std::make_shared<GridIndex>(*this);
  if (!regions_->exact()) {
    // Regions cannot be interrupted, so a mend that has a small budget must pay for them first.
    for (int32_t y = 0; y < grid().height(); ++y) work.Spend(1 + grid().width() / 16);
    if (!work.interrupted()) index->regions_ = std::make_shared<const Regions>(version_, rules());
  }
  GridView view(grid(), rules(), version_.open.get(), work);
  const std::vector<Box> changes =
      ChangedPositions(grid(), mended_.drift.basis(), rules().footprint());
  const CellLandmarks& landmarks = mended_.tables->landmarks;
  index->KeepAsMended({mended_.drift.has_gains() ? landmarks.Mended(view, changes) : landmarks,
                       mended_.tables->tiles.Mended(view, changes)});
  return index;
}

void GridIndex::KeepAsMended(GridTables tables) {
  mended_ = {std::make_shared<const GridTables>(std::move(tables)), regions_, occupied_cells_,
             Drift(version_)};
  tiles_ = {mended_.tables, &mended_.tables->tiles};
}

std::shared_ptr<const GridIndex> GridIndex::WithoutTables() const {
  auto index = std::make_shared<GridIndex>(*this);
  index->built_ = index->mended_ = {};
  index->tiles_ = nullptr;
  return index;
}

std::shared_ptr<const GridIndex> GridIndex::MovedTo(std::shared_ptr<const Grid> grid) const {
  if (grid == version_.grid) return shared_from_this();
  auto index = std::make_shared<GridIndex>(*this);
  GridVersion& moved = index->version_;
  moved.grid = std::move(grid);
  const std::vector<Box> changes =
      ChangedPositions(*moved.grid, *version_.grid, rules().footprint());
  if (std::optional<OpenCells> open = version_.open->Edited(*moved.grid, rules(), changes)) {
    moved.open = std::make_shared<const OpenCells>(*std::move(open));
    for (const Box& box : changes) index->occupied_cells_ += box.Grown(kTileSpan).area();
  }
  if (moved.open != version_.open || &moved.grid->links() != &version_.grid->links()) {
    index->regions_ = std::make_shared<const Regions>(regions_->MovedTo(version_, moved, rules()));
  }
  if (!has_tables()) return index;

  index->built_.drift.Follow(rules(), version_, moved);
  index->mended_.drift.Follow(rules(), version_, moved);
  if (index->built_.drift.total() == 0) index->mended_ = index->built_;
  if (const Checkpoint& mended = index->mended_; mended.drift.total() == 0) {
    index->regions_ = mended.regions;
    index->occupied_cells_ = mended.occupied_cells;
    index->tiles_ = {mended.tables, &mended.tables->tiles};
  } else {
    index->tiles_ = std::make_shared<const TileTable>(tiles_->Without(changes));
  }
  return index;
}

IndexState GridIndex::state() const {
  if (!has_tables() || built_.drift.total() > grid().cell_count() / kCellsPerMendableChange ||
      !mended_.tables->landmarks.CanMendFor(grid())) {
    return IndexState::kMissing;
  }
  if (mended_.drift.total() > 0) return IndexState::kDamaged;
  return built_.drift.total() > 0 ? IndexState::kBorrowed : IndexState::kComplete;
}

bool GridIndex::Supersedes(const GridIndex& other) const {
  // A newer build is worth a mend.
  return state() >= other.state() ||
         (state() == IndexState::kDamaged && built_.drift.total() < other.built_.drift.total());
}

size_t GridIndex::MaxBytesToMend() const {
  const CellLandmarks& landmarks = built_.tables->landmarks;
  return GridTables::MaxBytes(grid(), rules(),
                              int64_t{kTileStride} * kTileStride * tiles_->outdated()) +
         (mended_.drift.has_gains() ? landmarks.BytesSharedWith(landmarks) : 0);
}

UsableIndexes GridIndex::FindUsable(std::span<const std::shared_ptr<const GridIndex>> indexes,
                                    const Rules& rules) {
  UsableIndexes usable;
  int best_likeness = -1;
  for (const auto& index : indexes) {
    const Rules& own = index->rules();
    const Terrains terrains = index->grid().terrains();
    const bool same_walls = rules.SameWalls(own, terrains);
    if (same_walls) usable.open = index->version_.open.get();
    if (!rules.OpensNoMoreThan(own, terrains)) continue;

    const bool joins_corners = RegionRuns::JoinsCorners(rules.diagonals());
    const bool own_joins_corners = RegionRuns::JoinsCorners(own.diagonals());
    if ((own_joins_corners || !joins_corners) && !usable.regions_exact) {
      usable.regions = index->regions_.get();
      usable.regions_exact = same_walls && usable.regions->exact() &&
                             joins_corners == own_joins_corners && index->grid().is_two_way();
    }
    if (index->has_tables()) index->OfferTables(rules, usable, best_likeness);
  }
  return usable;
}

// `rules` open no more than this index's.
void GridIndex::OfferTables(const Rules& rules, UsableIndexes& usable, int& best_likeness) const {
  const Terrains terrains = grid().terrains();
  const bool same_walls = usable.open == version_.open.get();
  const bool same_moves = same_walls && rules.diagonals() == rules_->diagonals();
  const bool same_steps = same_moves && rules.SameSteps(*rules_, terrains);
  if (same_steps && usable.tiles == nullptr) {
    usable.tiles = tiles_.get();
    usable.suits_shortcuts = built_.tables->shortcuts != nullptr;
    usable.link_hops = built_.drift.total() == 0 ? built_.tables->link_hops.get() : nullptr;
  }

  const Checkpoint& source = built_.drift.has_gains() ? mended_ : built_;
  const double factor = source.drift.has_gains() ? 0 : rules.CostFactorOver(*rules_, terrains);
  const int likeness = same_walls + same_moves + same_steps;
  if (factor == 0 || likeness <= best_likeness) return;
  best_likeness = likeness;
  usable.landmarks = &source.tables->landmarks;
  usable.landmark_unit = usable.landmarks->unit() * factor;
  usable.shortcuts =
      same_moves && source.drift.has_same_steps() ? source.tables->shortcuts.get() : nullptr;
}

size_t GridIndex::BytesSharedWith(const GridIndex& other) const {
  size_t bytes = version_.open->BytesSharedWith(*other.version_.open) +
                 regions_->BytesSharedWith(*other.regions_);
  if (!has_tables() || built_.tables != other.built_.tables) return bytes;
  return bytes + built_.tables->BytesSharedWith(*built_.tables) +
         NewBytesSharedWith(*mended_.tables, *built_.tables, *other.mended_.tables) +
         NewBytesSharedWith(*tiles_, mended_.tables->tiles, *other.tiles_);
}

}  // namespace pathfinder
