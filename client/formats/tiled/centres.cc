#include "client/formats/tiled/centres.h"

#include <algorithm>

#include "client/formats/status_macros.h"

namespace pathfinder::formats::tiled {
namespace {

// Positive on one side of the line from `a` to `b`, and negative on the other.
double SideOfLine(Point a, Point b, Point point) {
  return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

// A point on the top or left edge is inside, and one on the bottom or right edge is not.
bool Encloses(const std::vector<Point>& corners, Point point) {
  bool inside = false;
  Point a = corners.back();
  for (const Point b : corners) {
    if ((a.y > point.y) != (b.y > point.y) &&
        point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)) {
      inside = !inside;
    }
    a = b;
  }
  return inside;
}

}  // namespace

absl::StatusOr<CellBox> Centres::Near(Point a, Point b, size_t work) const {
  const Place from = lattice_.CellAt(a);
  const Place to = lattice_.CellAt(b);
  const CellBox box = {std::clamp(std::min(from.x, to.x) - 1, 0, width_),
                       std::clamp(std::min(from.y, to.y) - 1, 0, height_),
                       std::clamp(std::max(from.x, to.x) + 2, 0, width_),
                       std::clamp(std::max(from.y, to.y) + 2, 0, height_)};
  RETURN_IF_ERROR(budget_.Spend(work * (box.right - box.left) * (box.bottom - box.top)));
  return box;
}

absl::Status Centres::ForEachInside(const Outline& outline,
                                    absl::FunctionRef<void(int, int)> visit) const {
  if (outline.points.empty()) return absl::OkStatus();
  const auto [left, right] = std::ranges::minmax(outline.points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(outline.points, {}, &Point::y);
  ASSIGN_OR_RETURN(const CellBox box,
                   Near({left.x, top.y}, {right.x, bottom.y}, outline.points.size()));
  bool any = false;
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      if (!Encloses(outline.points, lattice_.CentreOf(x, y))) continue;
      any = true;
      visit(x, y);
    }
  }
  const Place middle = lattice_.CellAt({(left.x + right.x) / 2, (top.y + bottom.y) / 2});
  if (!any && middle.x >= 0 && middle.y >= 0 && middle.x < width_ && middle.y < height_) {
    visit(middle.x, middle.y);
  }
  return absl::OkStatus();
}

absl::Status Centres::ForEachSideCut(Point a, Point b,
                                     absl::FunctionRef<void(int, int, int)> visit) const {
  ASSIGN_OR_RETURN(const CellBox box, Near(a, b, kDirectionCount));
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      const Point from = lattice_.CentreOf(x, y);
      for (int direction = 0; direction < kDirectionCount; ++direction) {
        if (!lattice_.HasSide(x, y, direction)) continue;
        const Point to = lattice_.CentreOf(x + kSteps[direction].dx, y + kSteps[direction].dy);
        // The segment's ends count, so that no step slips through a line's bend.
        if ((SideOfLine(a, b, from) > 0) != (SideOfLine(a, b, to) > 0) &&
            SideOfLine(from, to, a) * SideOfLine(from, to, b) <= 0) {
          visit(x, y, direction);
        }
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace pathfinder::formats::tiled
