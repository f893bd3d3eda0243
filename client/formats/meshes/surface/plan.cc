#include "client/formats/meshes/surface/plan.h"

#include <algorithm>
#include <array>

namespace pathfinder::meshes {
namespace {

// A sum with no rounding, as parts that do not overlap, least first (Shewchuk, 1997).
class ExactSum {
 public:
  void AddProduct(double a, double b) {
    const double rounded = a * b;
    Add(std::fma(a, b, -rounded));
    Add(rounded);
  }

  int Sign() const {
    for (size_t i = count_; i-- > 0;) {
      if (parts_[i] != 0) return parts_[i] > 0 ? 1 : -1;
    }
    return 0;
  }

 private:
  void Add(double carry) {
    for (double& part : std::span(parts_).first(count_)) {
      const double sum = carry + part;
      const double from_part = sum - carry;
      part = (carry - (sum - from_part)) + (part - from_part);
      carry = sum;
    }
    parts_[count_++] = carry;
  }

  std::array<double, 12> parts_ = {};
  size_t count_ = 0;
};

}  // namespace

int Turn(const Vertex& a, const Vertex& b, const Vertex& c) {
  const double left = (b.x - a.x) * (c.z - a.z);
  const double right = (b.z - a.z) * (c.x - a.x);
  if (std::abs(left - right) > 1e-15 * (std::abs(left) + std::abs(right)))
    return left > right ? 1 : -1;
  ExactSum sum;
  const auto add_cross = [&](const Vertex& p, const Vertex& q) {
    sum.AddProduct(p.x, q.z);
    sum.AddProduct(-p.z, q.x);
  };
  add_cross(a, b);
  add_cross(b, c);
  add_cross(c, a);
  return sum.Sign();
}

Box BoxOf(std::span<const Vertex> vertices) {
  Box box;
  for (const Vertex& vertex : vertices) box.Include(vertex);
  return box;
}

Box BoxOf(std::span<const Vertex> vertices, Face face) {
  Box box;
  for (const Corner& corner : face) box.Include(vertices[corner.vertex]);
  return box;
}

Vertex AreaVector(std::span<const Vertex> vertices, Face face) {
  Vertex sum;
  for (size_t i = 2; i < face.size(); ++i) {
    const Vertex a = vertices[face[i - 1].vertex] - vertices[face[0].vertex];
    const Vertex b = vertices[face[i].vertex] - vertices[face[0].vertex];
    sum.x += (a.y * b.z - a.z * b.y) / 2;
    sum.y += (a.z * b.x - a.x * b.z) / 2;
    sum.z += (a.x * b.y - a.y * b.x) / 2;
  }
  return sum;
}

double HeightAt(std::span<const Vertex> vertices, Face face, const Vertex& point) {
  const Vertex& apex = vertices[face[0].vertex];
  double height = apex.y;
  double deepest = -1;
  for (size_t i = 2; i < face.size(); ++i) {
    const Vertex a = vertices[face[i - 1].vertex] - apex;
    const Vertex b = vertices[face[i].vertex] - apex;
    const double whole = PlanCross(a, b);
    if (whole == 0) continue;
    const double of_a = PlanCross(point - apex, b) / whole;
    const double of_b = PlanCross(a, point - apex) / whole;
    if (const double depth = std::min({of_a, of_b, 1 - of_a - of_b}); depth > deepest) {
      deepest = depth;
      height = apex.y + of_a * a.y + of_b * b.y;
    }
  }
  return height;
}

double PlanDistance(std::span<const Vertex> vertices, Face face, const Vertex& point) {
  double nearest = INFINITY;
  bool on_left = false;
  bool on_right = false;
  for (size_t i = 0; i < face.size(); ++i) {
    const Vertex& from = vertices[face[i].vertex];
    const Vertex edge = vertices[face[(i + 1) % face.size()].vertex] - from;
    const Vertex offset = point - from;
    on_left |= PlanCross(edge, offset) > 0;
    on_right |= PlanCross(edge, offset) < 0;
    const double share =
        std::clamp(PlanDot(edge, offset) / std::max(PlanDot(edge, edge), 1e-100), 0.0, 1.0);
    nearest = std::min(nearest, PlanLength(offset - Vertex{edge.x * share, 0, edge.z * share}));
  }
  return on_left == on_right ? nearest : 0;
}

}  // namespace pathfinder::meshes
