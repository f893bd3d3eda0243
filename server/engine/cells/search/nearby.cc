#include "server/engine/cells/search/nearby.h"

#include <array>

namespace pathfinder {
namespace {

// Scans rows outward from a centre, each no wider than the best distance so far allows.
class NearestCellFinder {
 public:
  NearestCellFinder(GridQuery& query, int64_t squared_radius, std::optional<Cell> start)
      : query_(query),
        tiling_(query.grid().tiling()),
        start_(start),
        regions_(start ? query.usable().regions : nullptr),
        region_(regions_ ? regions_->RegionOf(*start) : 0),
        least_(squared_radius) {}

  // Whether no nearer cell can lie beyond `squared_radius`.
  bool Search(const Goals& centres, int64_t squared_radius) {
    nearest_.clear();
    const bool last_round = squared_radius >= least_;
    for (const Goal& centre : centres) {
      const Box level = query_.grid().levels().BoxAround(centre.cell);
      for (int32_t dy = 0; query_.work().Spend(); dy = dy < 0 ? -dy : -dy - 1) {
        const int32_t half = tiling_.ReachInRow(std::min(least_, squared_radius), dy).none_beyond;
        if (half < 0) break;
        const Box row = Box{-half, dy, half + 1, dy + 1}.Moved(centre.cell);
        ScanRow(centre, row.Intersect(level));
      }
    }
    return last_round || (!nearest_.empty() && least_ <= squared_radius);
  }

  Goals TakeNearest() {
    std::ranges::sort(nearest_);
    return std::move(nearest_);
  }

 private:
  void ScanRow(const Goal& centre, const Box& row) {
    if (row.empty()) return;
    const Bitmap& rows = query_.view().OpenIn(row).rows();
    for (int32_t x = row.left; (x = rows.Next(true, x, row.right, row.top)) < row.right;) {
      const int32_t left = std::exchange(x, rows.Next(false, x, row.right, row.top));
      if (regions_ != nullptr && regions_->RegionOf({left, row.top}) != region_) continue;
      const int32_t nearest = std::clamp(centre.cell.x, left, x - 1);
      Offer(centre, {nearest, row.top});
      if (tiling_.has_diagonals()) continue;
      // Among staggered cells, one beside it may be as near.
      if (nearest > left) Offer(centre, {nearest - 1, row.top});
      if (nearest < x - 1) Offer(centre, {nearest + 1, row.top});
    }
  }

  void Offer(const Goal& centre, Cell cell) {
    const int64_t distance = tiling_.SquaredDistance(centre.cell, cell);
    if (distance > least_) return;
    if (start_ && !query_.knows_connections() && IsWalledOff(query_.view(), cell, start_)) return;
    if (distance < least_) nearest_.clear();
    least_ = distance;
    nearest_.push_back({cell, centre.index});
  }

  GridQuery& query_;
  const Tiling& tiling_;
  const std::optional<Cell> start_;
  const Regions* const regions_;
  const uint32_t region_;
  int64_t least_;
  Goals nearest_;
};

}  // namespace

bool IsWalledOff(GridView& view, Cell cell, std::optional<Cell> other) {
  const Box map = view.grid().bounds();
  const Box box = Box::Around(cell, Bitmap::kBitsPerRead / 2).Intersect(map);
  const Bitmap& open = view.OpenIn(box).rows();
  const uint64_t last_column = uint64_t{1} << (box.width() - 1);
  const uint64_t side_exits = (box.left > 0 ? 1 : 0) | (box.right < map.right ? last_column : 0);
  const bool joins_corners = RegionRuns::JoinsCorners(view.rules().diagonals());
  const auto widen = [](uint64_t bits) { return bits | bits << 1 | bits >> 1; };

  // A bit for each filled cell, with an empty row above and below.
  std::array<uint64_t, Bitmap::kBitsPerRead + 2> filled{};
  filled[cell.y - box.top + 1] = uint64_t{1} << (cell.x - box.left);
  for (bool grew = true; grew && view.work().Spend(4);) {
    grew = false;
    for (int32_t sweep = 0; sweep < 2 * box.height(); ++sweep) {
      const int32_t i = std::min(sweep + 1, 2 * box.height() - sweep);
      const int32_t y = box.top + i - 1;
      const uint64_t vertical = filled[i - 1] | filled[i + 1];
      const uint64_t next = (widen(filled[i]) | (joins_corners ? widen(vertical) : vertical)) &
                            open.From(box.left, y) & (2 * last_column - 1);
      const bool is_exit_row =
          (y == box.top && y > 0) || (y + 1 == box.bottom && y + 1 < map.bottom);
      if ((is_exit_row ? next : next & side_exits) != 0) return false;
      grew |= std::exchange(filled[i], next) != next;
    }
  }
  const auto is_filled = [&](Cell at) {
    return box.Contains(at) && (filled[at.y - box.top + 1] >> (at.x - box.left) & 1) != 0;
  };
  for (const Way way : {Way::kForward, Way::kBackward}) {
    for (const Links::Arc& arc : view.grid().links().InRowsOf(box, way)) {
      if (!view.work().Spend() || is_filled(CellOf(arc.here))) return false;
    }
  }
  return !other || !is_filled(*other);
}

Goals NearestOpenCells(GridQuery& query, const Goals& centres, int64_t squared_radius,
                       std::optional<Cell> start) {
  NearestCellFinder finder(query, squared_radius, start);
  // Widening by rounds keeps the work in proportion to the answer's distance, not to the radius.
  int64_t round = 2;
  while (!finder.Search(centres, round)) round *= 8;
  return finder.TakeNearest();
}

}  // namespace pathfinder
