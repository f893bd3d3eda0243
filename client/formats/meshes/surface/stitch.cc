#include "client/formats/meshes/surface/stitch.h"

#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "client/formats/meshes/surface/disjoint_sets.h"
#include "client/formats/meshes/surface/plan.h"

namespace pathfinder::meshes {
namespace {

// Two sides that run against each other. Distances are along `ours`, from its start.
struct Seam {
  double low() const { return std::max(0.0, their_end); }
  double high() const { return std::min(our_end, their_start); }

  Side ours;
  Side theirs;
  double our_end = 0;
  double their_start = 0;
  double their_end = 0;
  double gap = 0;  // In height, at the end where it is greater.
};

std::vector<Side> OpenSides(const Faces& faces) {
  std::vector<Side> open;
  ForEachEdge(faces, [&](std::span<const Side> sides) {
    const auto runs_with_first = [&](const Side& side) { return side.from == sides[0].from; };
    if (!std::ranges::all_of(sides, runs_with_first)) return;
    for (const Side& side : sides) {
      if (!faces.corners()[side.corner].wall) open.push_back(side);
    }
  });
  return open;
}

std::optional<Seam> SeamBetween(std::span<const Vertex> vertices, const Side& ours,
                                const Side& theirs, const Seams& rule) {
  constexpr double kMostSine = 0.1;
  const Vertex edge = vertices[ours.to] - vertices[ours.from];
  const Vertex start = vertices[theirs.from] - vertices[ours.from];
  const Vertex end = vertices[theirs.to] - vertices[ours.from];
  const double length = PlanLength(edge);
  Seam seam = {ours, theirs, length, PlanDot(edge, start) / length, PlanDot(edge, end) / length};
  if (ours.face == theirs.face || !(seam.high() - seam.low() > rule.tolerance)) return std::nullopt;
  const double span = seam.their_start - seam.their_end;
  const double start_aside = PlanCross(edge, start) / length;
  const double end_aside = PlanCross(edge, end) / length;
  if (std::abs(start_aside - end_aside) > kMostSine * span) return std::nullopt;
  double rises[2] = {};
  for (const int i : {0, 1}) {
    const double along = i == 0 ? seam.low() : seam.high();
    const double share = (seam.their_start - along) / span;
    if (std::abs(std::lerp(start_aside, end_aside, share)) > rule.tolerance) return std::nullopt;
    rises[i] = std::lerp(start.y, end.y, share) - edge.y * along / length;
  }
  const auto [least, most] = std::minmax({std::abs(rises[0]), std::abs(rises[1])});
  const bool joined =
      rule.either_end ? least <= rule.step || rises[0] * rises[1] < 0 : most <= rule.step;
  seam.gap = most;
  return joined ? std::optional(seam) : std::nullopt;
}

// Of two sides that overlap, one has an end on the other. So sides are filed under the squares of
// their ends, and each looks in the squares that it passes through.
class SideIndex {
 public:
  SideIndex(std::span<const Vertex> vertices, std::span<const Side> sides, double tolerance)
      : vertices_(vertices), tolerance_(tolerance) {
    double total = 0;
    for (const Side& side : sides) total += PlanLength(vertices[side.to] - vertices[side.from]);
    square_ = std::max(total / static_cast<double>(sides.size()), 4 * tolerance);
    for (uint32_t i = 0; i < sides.size(); ++i) {
      for (const uint32_t end : {sides[i].from, sides[i].to})
        entries_.push_back({SquareOf(vertices[end].x), SquareOf(vertices[end].z), i});
    }
    std::ranges::sort(entries_);
  }

  // May visit a side more than once.
  void ForEachNear(const Side& side, absl::FunctionRef<void(uint32_t)> visit) const {
    const Vertex& from = vertices_[side.from];
    const Vertex& to = vertices_[side.to];
    const auto steps = static_cast<int64_t>(PlanLength(to - from) / square_) + 1;
    for (int64_t step = 0; step < steps; ++step) {
      const auto squares = [&](double a, double b) {
        const auto [low, high] = std::minmax(
            {std::lerp(a, b, 1.0 * step / steps), std::lerp(a, b, 1.0 * (step + 1) / steps)});
        return std::pair(SquareOf(low - 2 * tolerance_), SquareOf(high + 2 * tolerance_));
      };
      const auto [west, east] = squares(from.x, to.x);
      const auto [south, north] = squares(from.z, to.z);
      for (int64_t x = west; x <= east; ++x) {
        for (auto entry = std::ranges::lower_bound(entries_, Entry{x, south, 0});
             entry != entries_.end() && entry->x == x && entry->z <= north; ++entry) {
          visit(entry->side);
        }
      }
    }
  }

 private:
  struct Entry {
    int64_t x;
    int64_t z;
    uint32_t side;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  int64_t SquareOf(double value) const { return static_cast<int64_t>(std::floor(value / square_)); }

  std::span<const Vertex> vertices_;
  double tolerance_;
  double square_ = 0;
  std::vector<Entry> entries_;
};

absl::StatusOr<std::vector<Seam>> FindSeams(const Draft& draft, const Seams& rule) {
  const std::vector<Side> open = OpenSides(draft.faces);
  std::vector<Seam> seams;
  if (open.empty()) return seams;
  const SideIndex index(draft.vertices, open, rule.tolerance);
  std::vector<uint32_t> last_seen_by(open.size(), UINT32_MAX);
  size_t visits = 0;
  for (uint32_t ours = 0; ours < open.size(); ++ours) {
    index.ForEachNear(open[ours], [&](uint32_t theirs) {
      ++visits;
      if (std::exchange(last_seen_by[theirs], ours) == ours) return;
      if (const auto seam = SeamBetween(draft.vertices, open[ours], open[theirs], rule))
        seams.push_back(*seam);
    });
    if (visits > 200'000'000 + 1000 * open.size() || seams.size() > 1'000'000 + 4 * open.size()) {
      return Invalid("too many loose edges lie on one another to be joined, as near ",
                     VertexText(draft.vertices[open[ours].from]));
    }
  }
  return seams;
}

class Stitcher {
 public:
  Stitcher(Draft& draft, const Seams& rule)
      : draft_(draft),
        tolerance_(rule.tolerance),
        step_(rule.step),
        same_(draft.vertices.size()),
        same_x_(same_),
        same_z_(same_) {
    heights_.reserve(draft.vertices.size());
    for (const Vertex& vertex : draft.vertices) heights_.emplace_back(vertex.y, vertex.y);
  }

  // False if the seam needs a riser instead.
  bool Sew(const Seam& seam) {
    const auto& [ours, theirs, our_end, their_start, their_end, gap] = seam;
    const double their_low = their_start - seam.high();
    const double their_high = their_start - seam.low();
    const End ends[] = {
        {their_end, {ours.corner, their_end, theirs.to}, {theirs.corner, their_start, ours.from}},
        {our_end - their_start,
         {ours.corner, their_start, theirs.from},
         {theirs.corner, their_start - our_end, ours.to}}};
    Align(seam, &Vertex::x, same_x_);
    Align(seam, &Vertex::z, same_z_);
    bool can_share = gap <= step_ && !IsTaken(ours, seam.low(), seam.high()) &&
                     !IsTaken(theirs, their_low, their_high);
    for (const End& end : ends) {
      if (std::abs(end.overhang) > tolerance_) continue;
      AlignInPlan(end.into_ours.vertex, end.into_theirs.vertex);
      // Steps add up where many faces meet, as at the pole of a spiral stair.
      const auto [lowest, highest] = HeightsOf(end.into_ours.vertex, end.into_theirs.vertex);
      can_share = can_share && highest - lowest <= step_ + tolerance_;
    }
    if (!can_share) return false;
    taken_[{ours.corner, seam.high()}] = seam.low();
    taken_[{theirs.corner, their_high}] = their_low;
    for (const End& end : ends) {
      if (std::abs(end.overhang) <= tolerance_) {
        Merge(end.into_ours.vertex, end.into_theirs.vertex);
      } else {
        insertions_.push_back(end.overhang > 0 ? end.into_ours : end.into_theirs);
      }
    }
    return true;
  }

  // Once Apply has run: one for each two pieces of the seam's sides that overlap.
  void AddRisers(const Seam& seam, Stitching& result) {
    const std::vector<uint32_t> ours = PiecesOf(seam.ours);
    const std::vector<uint32_t> theirs = PiecesOf(seam.theirs);
    const Vertex& origin = draft_.vertices[ours.front()];
    const Vertex& far = draft_.vertices[ours.back()];
    const auto in_line = [&](uint32_t vertex) {
      return Turn(origin, far, draft_.vertices[vertex]) == 0;
    };
    if (SameInPlan(origin, far) || !std::ranges::all_of(ours, in_line) ||
        !std::ranges::all_of(theirs, in_line)) {
      return result.left_open.push_back(origin);
    }
    const auto along = [&](uint32_t vertex) {
      return PlanDot(draft_.vertices[vertex] - origin, far - origin) / PlanLength(far - origin);
    };
    for (size_t i = 1, j = theirs.size() - 1; i < ours.size() && j > 0;) {
      const double overlap = std::min(along(ours[i]), along(theirs[j - 1])) -
                             std::max(along(ours[i - 1]), along(theirs[j]));
      std::vector<Corner> riser = {{ours[i]}, {ours[i - 1]}};
      for (const uint32_t vertex : {theirs[j], theirs[j - 1]}) {
        if (vertex != ours[i] && vertex != ours[i - 1]) riser.push_back({vertex});
      }
      if (overlap > tolerance_ && riser.size() > 2) result.risers.Add(riser, formats::kOpen);
      if (along(ours[i]) < along(theirs[j - 1])) {
        ++i;
      } else {
        --j;
      }
    }
  }

  void Apply() {
    std::ranges::sort(insertions_);
    for (size_t i = 1; i < insertions_.size(); ++i) {
      const Insertion& before = insertions_[i - 1];
      const Insertion& after = insertions_[i];
      if (before.corner == after.corner && after.along - before.along <= tolerance_)
        Merge(before.vertex, after.vertex);
    }
    draft_.faces = Inserted(draft_.faces, insertions_);
    for (Corner& corner : draft_.faces.corners()) corner.vertex = same_.Find(corner.vertex);
    for (uint32_t vertex = 0; vertex < draft_.vertices.size(); ++vertex) {
      draft_.vertices[vertex].x = draft_.vertices[same_x_.Find(vertex)].x;
      draft_.vertices[vertex].z = draft_.vertices[same_z_.Find(vertex)].z;
    }
  }

 private:
  // Of a seam, where our side reaches `overhang` past theirs.
  struct End {
    double overhang;
    Insertion into_ours;
    Insertion into_theirs;
  };

  bool IsTaken(const Side& side, double low, double high) const {
    const auto next = taken_.upper_bound({side.corner, low + tolerance_ / 2});
    return next != taken_.end() && next->first.first == side.corner &&
           std::min(high, next->first.second) - std::max(low, next->second) > tolerance_;
  }

  std::vector<uint32_t> PiecesOf(const Side& side) {
    std::vector<uint32_t> vertices = {same_.Find(side.from)};
    for (auto next = std::ranges::lower_bound(insertions_, side.corner, {}, &Insertion::corner);
         next != insertions_.end() && next->corner == side.corner; ++next) {
      vertices.push_back(same_.Find(next->vertex));
    }
    vertices.push_back(same_.Find(side.to));
    return vertices;
  }

  // The lowest and the highest of all that would be one vertex with these two.
  std::pair<double, double> HeightsOf(uint32_t a, uint32_t b) {
    const auto [a_low, a_high] = heights_[same_.Find(a)];
    const auto [b_low, b_high] = heights_[same_.Find(b)];
    return {std::min(a_low, b_low), std::max(a_high, b_high)};
  }

  void AlignInPlan(uint32_t a, uint32_t b) {
    same_x_.Join(a, b);
    same_z_.Join(a, b);
  }

  void Merge(uint32_t a, uint32_t b) {
    const std::pair<double, double> heights = HeightsOf(a, b);
    AlignInPlan(a, b);
    same_.Join(a, b);
    heights_[same_.Find(a)] = heights;
  }

  // Tiles round their common border differently. With one value for it, a vertex that is put into
  // an edge lies exactly on it, and the face stays convex.
  void Align(const Seam& seam, double Vertex::* axis, DisjointSets& sets) const {
    const auto is_level = [&](const Side& side) {
      return draft_.vertices[side.from].*axis == draft_.vertices[side.to].*axis;
    };
    if (!is_level(seam.ours) || !is_level(seam.theirs)) return;
    for (const uint32_t vertex : {seam.ours.to, seam.theirs.from, seam.theirs.to})
      sets.Join(seam.ours.from, vertex);
  }

  Draft& draft_;
  double tolerance_;
  double step_;
  std::vector<std::pair<double, double>> heights_;  // Of each set of `same_`.
  DisjointSets same_;
  DisjointSets same_x_;
  DisjointSets same_z_;
  std::map<std::pair<uint32_t, double>, double> taken_;  // A side and a stretch's end: its start.
  std::vector<Insertion> insertions_;
};

}  // namespace

absl::StatusOr<Stitching> Stitch(Draft& draft, const Seams& seams) {
  ASSIGN_OR_RETURN(std::vector<Seam> found, FindSeams(draft, seams));
  Stitching result;
  if (found.empty()) return result;
  std::ranges::sort(found, {}, [](const Seam& seam) {
    return std::tuple(seam.gap, seam.ours.corner, seam.theirs.corner);
  });
  Stitcher stitcher(draft, seams);
  std::vector<Seam> unsewn;
  std::set<std::pair<uint32_t, uint32_t>> seen;  // A seam may be found from both its sides.
  for (const Seam& seam : found) {
    if (!seen.insert(std::minmax(seam.ours.corner, seam.theirs.corner)).second) continue;
    ++result.seams;
    if (!stitcher.Sew(seam)) unsewn.push_back(seam);
  }
  stitcher.Apply();
  for (const Seam& seam : unsewn) stitcher.AddRisers(seam, result);
  return result;
}

}  // namespace pathfinder::meshes
