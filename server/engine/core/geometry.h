// Places on a map, and the frame that ties cells to the world.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_GEOMETRY_H_
#define PATHFINDER_SERVER_ENGINE_CORE_GEOMETRY_H_

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <variant>

namespace pathfinder {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Cell {
  int32_t x = 0;
  int32_t y = 0;

  friend bool operator==(Cell, Cell) = default;
  friend Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
  friend Cell operator*(Cell a, int32_t times) { return {a.x * times, a.y * times}; }
};

inline int64_t SquaredDistance(Cell a, Cell b) {
  const int64_t dx = a.x - b.x;
  const int64_t dy = a.y - b.y;
  return dx * dx + dy * dy;
}

struct Point {
  double x = 0;
  double y = 0;
  double z = 0;  // On a mesh alone.

  friend bool operator==(Point, Point) = default;
};

using Vector3 = std::array<double, 3>;

inline double StraightLine(const Vector3& a, const Vector3& b) {
  const Vector3 d = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
  return std::sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
}

using NodeId = uint32_t;

struct Location : std::variant<Cell, Point, NodeId> {
  using Place = std::variant<Cell, Point, NodeId>;
  using Place::Place;
  Location(Place place, uint32_t on_level) : Place(place), level(on_level) {}

  uint32_t level = 0;

  friend bool operator==(const Location&, const Location&) = default;
};

// A rectangle as a caller states it: it may reach far outside any map.
struct Rect {
  int32_t x = 0;
  int32_t y = 0;
  uint32_t width = 0;
  uint32_t height = 0;
  uint32_t level = 0;

  friend bool operator==(const Rect&, const Rect&) = default;
};

// The cells [left, right) x [top, bottom), on or near a map.
struct Box {
  int32_t left = 0;
  int32_t top = 0;
  int32_t right = 0;
  int32_t bottom = 0;

  static Box Around(Cell cell, int32_t margin) {
    return {cell.x - margin, cell.y - margin, cell.x + margin + 1, cell.y + margin + 1};
  }

  static Box Spanning(Cell a, Cell b) { return Around(a, 0).Union(Around(b, 0)); }

  int32_t width() const { return right - left; }
  int32_t height() const { return bottom - top; }
  bool empty() const { return right <= left || bottom <= top; }
  int64_t area() const { return empty() ? 0 : int64_t{width()} * height(); }
  bool Contains(Cell cell) const {
    return cell.x >= left && cell.x < right && cell.y >= top && cell.y < bottom;
  }
  bool Contains(const Box& other) const { return Intersect(other) == other; }
  // Neither is empty.
  bool Overlaps(const Box& other) const {
    return std::min({right - other.left, other.right - left, bottom - other.top,
                     other.bottom - top}) > 0;
  }
  Box Moved(Cell by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }
  Box Union(const Box& other) const {
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }
  Box Transposed() const { return {top, left, bottom, right}; }
  Box Grown(int32_t margin) const {
    return {left - margin, top - margin, right + margin, bottom + margin};
  }
  Box Intersect(const Box& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  // The part of `rect` inside this box, whatever its level.
  Box Clip(const Rect& rect) const {
    const auto clamp = [](int64_t value, int64_t low, int64_t high) {
      return static_cast<int32_t>(std::clamp(value, low, high));
    };
    return {clamp(rect.x, left, right), clamp(rect.y, top, bottom),
            clamp(int64_t{rect.x} + rect.width, left, right),
            clamp(int64_t{rect.y} + rect.height, top, bottom)};
  }

  friend bool operator==(const Box&, const Box&) = default;
};

struct Frame {
  double cell_size = 0;  // 0 means 1.
  Point origin;
  double yaw = 0;
  double y_scale = 0;  // 0 means 1.

  double scale() const { return cell_size == 0 ? 1 : cell_size; }

  friend bool operator==(const Frame&, const Frame&) = default;
};

// Converts between world points and grid points, in which neighbouring cells' centres are 1 apart.
class FrameTransform {
 public:
  explicit FrameTransform(const Frame& frame);

  Point ToWorld(Point on_grid) const;
  Point ToGrid(Point world) const;

 private:
  Point origin_;
  double scale_;
  double y_scale_;
  double cos_;
  double sin_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_GEOMETRY_H_
