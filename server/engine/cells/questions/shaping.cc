#include "server/engine/cells/questions/shaping.h"

#include <cmath>

#include "server/base/status_macros.h"
#include "server/engine/cells/search/route.h"

namespace pathfinder {
namespace {

// Joins each kept turn to the farthest later one that a clear segment reaches at no more cost.
Turns Smoothed(GridView& view, const Turns& turns) {
  const Tiling& tiling = view.grid().tiling();
  const bool uniform = view.weights().uniform() && view.penalties() == nullptr;
  absl::InlinedVector<double, 64> prices = {0};
  for (size_t i = 1; i < turns.size() && !uniform; ++i) {
    prices.push_back(prices.back() + tiling.PriceOf(view, turns[i - 1], turns[i]));
  }
  const auto can_join = [&](size_t from, size_t to) {
    return !view.work().interrupted() && tiling.IsSegmentClear(view, turns[from], turns[to]) &&
           (uniform || tiling.PriceOf(view, turns[from], turns[to]) <=
                           (prices[to] - prices[from]) * (1 + 1e-10));
  };

  Turns smooth = {turns.front()};
  const size_t last = turns.size() - 1;
  if (last > 1 && can_join(0, last)) return {turns.front(), turns.back()};
  for (size_t from = 0; from < last;) {
    size_t to = from + 1;
    // Strides double until one fails, and then halve.
    bool growing = true;
    for (size_t stride = 1; stride > 0; stride = growing ? 2 * stride : stride / 2) {
      if (to + stride <= last && can_join(from, to + stride)) {
        to += stride;
      } else {
        growing = false;
      }
    }
    smooth.push_back(turns[to]);
    from = to;
  }
  return smooth;
}

int32_t StepsBetween(Cell a, Cell b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

// Protobuf packs a coordinate below 128 into one byte, and the others into two.
size_t PackedBytes(std::span<const Cell> route) {
  const auto short_ones = [](int32_t from, int32_t to, int32_t steps) {
    const auto [low, high] = std::minmax(from, to);
    return high < 128 ? steps : std::max(128 - low, 0);
  };
  int64_t bytes = 2;
  for (size_t i = 1; i < route.size(); ++i) {
    const int32_t steps = StepsBetween(route[i - 1], route[i]);
    bytes += 4 * steps - short_ones(route[i - 1].x, route[i].x, steps) -
             short_ones(route[i - 1].y, route[i].y, steps);
  }
  return bytes;
}

size_t CountCells(std::span<const Cell> route) {
  size_t cells = 1;
  for (size_t i = 1; i < route.size(); ++i) cells += StepsBetween(route[i - 1], route[i]);
  return cells;
}

void ListEveryCell(std::span<const Cell> route, Path& path) {
  const size_t listed = path.x.size();
  const size_t cells = listed + CountCells(route);
  // Legs are written in whole groups, which compile to vector stores; the next overwrites the
  // excess.
  constexpr int32_t kGroup = 8;
  path.x.resize(cells + kGroup);
  path.y.resize(cells + kGroup);
  int32_t* x = path.x.data() + listed;
  int32_t* y = path.y.data() + listed;
  for (size_t i = 1; i < route.size(); ++i) {
    const Cell step = StepToward(route[i - 1], route[i]);
    const int32_t steps = StepsBetween(route[i - 1], route[i]);
    for (int32_t done = 0; done < steps; done += kGroup) {
      const Cell first = route[i - 1] + step * done;
      for (int32_t k = 0; k < kGroup; ++k) x[done + k] = first.x + step.x * k;
      for (int32_t k = 0; k < kGroup; ++k) y[done + k] = first.y + step.y * k;
    }
    x += steps;
    y += steps;
  }
  *x = route.back().x;
  *y = route.back().y;
  path.x.resize(cells);
  path.y.resize(cells);
}

void ListTurns(std::span<const Cell> route, Path& path) {
  if (path.x.empty()) {
    path.x.reserve(route.size());
    path.y.reserve(route.size());
  }
  for (const Cell cell : route) {
    path.x.push_back(cell.x);
    path.y.push_back(cell.y);
  }
}

void AddWorldPoints(const GridView& view, Path& path) {
  const FrameTransform transform(view.grid().header().frame);
  const double offset = view.rules().footprint().centre() - 0.5;
  path.world_x.reserve(path.x.size());
  path.world_y.reserve(path.y.size());
  for (size_t i = 0; i < path.x.size(); ++i) {
    const Point centre = view.grid().tiling().CentreOf({path.x[i], path.y[i]});
    const Point point = transform.ToWorld({centre.x + offset, centre.y + offset});
    path.world_x.push_back(point.x);
    path.world_y.push_back(point.y);
  }
}

// Gives `turns`, which are on one level, their form and that level's own coordinates. Adds their
// length.
void Shape(GridView& view, PathForm form, Turns& turns, double& length) {
  const Tiling& tiling = view.grid().tiling();
  turns = tiling.Straightened(view, std::move(turns));
  if (form != PathForm::kCells) turns = tiling.Bends(std::move(turns));
  if (form == PathForm::kSmooth) turns = Smoothed(view, turns);
  for (size_t i = 1; i < turns.size(); ++i) {
    // A leg of staggered cells may zigzag.
    length += form == PathForm::kCells && !tiling.has_diagonals()
                  ? StepsBetween(turns[i - 1], turns[i])
                  : std::sqrt(static_cast<double>(tiling.SquaredDistance(turns[i - 1], turns[i])));
  }
  const Levels& levels = view.grid().levels();
  if (levels.count() == 1) return;
  const Cell origin = levels.OriginOf(levels.LevelOf(turns.front()));
  for (Cell& cell : turns) cell = cell - origin;
}

}  // namespace

absl::StatusOr<Path> ShapePath(GridView& view, GridRoute route, PathForm form,
                               bool with_world_points, ReserveReply reserve_reply) {
  Path path;
  path.cost = view.rules().ToCost(route.cost);
  if (form == PathForm::kCostOnly) return path;
  const Levels& levels = view.grid().levels();
  const auto append = [&](Turns& turns) -> absl::Status {
    const uint32_t level = levels.LevelOf(turns.front());
    Shape(view, form, turns, path.length);
    const size_t places = form == PathForm::kCells ? CountCells(turns) : turns.size();
    if (path.x.size() + places >= kPlacesWorthReserving) {
      RETURN_IF_ERROR(reserve_reply((form == PathForm::kCells ? PackedBytes(turns) : 2 * places) +
                                    (with_world_points ? 2 * sizeof(double) * places : 0)));
    }
    (form == PathForm::kCells ? ListEveryCell : ListTurns)(turns, path);
    if (levels.count() > 1) path.levels.resize(path.x.size(), level);
    return absl::OkStatus();
  };
  for (Stretch& stretch : route.before_links) {
    RETURN_IF_ERROR(append(stretch.turns));
    path.link_ids.push_back(stretch.link_id);
    path.link_steps.push_back(path.x.size() - 1);
  }
  RETURN_IF_ERROR(append(route.turns));
  path.length *= view.grid().header().frame.scale();
  if (with_world_points) AddWorldPoints(view, path);
  return path;
}

}  // namespace pathfinder
