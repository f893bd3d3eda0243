#include "server/engine/mesh/surface/cutting.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"

namespace pathfinder::mesh {
namespace {

// With more obstacles than this a piece is halved first, which keeps the cuts short.
constexpr size_t kMaxBlockersInPiece = 4;

Bounds PlanBoundsOf(const Piece& piece) {
  Bounds bounds;
  for (const Piece::Corner& corner : piece.corners)
    bounds.Add(Bounds::Around({corner.at}, 0, kInfinity));
  return bounds;
}

std::vector<const Blocker*> BlockersNear(const Piece& piece,
                                         std::span<const Blocker* const> blockers) {
  const Bounds bounds = PlanBoundsOf(piece);
  std::vector<const Blocker*> near;
  for (const Blocker* blocker : blockers) {
    if (blocker->bounds.Overlaps(bounds)) near.push_back(blocker);
  }
  return near;
}

}  // namespace

// The line through two points.
struct CutFace::Knife {
  double LeftBy(Vec2 point) const { return Cross(to - from, point - from) / Distance(from, to); }

  // Between two points on either side. It is exact where that is easy, for the sake of tidy paths.
  Vec2 Crossing(Vec2 a, Vec2 b, double tolerance) const {
    Vec2 point = Along(a, b, LeftBy(a) / (LeftBy(a) - LeftBy(b)));
    if (from.x == to.x) point.x = from.x;
    if (from.y == to.y) point.y = from.y;
    for (const Vec2 end : {from, to}) {
      if (Distance(end, point) < tolerance / 16) return end;
    }
    return point;
  }

  Vec2 from;
  Vec2 to;
};

CutFace::CutFace(const Ground& ground, FaceId face, const std::vector<const Blocker*>& blockers)
    : polygons_(ground.polygons()), polygon_(ground.faces()[face].polygon) {
  Piece whole;
  for (const Side& side : ground.faces().SidesOf(face)) {
    // The neighbour runs the other way, and must put the points of this side in the same order.
    const Vec2 end = ground.faces().EndOf(face + side.place);
    whole.corners.push_back({side.at, NewLine({std::min(side.at, end), std::max(side.at, end)})});
  }
  for (const Blocker* blocker : blockers) max_pieces_ += 8 * blocker->ring.size();
  for (Piece& part : PlanarParts(std::move(whole), blockers)) Cut(std::move(part), blockers);
  points_.resize(directions_.size());
  for (const Piece& piece : pieces_) {
    for (size_t i = 0; i < piece.corners.size(); ++i) {
      std::vector<Vec2>& points = points_[piece.corners[i].line];
      points.push_back(piece.corners[i].at);
      points.push_back(piece.corners[(i + 1) % piece.corners.size()].at);
    }
  }
}

uint32_t CutFace::NewLine(const Knife& knife) {
  directions_.push_back(knife.to - knife.from);
  return directions_.size() - 1;
}

// The triangles of the polygon's fan, if an obstacle starts or ends within its range of heights.
std::vector<Piece> CutFace::PlanarParts(Piece whole, std::span<const Blocker* const> blockers) {
  const std::span<const uint32_t> corners = polygons_.CornersOf(polygon_);
  const auto height_of = [&](uint32_t vertex) { return polygons_.Vertex(vertex).height; };
  const double low = height_of(std::ranges::min(corners, {}, height_of));
  const double high = height_of(std::ranges::max(corners, {}, height_of));
  const bool heights_matter = std::ranges::any_of(blockers, [&](const Blocker* blocker) {
    const Obstacle& stated = blocker->stated;
    return stated.top >= low && stated.bottom <= high && (stated.bottom > low || stated.top < high);
  });
  std::vector<Piece> parts = {std::move(whole)};
  for (size_t i = 2; heights_matter && i + 1 < corners.size(); ++i) {
    const Knife diagonal = {polygons_.Vertex(corners[0]).at, polygons_.Vertex(corners[i]).at};
    if (diagonal.from == diagonal.to) continue;
    const uint32_t line = NewLine(diagonal);
    for (size_t part = parts.size(); part-- > 0;) {
      if (Piece right = Split(parts[part], diagonal, line); !right.corners.empty())
        parts.push_back(std::move(right));
    }
    std::erase_if(parts, [](const Piece& part) { return part.corners.empty(); });
  }
  max_pieces_ += parts.size();
  return parts;
}

void CutFace::Cut(Piece whole, std::vector<const Blocker*> blockers) {
  std::vector<std::pair<Piece, std::vector<const Blocker*>>> waiting;
  waiting.emplace_back(std::move(whole), std::move(blockers));
  while (!waiting.empty() && !gave_up()) {
    auto [piece, near] = std::move(waiting.back());
    waiting.pop_back();
    if (near.size() > kMaxBlockersInPiece) {
      const Bounds box = PlanBoundsOf(piece);
      const Vec2 middle = Along({box.low[0], box.low[1]}, {box.high[0], box.high[1]}, 0.5);
      const bool is_wide = box.high[0] - box.low[0] > box.high[1] - box.low[1];
      const Knife knife = {middle, middle + (is_wide ? Vec2{0, 1} : Vec2{1, 0})};
      Piece left = piece;
      Piece right = Split(left, knife, directions_.size());
      std::vector<const Blocker*> near_left = BlockersNear(left, near);
      std::vector<const Blocker*> near_right = BlockersNear(right, near);
      if (!left.corners.empty() && !right.corners.empty() &&
          2 * (near_left.size() + near_right.size()) < 3 * near.size()) {
        NewLine(knife);
        waiting.emplace_back(std::move(left), std::move(near_left));
        waiting.emplace_back(std::move(right), std::move(near_right));
        continue;
      }
    }

    std::vector<Knife> knives;
    while (knives.empty() && !near.empty()) {
      std::swap(near[near.size() / 2], near.back());
      knives = KnivesOf(*near.back(), piece);
      near.pop_back();
    }
    for (const Knife& knife : knives) {
      Piece clear = Split(piece, knife, NewLine(knife));
      if (clear.corners.empty()) continue;
      std::vector<const Blocker*> near_clear = BlockersNear(clear, near);
      waiting.emplace_back(std::move(clear), std::move(near_clear));
    }
    piece.is_covered = !knives.empty();
    pieces_.push_back(std::move(piece));
  }
}

// What the obstacle covers of the piece is to the left of all these. Empty if it covers nothing.
std::vector<CutFace::Knife> CutFace::KnivesOf(const Blocker& blocker, const Piece& piece) const {
  std::vector<Knife> knives;
  Piece covered = piece;
  const auto keep_left_of = [&](const Knife& knife) {
    Split(covered, knife, directions_.size() + knives.size());
    knives.push_back(knife);
    return !covered.corners.empty();
  };
  for (size_t i = 0; i < blocker.ring.size(); ++i) {
    if (!keep_left_of({blocker.ring[i], blocker.ring[(i + 1) % blocker.ring.size()]})) return {};
  }

  // On a slope it ends where the surface passes its top or its bottom.
  for (const auto& [limit, up] :
       {std::pair(blocker.stated.top, 1.0), {blocker.stated.bottom, -1}}) {
    const auto excess = [&](const Piece::Corner& corner) {
      return up * (polygons_.HeightAt(polygon_, corner.at) - limit);
    };
    const auto [least, most] = std::ranges::minmax(covered.corners, {}, excess);
    if (excess(most) <= polygons_.tolerance()) continue;
    if (excess(least) >= 0) return {};
    const Vec2 on_limit = Along(least.at, most.at, excess(least) / (excess(least) - excess(most)));
    Vec2 outward;  // The way in which the excess rises, from its values round the rim.
    for (size_t i = 0; i < covered.corners.size(); ++i) {
      const Piece::Corner a = covered.corners[i];
      const Piece::Corner b = covered.corners[(i + 1) % covered.corners.size()];
      outward = outward + LeftOf(a.at - b.at) * (excess(a) + excess(b));
    }
    if (Dot(outward, most.at - least.at) <= 0) outward = most.at - least.at;
    if (!keep_left_of({on_limit, on_limit + LeftOf(outward) * (1 / Length(outward))})) return {};
  }

  // A knife that is no side of what is covered would only cut up clear ground, and slow searches.
  std::vector<Knife> sides;
  for (size_t i = 0; i < knives.size(); ++i) {
    if (std::ranges::count(covered.corners, directions_.size() + i, &Piece::Corner::line) > 0)
      sides.push_back(knives[i]);
  }
  return sides.empty() ? knives : sides;
}

Piece CutFace::Split(Piece& piece, const Knife& knife, uint32_t line) const {
  const double tolerance = polygons_.tolerance();
  const size_t count = piece.corners.size();
  const auto corner = [&](size_t i) { return piece.corners[i % count]; };
  const auto left_by = [&](size_t i) { return knife.LeftBy(corner(i).at); };
  size_t leftmost = 0;
  size_t rightmost = 0;
  for (size_t i = 1; i < count; ++i) {
    if (left_by(i) > left_by(leftmost)) leftmost = i;
    if (left_by(i) < left_by(rightmost)) rightmost = i;
  }
  if (left_by(rightmost) >= -tolerance) return {};
  if (left_by(leftmost) <= tolerance) return std::exchange(piece, {});

  // The corners from `first` to `last` are to the right. One that is on the knife serves as an end
  // of the cut.
  size_t first = leftmost;
  while (left_by(first) >= -tolerance) ++first;
  size_t last = leftmost + count;
  while (left_by(last) >= -tolerance) --last;
  const bool starts_at_corner = left_by(first - 1) <= tolerance;
  const bool ends_at_corner = left_by(last + 1) <= tolerance;
  const Vec2 start = starts_at_corner
                         ? corner(first - 1).at
                         : knife.Crossing(corner(first - 1).at, corner(first).at, tolerance);
  const Vec2 end = ends_at_corner ? corner(last + 1).at
                                  : knife.Crossing(corner(last + 1).at, corner(last).at, tolerance);
  Piece right = {{{start, corner(first - 1).line}}};
  for (size_t i = first; i <= last; ++i) right.corners.push_back(corner(i));
  right.corners.push_back({end, line});
  Piece left;
  if (!ends_at_corner) left.corners.push_back({end, corner(last).line});
  for (size_t i = last + 1; i < first + count; ++i) left.corners.push_back(corner(i));
  if (starts_at_corner) left.corners.pop_back();
  left.corners.push_back({start, line});
  piece = std::move(left);
  return right;
}

std::vector<Piece> CutFace::Conforming(std::span<const std::span<const Vec2>> beyond) const {
  // Two cuts that meet a line at one point may each have rounded it in their own way.
  absl::flat_hash_map<Vec2, Vec2> merged;
  const auto merged_of = [&](Vec2 point) {
    const auto found = merged.find(point);
    return found == merged.end() ? point : found->second;
  };
  const auto order_on = [&](uint32_t line) {
    const Vec2 direction = directions_[line];
    const bool by_x = std::abs(direction.x) > std::abs(direction.y);
    return [by_x](Vec2 a, Vec2 b) { return by_x ? a < b : Vec2{a.y, a.x} < Vec2{b.y, b.x}; };
  };
  std::vector<std::vector<Vec2>> points(points_.size());
  for (uint32_t line = 0; line < points.size(); ++line) {
    std::vector<Vec2> all = points_[line];
    if (line < beyond.size()) {
      all.insert(all.end(), beyond[line].begin(), beyond[line].end());
    } else {
      std::ranges::transform(all, all.begin(), merged_of);
    }
    std::ranges::sort(all, order_on(line));
    // A side too short to be cut keeps both its ends, which other faces have too.
    const double gap =
        Length(directions_[line]) > polygons_.tolerance() ? polygons_.tolerance() / 4 : 0;
    for (const Vec2 point : all) {
      if (points[line].empty() || Distance(points[line].back(), point) > gap) {
        points[line].push_back(point);
      } else if (point != points[line].back()) {
        merged.emplace(point, points[line].back());
      }
    }
  }

  std::vector<Piece> pieces;
  for (const Piece& piece : pieces_) {
    Piece& whole = pieces.emplace_back(Piece{{}, piece.is_covered});
    for (size_t i = 0; i < piece.corners.size(); ++i) {
      const uint32_t line = piece.corners[i].line;
      const Vec2 from = merged_of(piece.corners[i].at);
      const Vec2 to = merged_of(piece.corners[(i + 1) % piece.corners.size()].at);
      if (from == to) continue;
      whole.corners.push_back({from, line});
      const auto before = order_on(line);
      const auto first = std::ranges::upper_bound(points[line], std::min(from, to, before), before);
      const auto last = std::ranges::lower_bound(points[line], std::max(from, to, before), before);
      const bool rises = before(from, to);
      for (ptrdiff_t k = 0; k < last - first; ++k)
        whole.corners.push_back({rises ? first[k] : last[-1 - k], line});
    }
  }
  return pieces;
}

}  // namespace pathfinder::mesh
