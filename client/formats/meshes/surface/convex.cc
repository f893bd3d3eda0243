#include "client/formats/meshes/surface/convex.h"

#include <optional>
#include <utility>

#include "client/formats/meshes/surface/plan.h"

namespace pathfinder::meshes {
namespace {

// A face's corners as points, numbered round and round.
struct Outline {
  size_t size() const { return face.size(); }
  const Vertex& operator[](size_t i) const { return vertices[face[i % face.size()].vertex]; }
  const Vertex& Before(size_t i) const { return (*this)[i + size() - 1]; }
  int TurnAt(size_t i) const { return Turn(Before(i), (*this)[i], (*this)[i + 1]); }

  std::span<const Vertex> vertices;
  Face face;
};

// Whether the way from a corner toward `target` starts strictly inside.
bool LeadsInside(const Outline& outline, size_t corner, const Vertex& target) {
  const bool left_of_incoming = Turn(outline.Before(corner), outline[corner], target) > 0;
  const bool left_of_outgoing = Turn(outline[corner], outline[corner + 1], target) > 0;
  return outline.TurnAt(corner) >= 0 ? left_of_incoming && left_of_outgoing
                                     : left_of_incoming || left_of_outgoing;
}

bool IsDiagonal(const Outline& outline, size_t from, size_t to) {
  const Vertex& a = outline[from];
  const Vertex& b = outline[to];
  if (!LeadsInside(outline, from, b) || !LeadsInside(outline, to, a)) return false;
  for (size_t i = 0; i < outline.size(); ++i) {
    const Vertex& c = outline[i];
    const Vertex& d = outline[i + 1];
    const int side = Turn(a, b, c);
    if (side == 0 && PlanDot(c - a, c - b) < 0) return false;
    if (side * Turn(a, b, d) < 0 && Turn(c, d, a) * Turn(c, d, b) < 0) return false;
  }
  return true;
}

// The other end of the diagonal that most nearly halves the angle at a dent, so as to leave no
// sliver.
std::optional<size_t> BestDiagonal(const Outline& outline, size_t dent) {
  const Vertex in = outline[dent] - outline.Before(dent);
  const Vertex out = outline[dent + 1] - outline[dent];
  const Vertex ahead = {in.x / PlanLength(in) + out.x / PlanLength(out), 0,
                        in.z / PlanLength(in) + out.z / PlanLength(out)};
  std::vector<std::pair<double, size_t>> ends;
  for (size_t end = dent + 2; end + 1 < dent + outline.size(); ++end) {
    const Vertex way = outline[end] - outline[dent];
    const double inward = PlanCross(ahead, way) / PlanLength(way);
    if (std::isfinite(inward)) ends.emplace_back(-inward, end);
  }
  std::ranges::sort(ends);
  for (const auto& [rank, end] : ends) {
    if (IsDiagonal(outline, dent, end)) return end;
  }
  return std::nullopt;
}

// The corners from `first` to `last`, closed by an open edge.
std::vector<Corner> Arc(Face face, size_t first, size_t last) {
  std::vector<Corner> arc;
  for (size_t i = first; i <= last; ++i) arc.push_back(face[i % face.size()]);
  arc.back().wall = false;
  return arc;
}

}  // namespace

bool IsConvex(std::span<const Vertex> vertices, Face face) {
  const Outline outline = {vertices, face};
  const auto precedes = [](const Vertex& a, const Vertex& b) {
    return std::pair(a.x, a.z) < std::pair(b.x, b.z);
  };
  int reversals = 0;
  for (size_t i = 0; i < face.size(); ++i) {
    const int turn = outline.TurnAt(i);
    const bool reverses =
        precedes(outline.Before(i), outline[i]) != precedes(outline[i], outline[i + 1]);
    if (turn < 0 || (turn == 0 && reverses) || SameInPlan(outline[i], outline[i + 1])) return false;
    reversals += reverses ? 1 : 0;
  }
  return reversals == 2;
}

std::vector<std::vector<Corner>> ConvexParts(std::span<const Vertex> vertices, Face face) {
  std::vector<std::vector<Corner>> parts;
  std::vector<std::vector<Corner>> pending = {{face.begin(), face.end()}};
  while (!pending.empty()) {
    std::vector<Corner> part = std::move(pending.back());
    pending.pop_back();
    const bool is_convex = IsConvex(vertices, part);
    if (is_convex && part.size() <= kMaxCornersOfFace) {
      parts.push_back(std::move(part));
      continue;
    }
    const Outline outline = {vertices, part};
    std::vector<size_t> dents;
    for (size_t i = 0; i < part.size(); ++i) {
      if (is_convex || outline.TurnAt(i) < 0) dents.push_back(i);
    }
    if (dents.empty()) return {};
    // The middle one, so that a long row of dents is halved.
    size_t dent = dents[dents.size() / 2];
    std::optional<size_t> end = BestDiagonal(outline, dent);
    // The tip of a triangle that is all straight corners otherwise has no diagonal.
    if (!end && is_convex) end = BestDiagonal(outline, ++dent);
    if (!end) return {};
    pending.push_back(Arc(part, *end, dent + part.size()));
    pending.push_back(Arc(part, dent, *end));
  }
  return parts;
}

}  // namespace pathfinder::meshes
