#include "server/engine/cells/index/drift.h"

#include <algorithm>
#include <iterator>

namespace pathfinder {

std::vector<Box> ChangedPositions(const Grid& one, const Grid& other, const Footprint& footprint) {
  std::vector<Box> boxes = one.terrain().ChangesFrom(other.terrain());
  std::ranges::copy(one.BarredChangesFrom(other), std::back_inserter(boxes));
  for (Box& box : boxes) box = footprint.PositionsOver(box).Intersect(one.bounds());

  const auto add_links_not_in = [&](const Links& links, const Links& others) {
    for (const CellLink& link : links.all()) {
      if (others.Contains(link)) continue;
      boxes.insert(boxes.end(),
                   {Box::Around(CellOf(link.start), 0), Box::Around(CellOf(link.end), 0)});
    }
  };
  if (&one.links() != &other.links()) {
    add_links_not_in(one.links(), other.links());
    add_links_not_in(other.links(), one.links());
  }

  int64_t area = 0;
  for (const Box& box : boxes) area += box.area();
  return area > one.bounds().area() ? std::vector{one.bounds()} : boxes;
}

void Drift::Follow(const Rules& rules, const GridVersion& before, const GridVersion& after) {
  after.open->rows().ForEachDifference(before.open->rows(), [&](Cell cell) {
    const bool was_open = basis_.open->IsOpen(cell);
    (was_open ? closed_ : opened_) += after.open->IsOpen(cell) == was_open ? -1 : 1;
  });
  for (const Box& cells : after.grid->terrain().ChangesFrom(before.grid->terrain())) {
    CountCosts(rules, *before.grid, cells, -1);
    CountCosts(rules, *after.grid, cells, 1);
  }
  for (const Box& cells : after.grid->BarredChangesFrom(*before.grid)) {
    CountBarred(*before.grid, cells, -1);
    CountBarred(*after.grid, cells, 1);
  }
  if (&after.grid->links() != &before.grid->links()) {
    CountLinks(before.grid->links(), -1);
    CountLinks(after.grid->links(), 1);
  }
}

void Drift::CountCosts(const Rules& rules, const Grid& grid, const Box& cells, int sign) {
  for (Cell row{cells.left, cells.top}; row.y < cells.bottom; ++row.y) {
    const auto now = grid.terrain().RunAt(row).first(cells.width());
    const auto then = basis_.grid->terrain().RunAt(row).first(cells.width());
    if (std::equal(now.begin(), now.end(), then.begin())) continue;
    for (size_t i = 0; i < now.size(); ++i) {
      if (!rules.IsOpen(now[i]) || !rules.IsOpen(then[i])) continue;
      if (rules.WeightOf(now[i]) < rules.WeightOf(then[i])) cheaper_ += sign;
      if (rules.WeightOf(now[i]) > rules.WeightOf(then[i])) dearer_ += sign;
    }
  }
}

void Drift::CountBarred(const Grid& grid, const Box& cells, int sign) {
  for (Cell cell{0, cells.top}; cell.y < cells.bottom; ++cell.y) {
    for (cell.x = cells.left; cell.x < cells.right; ++cell.x) {
      const uint32_t now = grid.BarredAt(cell);
      const uint32_t then = basis_.grid->BarredAt(cell);
      if ((then & ~now) != 0) opened_ += sign;
      if ((now & ~then) != 0) closed_ += sign;
    }
  }
}

void Drift::CountLinks(const Links& links, int sign) {
  const std::vector<CellLink>& before = basis_.grid->links().all();
  int64_t lost = std::ssize(before);
  for (const CellLink& now : links.all()) {
    const auto then = std::ranges::lower_bound(before, now.id, {}, &CellLink::id);
    if (then == before.end() || then->id != now.id || then->start != now.start ||
        then->end != now.end || then->terrain != now.terrain || then->two_way < now.two_way) {
      opened_ += sign;
      continue;
    }
    lost -= then->two_way == now.two_way;
    if (now.cost != then->cost) (now.cost < then->cost ? cheaper_ : dearer_) += sign;
  }
  closed_ += sign * lost;
}

}  // namespace pathfinder
