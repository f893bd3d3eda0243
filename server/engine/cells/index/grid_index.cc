#include "server/engine/cells/index/grid_index.h"

#include <bit>
#include <vector>

#include "server/engine/core/search/scratch.h"

namespace pathfinder {
namespace {

// The blocks in which an agent's fit may differ after `changes`.
std::vector<Box> BlocksToRecompute(const Grid& grid, const Footprint& footprint,
                                   const std::vector<Box>& changes) {
  std::vector<Box> blocks;
  int64_t cells_to_read = 0;
  for (const Box& change : changes) {
    const Box box = OpenCells::BlocksOver(footprint.PositionsOver(change).Intersect(grid.bounds()));
    if (!blocks.empty() && blocks.back() == box) continue;
    blocks.push_back(box);
    cells_to_read += footprint.PositionsOver(box).area();
  }
  if (cells_to_read > grid.bounds().area()) return {OpenCells::BlocksOver(grid.bounds())};
  return blocks;
}

}  // namespace

std::shared_ptr<const GridIndex> GridIndex::Create(std::shared_ptr<const Grid> grid,
                                                   const Rules& rules, InterruptibleWork& work) {
  auto bitmaps = std::make_shared<Bitmaps>();
  bitmaps->open = OpenCells(OpenCells::BlocksFor(*grid));
  bitmaps->open.Compute(*grid, rules, OpenCells::BlocksOver(grid->bounds()), work);
  if (work.interrupted()) return nullptr;
  bitmaps->charge = MemoryCharge(grid->meter(), bitmaps->open.bytes() + sizeof(Rules));

  std::shared_ptr<GridIndex> index(new GridIndex);
  index->rules_ = std::make_shared<const Rules>(rules);
  index->regions_ = std::make_shared<const Regions>(*grid, bitmaps->open, rules);
  index->basis_ = index->current_ = {std::move(grid), std::move(bitmaps)};
  return index;
}

std::shared_ptr<const GridIndex> GridIndex::Completed(InterruptibleWork& work) const {
  auto index = std::make_shared<GridIndex>(*this);
  const OpenCells& open = current_.bitmaps->open;
  if (drift_.opened + drift_.closed > 0) {
    index->regions_ = std::make_shared<const Regions>(grid(), open, rules());
  }
  index->basis_ = current_;
  index->drift_ = {};
  GridView view(grid(), rules(), &open, work);
  index->tables_ = GridTables::Build(view, *index->regions_);
  return index->tables_ ? index : nullptr;
}

std::shared_ptr<const GridIndex> GridIndex::WithoutTables() const {
  auto index = std::make_shared<GridIndex>(*this);
  index->tables_ = nullptr;
  return index;
}

std::shared_ptr<const GridIndex> GridIndex::MovedTo(std::shared_ptr<const Grid> grid) const {
  if (grid == current_.grid) return shared_from_this();
  auto index = std::make_shared<GridIndex>(*this);
  const std::vector<Box> changes = grid->terrain().ChangesFrom(current_.grid->terrain());
  if (!changes.empty()) {
    auto bitmaps = std::make_shared<Bitmaps>(*current_.bitmaps);
    Scratch unused;
    InterruptibleWork work(unused, NeverInterrupt);
    for (const Box& blocks : BlocksToRecompute(*grid, rules().footprint(), changes)) {
      index->CountWallDrift(bitmaps->open, blocks, -1);
      bitmaps->open.Compute(*grid, rules(), blocks, work);
      index->CountWallDrift(bitmaps->open, blocks, 1);
    }
    for (const Box& cells : changes) {
      index->CountCostDrift(*current_.grid, cells, -1);
      index->CountCostDrift(*grid, cells, 1);
    }
    index->current_.bitmaps = std::move(bitmaps);
  }
  for (const Box& cells : grid->BarredChangesFrom(*current_.grid)) {
    index->CountBarredDrift(*current_.grid, cells, -1);
    index->CountBarredDrift(*grid, cells, 1);
  }
  if (&grid->links() != &current_.grid->links()) {
    index->CountLinkDrift(current_.grid->links(), -1);
    index->CountLinkDrift(grid->links(), 1);
  }
  index->current_.grid = std::move(grid);
  return index;
}

void GridIndex::CountWallDrift(const OpenCells& open, const Box& blocks, int sign) {
  for (int32_t y = blocks.top; y < blocks.bottom; ++y) {
    const uint64_t* now = open.rows().Row(y);
    const uint64_t* then = basis_.bitmaps->open.rows().Row(y);
    for (int32_t i = blocks.left / Bitmap::kBlockSide; i < blocks.right / Bitmap::kBlockSide; ++i) {
      if (now[i] == then[i]) continue;
      drift_.opened += sign * std::popcount(now[i] & ~then[i]);
      drift_.closed += sign * std::popcount(then[i] & ~now[i]);
    }
  }
}

void GridIndex::CountCostDrift(const Grid& grid, const Box& cells, int sign) {
  for (Cell row{cells.left, cells.top}; row.y < cells.bottom; ++row.y) {
    const auto now = grid.terrain().RunAt(row).first(cells.width());
    const auto then = basis_.grid->terrain().RunAt(row).first(cells.width());
    if (std::equal(now.begin(), now.end(), then.begin())) continue;
    for (size_t i = 0; i < now.size(); ++i) {
      if (!rules().IsOpen(now[i]) || !rules().IsOpen(then[i])) continue;
      if (rules().WeightOf(now[i]) < rules().WeightOf(then[i])) drift_.cheaper += sign;
      if (rules().WeightOf(now[i]) > rules().WeightOf(then[i])) drift_.dearer += sign;
    }
  }
}

void GridIndex::CountBarredDrift(const Grid& grid, const Box& cells, int sign) {
  for (Cell cell{0, cells.top}; cell.y < cells.bottom; ++cell.y) {
    for (cell.x = cells.left; cell.x < cells.right; ++cell.x) {
      const uint32_t now = grid.BarredAt(cell);
      const uint32_t then = basis_.grid->BarredAt(cell);
      if ((then & ~now) != 0) drift_.opened += sign;
      if ((now & ~then) != 0) drift_.closed += sign;
    }
  }
}

void GridIndex::CountLinkDrift(const Links& links, int sign) {
  const std::vector<CellLink>& before = basis_.grid->links().all();
  int64_t lost = std::ssize(before);
  for (const CellLink& now : links.all()) {
    const auto then = std::ranges::lower_bound(before, now.id, {}, &CellLink::id);
    if (then == before.end() || then->id != now.id || then->start != now.start ||
        then->end != now.end || then->terrain != now.terrain || then->two_way < now.two_way) {
      drift_.opened += sign;
      continue;
    }
    lost -= then->two_way == now.two_way;
    if (now.cost != then->cost) (now.cost < then->cost ? drift_.cheaper : drift_.dearer) += sign;
  }
  drift_.closed += sign * lost;
}

UsableIndexes GridIndex::FindUsable(std::span<const std::shared_ptr<const GridIndex>> indexes,
                                    const Rules& rules) {
  UsableIndexes usable;
  int best_likeness = -1;
  for (const auto& index : indexes) {
    const Rules& own = index->rules();
    const Terrains terrains = index->grid().terrains();
    const bool same_walls = rules.SameWalls(own, terrains);
    if (same_walls) usable.open = &index->current_.bitmaps->open;
    if (index->drift_.opened > 0 || !rules.OpensNoMoreThan(own, terrains)) continue;
    const bool as_built = same_walls && index->drift_.closed == 0;

    const bool joins_corners = Regions::JoinsCorners(rules.diagonals());
    const bool own_joins_corners = Regions::JoinsCorners(own.diagonals());
    if ((own_joins_corners || !joins_corners) && !usable.regions_exact) {
      usable.regions = index->regions_.get();
      usable.regions_exact =
          as_built && joins_corners == own_joins_corners && index->grid().is_two_way();
    }

    const double factor = index->has_landmarks() ? rules.CostFactorOver(own, terrains) : 0;
    const bool same_moves = same_walls && rules.diagonals() == own.diagonals();
    const bool same_steps = rules.SameSteps(own, terrains);
    const int likeness = same_walls + same_moves + same_steps;
    if (factor == 0 || likeness <= best_likeness) continue;
    best_likeness = likeness;
    usable.tables = index->tables_.get();
    usable.landmark_unit = usable.tables->landmarks.unit() * factor;
    usable.shortcuts = as_built && same_moves ? usable.tables->shortcuts.get() : nullptr;
    if (same_steps && index->drift_.total() == 0) usable.link_hops = usable.tables->link_hops.get();
  }
  return usable;
}

size_t GridIndex::memory_bytes() const { return BytesSharedWith(*this); }

size_t GridIndex::BytesSharedWith(const GridIndex& other) const {
  const auto shared = [&](const std::shared_ptr<const Bitmaps>& bitmaps) {
    return bitmaps == other.current_.bitmaps || bitmaps == other.basis_.bitmaps
               ? bitmaps->charge.bytes()
               : 0;
  };
  return shared(current_.bitmaps) +
         (basis_.bitmaps == current_.bitmaps ? 0 : shared(basis_.bitmaps)) +
         (regions_ == other.regions_ ? regions_->bytes() : 0) +
         (tables_ && tables_ == other.tables_ ? tables_->charge.bytes() : 0);
}

}  // namespace pathfinder
