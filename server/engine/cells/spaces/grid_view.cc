#include "server/engine/cells/spaces/grid_view.h"

#include <algorithm>

#include "server/engine/cells/spaces/moves.h"

namespace pathfinder {
namespace {

constexpr int32_t kBlock = Bitmap::kBlockSide;

// Calls `visit` with each block of `blocks`, and its stamp.
template <typename Visitor>
void ForEachBlock(Overlay& overlay, const Box& blocks, Visitor visit) {
  const int32_t across = overlay.open.blocks().width() / kBlock;
  for (int32_t y = blocks.top; y < blocks.bottom; y += kBlock) {
    for (int32_t x = blocks.left; x < blocks.right; x += kBlock) {
      visit(Box{x, y, x + kBlock, y + kBlock},
            overlay.block_stamps[y / kBlock * across + x / kBlock]);
    }
  }
}

}  // namespace

GridView::GridView(const Grid& grid, const Rules& rules, const OpenCells* ready_made,
                   InterruptibleWork& work, Overlay* overlay)
    : grid_(grid),
      rules_(rules),
      weights_(rules, grid.terrains()),
      ready_made_(ready_made),
      work_(work),
      open_(ready_made),
      overlay_(overlay),
      plain_grid_(grid.tiling().has_diagonals() && grid.links().empty() &&
                  grid.barred() == nullptr) {
  if (ready_made == nullptr) UseOverlay();
}

GridView::GridView(const GridView& view, const Rules& rules)
    : grid_(view.grid_),
      rules_(rules),
      weights_(rules, grid_.terrains()),
      ready_made_(view.ready_made_),
      work_(view.work_),
      open_(view.open_),
      overlay_(view.overlay_),
      plain_grid_(view.plain_grid_),
      lazy_(view.lazy_),
      avoided_(view.avoided_) {}

uint32_t GridView::MovesFrom(Cell cell) {
  return AllowedMoves(rules_.diagonals())[OpenIn(Box::Around(cell, 0)).Around(cell)] &
         grid_.tiling().NeighboursOf(cell) & ~BarredAt(cell);
}

double GridView::StepCost(Cell from, uint8_t direction) {
  if ((MovesFrom(from) >> direction & 1) == 0) return kInfinity;
  const Cell to = from + kDirections[direction];
  return (direction % 2 == 0 ? rules_.steps().straight : rules_.steps().diagonal) * WeightAt(to) +
         PenaltyAt(to);
}

uint32_t GridView::BarredUnderAgent(Cell cell) const {
  const Footprint& footprint = rules_.footprint();
  work_.Spend(footprint.bounds().area() / 64);
  uint8_t barred = 0;
  for (int32_t dy = footprint.bounds().top; dy < footprint.bounds().bottom; ++dy) {
    const Box row = footprint.Row(dy).Moved(cell).Intersect(grid_.bounds());
    for (int32_t x = row.left; !row.empty() && x < row.right;) {
      const std::span<const uint8_t> run = grid_.barred()->RunAt({x, row.top});
      for (const uint8_t bits : run.first(std::min<size_t>(run.size(), row.right - x)))
        barred |= bits;
      x += static_cast<int32_t>(run.size());
    }
  }
  return barred;
}

void GridView::Avoid(std::span<const Rect> rects, std::optional<Cell> start) {
  if (rects.empty() && avoided_.empty()) return;
  avoided_.clear();
  avoided_.reserve(rects.size());
  const Box agent =
      start ? rules_.footprint().bounds().Moved(*start).Intersect(grid_.levels().BoxAround(*start))
            : Box();
  std::vector<Box> near_agent;
  for (const Rect& rect : rects) {
    const Box box = grid_.levels().Clip(rect);
    const Box shared = box.Intersect(agent);
    if (shared.empty()) {
      if (!box.empty()) avoided_.push_back(box);
      continue;
    }
    near_agent.push_back(shared);
    for (const Box& rest : {Box{box.left, box.top, box.right, shared.top},
                            Box{box.left, shared.bottom, box.right, box.bottom},
                            Box{box.left, shared.top, shared.left, shared.bottom},
                            Box{shared.right, shared.top, box.right, shared.bottom}}) {
      if (!rest.empty()) avoided_.push_back(rest);
    }
  }
  if (!near_agent.empty()) AvoidAllButFootprint(near_agent, *start);
  UseOverlay();
}

bool GridView::MayAvoidAnyOf(const Box& cells) const {
  // With more, the bitmap answers sooner.
  constexpr size_t kMaxBoxesToTest = 256;
  const Box& offsets = rules_.footprint().bounds();
  const Box covered = {cells.left + offsets.left, cells.top + offsets.top,
                       cells.right + offsets.right - 1, cells.bottom + offsets.bottom - 1};
  return avoided_.size() > kMaxBoxesToTest ||
         std::ranges::any_of(avoided_, [&](const Box& box) { return box.Overlaps(covered); });
}

// A disc leaves the corners of its bounds uncovered. Merging the boxes there, row by row, keeps
// their number from multiplying.
void GridView::AvoidAllButFootprint(std::span<const Box> near_agent, Cell start) {
  const Box agent = rules_.footprint().bounds().Moved(start);
  std::vector<uint8_t> avoided(agent.width());
  for (int32_t y = agent.top; y < agent.bottom; ++y) {
    const auto paint = [&](const Box& box, uint8_t value) {
      if (y < box.top || y >= box.bottom) return;
      std::fill_n(&avoided[box.left - agent.left], box.width(), value);
    };
    paint(agent, 0);
    for (const Box& box : near_agent) paint(box, 1);
    paint(rules_.footprint().Row(y - start.y).Moved(start), 0);
    for (int32_t i = 0; i < agent.width(); ++i) {
      if (avoided[i] == 0) continue;
      if (i == 0 || avoided[i - 1] == 0) avoided_.push_back(Box::Around({agent.left + i, y}, 0));
      avoided_.back().right = agent.left + i + 1;
    }
  }
}

void GridView::UseOverlay() {
  if (overlay_ == nullptr) overlay_ = &work_.scratch().Own<Overlay>();
  Overlay& overlay = *overlay_;
  const Box needed = OpenCells::BlocksFor(grid_);
  if (!overlay.open.blocks().Contains(needed)) {
    // In this order, so that the overlay is sound if either runs out of memory.
    const Box blocks = needed.Union(overlay.open.blocks());
    overlay.block_stamps.resize(blocks.area() / (kBlock * kBlock));
    overlay.open = OpenCells(blocks);
  }
  ++overlay.stamp;
  open_ = &overlay.open;
  lazy_ = true;
}

void GridView::Prepare(const Box& cells) {
  Overlay& overlay = *overlay_;
  const Box all = OpenCells::BlocksFor(grid_);
  Box missing;
  ForEachBlock(overlay, OpenCells::BlocksOver(cells.Grown(1).Intersect(all)),
               [&](const Box& block, uint64_t stamp) {
                 if (stamp != overlay.stamp)
                   missing = missing.empty() ? block : missing.Union(block);
               });
  if (missing.empty()) return;
  // A fill reads a margin as wide as the agent, so a large agent's fills should be large too.
  const int32_t more = rules_.footprint().bounds().width() / kBlock * kBlock;
  missing = missing.Grown(more).Intersect(all);
  Fill(missing);
  ForEachBlock(overlay, missing, [&](const Box&, uint64_t& stamp) { stamp = overlay.stamp; });
  lazy_ = missing != all;
}

void GridView::Fill(const Box& blocks) {
  OpenCells& open = overlay_->open;
  if (ready_made_ != nullptr) {
    open.Copy(*ready_made_, blocks);
  } else {
    open.Compute(grid_, rules_, blocks, work_);
  }
  const Footprint& footprint = rules_.footprint();
  work_.Spend(static_cast<int64_t>(avoided_.size() / 16));
  for (const Box& box : avoided_) {
    const Box affected = footprint.PositionsOver(box).Intersect(blocks);
    if (affected.empty()) continue;
    if (!work_.Spend(1 + affected.area() / 1024)) return;
    open.AddWalls(box, footprint, blocks);
  }
}

}  // namespace pathfinder
