#include "server/engine/mesh/surface/convex_parts.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "server/engine/mesh/surface/faces.h"

namespace pathfinder::mesh {
namespace {

struct RingPart {
  size_t size() const { return corners.size(); }
  Vec2 operator[](size_t i) const { return ring[corners[i % size()]]; }
  int TurnAt(size_t i) const { return Orient((*this)[i + size() - 1], (*this)[i], (*this)[i + 1]); }

  bool DoublesBackAt(size_t i) const {
    return Dot((*this)[i] - (*this)[i + size() - 1], (*this)[i + 1] - (*this)[i]) <= 0;
  }

  // The corners from `first` to `first + steps`.
  RingPart Stretch(size_t first, size_t steps) const {
    RingPart part = {ring, {}};
    for (size_t i = first; i <= first + steps; ++i) part.corners.push_back(corners[i % size()]);
    return part;
  }

  std::span<const Vec2> ring;
  absl::InlinedVector<uint32_t, 8> corners;
};

// A corner from which the part must be divided, if there is one.
std::optional<size_t> CornerToDivideAt(const RingPart& part) {
  absl::InlinedVector<size_t, 8> straight;
  for (size_t i = 0; i < part.size(); ++i) {
    const int turn = part.TurnAt(i);
    if (turn < 0 || (turn == 0 && part.DoublesBackAt(i))) return i;
    if (turn == 0) straight.push_back(i);
  }
  if (part.size() <= kMaxSides) return std::nullopt;
  return straight.empty() ? 0 : straight[straight.size() / 2];
}

// How many corners on from `from` the best diagonal ends: the one most squarely between its sides.
size_t StepsToOpposite(const RingPart& part, size_t from) {
  const Vec2 corner = part[from];
  const Vec2 in = corner - part[from + part.size() - 1];
  const Vec2 out = part[from + 1] - corner;
  size_t best = 2;
  double best_sine = -1;
  for (size_t steps = 2; steps + 2 <= part.size(); ++steps) {
    const Vec2 diagonal = part[from + steps] - corner;
    const double sine =
        std::min(Cross(in, diagonal) / Length(in), Cross(out, diagonal) / Length(out)) /
        Length(diagonal);
    if (sine > best_sine) {
      best_sine = sine;
      best = steps;
    }
  }
  return best;
}

}  // namespace

void ForEachConvexPart(std::span<const Vec2> ring,
                       absl::FunctionRef<void(std::span<const uint32_t>)> visit) {
  if (ring.size() < 3) return;
  absl::InlinedVector<RingPart, 2> parts(1);
  parts[0].ring = ring;
  parts[0].corners.resize(ring.size());
  std::iota(parts[0].corners.begin(), parts[0].corners.end(), 0);
  while (!parts.empty()) {
    const RingPart part = std::move(parts.back());
    parts.pop_back();
    const std::optional<size_t> from = CornerToDivideAt(part);
    if (!from) {
      visit(part.corners);
    } else if (part.size() > 3) {
      const size_t steps = StepsToOpposite(part, *from);
      parts.push_back(part.Stretch(*from, steps));
      parts.push_back(part.Stretch(*from + steps, part.size() - steps));
    }
  }
}

}  // namespace pathfinder::mesh
