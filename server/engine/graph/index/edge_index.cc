#include "server/engine/graph/index/edge_index.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "absl/container/inlined_vector.h"

namespace pathfinder {
namespace {

// A spot nearer to an end than this share of its edge is that end.
constexpr double kLeastShare = 1e-9;

Vector3 Minus(const Vector3& a, const Vector3& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

double Dot(const Vector3& a, const Vector3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Vector3 Cross(const Vector3& a, const Vector3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

// How far along the line from `a` to `b` lies what is nearest to `point`, or on a globe lies under
// that. Outside 0 to 1, or NaN, if an end is nearest.
double ShareOfLine(const Vector3& point, const Vector3& a, const Vector3& b, bool on_globe) {
  const Vector3 along = Minus(b, a);
  if (!on_globe) return Dot(Minus(point, a), along) / Dot(along, along);
  const Vector3 pole = Cross(a, along);
  return Dot(Cross(a, Minus(point, a)), pole) / std::max(0.0, Dot(Cross(point, along), pole));
}

// The angle at the globe's centre.
double AngleBetween(const Vector3& a, const Vector3& b) {
  const Vector3 pole = Cross(a, Minus(b, a));
  return std::atan2(std::sqrt(Dot(pole, pole)), Dot(a, b));
}

// No less than how far a great circle rises above the line between its ends.
double Bulge(const Vector3& a, const Vector3& b) {
  const Vector3 along = Minus(b, a);
  return Dot(along, along) / (4 * kEarthRadiusMetres);
}

}  // namespace

void EdgeIndex::Bounds::Include(const Vector3& point, double margin) {
  for (size_t axis = 0; axis < point.size(); ++axis) {
    low[axis] = std::min(low[axis], point[axis] - margin);
    high[axis] = std::max(high[axis], point[axis] + margin);
  }
}

double EdgeIndex::Bounds::DistanceTo(const Vector3& point) const {
  Vector3 gap;
  for (size_t axis = 0; axis < point.size(); ++axis) {
    gap[axis] = std::max({low[axis] - point[axis], point[axis] - high[axis], 0.0});
  }
  return std::sqrt(Dot(gap, gap));
}

EdgeIndex::EdgeIndex(const Graph& graph, const PointIndex& positions)
    : geographic_(graph.data().geographic),
      positions_(positions),
      nodes_(graph.node_count()),
      boxes_(2 * std::bit_ceil((nodes_.size() + kNodesPerLeaf - 1) / kNodesPerLeaf)) {
  OrderNodes();
  std::vector<uint32_t> leaf_of(nodes_.size());
  for (uint32_t leaf = 0; leaf < leaves(); ++leaf) {
    for (const NodeId node : NodesOf(leaf)) leaf_of[node] = leaf;
  }
  for (uint32_t edge = 0; edge < graph.edge_count(); ++edge) {
    const NodeId tail = graph.data().tails[edge];
    const Vector3& head = positions[graph.data().heads[edge]];
    const double margin = geographic_ ? Bulge(positions[tail], head) : 0;
    boxes_[leaves() + leaf_of[tail]].Include(positions[tail], margin);
    boxes_[leaves() + leaf_of[tail]].Include(head, margin);
  }
  for (size_t box = boxes_.size() - 1; box > 1; --box) {
    if (boxes_[box].low[0] == kInfinity) continue;
    boxes_[box / 2].Include(boxes_[box].low, 0);
    boxes_[box / 2].Include(boxes_[box].high, 0);
  }
}

std::span<const NodeId> EdgeIndex::NodesOf(size_t leaf) const {
  return {nodes_.data() + nodes_.size() * leaf / leaves(),
          nodes_.data() + nodes_.size() * (leaf + 1) / leaves()};
}

// Halves the nodes of each box across its longest side, which a few of them show well enough.
void EdgeIndex::OrderNodes() {
  struct Placed {
    std::array<float, 3> position;
    NodeId node;
  };
  std::vector<Placed> placed(nodes_.size());
  for (NodeId node = 0; node < placed.size(); ++node) {
    std::ranges::copy(Minus(positions_[node], positions_[0]), placed[node].position.begin());
    placed[node].node = node;
  }
  for (size_t parts = 1; parts < leaves(); parts *= 2) {
    const auto at = [&](size_t half) { return placed.size() * half / (2 * parts); };
    for (size_t half = 0; half < 2 * parts; half += 2) {
      Bounds sample;
      for (size_t i = at(half); i < at(half + 2); i += 1 + placed.size() / parts / 16) {
        sample.Include({placed[i].position[0], placed[i].position[1], placed[i].position[2]}, 0);
      }
      const Vector3 sides = Minus(sample.high, sample.low);
      const size_t axis = std::ranges::max_element(sides) - sides.begin();
      std::nth_element(
          placed.data() + at(half), placed.data() + at(half + 1), placed.data() + at(half + 2),
          [axis](const Placed& a, const Placed& b) { return a.position[axis] < b.position[axis]; });
    }
  }
  std::ranges::transform(placed, nodes_.begin(), &Placed::node);
}

Spot EdgeIndex::Project(const Vector3& point, NodeId a, NodeId b) const {
  Spot spot = {std::min(a, b), std::max(a, b)};
  const Vector3& from = positions_[spot.from];
  const Vector3& to = positions_[spot.to];
  spot.share = ShareOfLine(point, from, to, geographic_);
  if (!(spot.share > kLeastShare && spot.share < 1 - kLeastShare)) {
    const NodeId end = StraightLine(point, from) <= StraightLine(point, to) ? spot.from : spot.to;
    return {end, end, 0, positions_[end]};
  }
  for (size_t axis = 0; axis < point.size(); ++axis) {
    spot.position[axis] = from[axis] + spot.share * (to[axis] - from[axis]);
  }
  if (!geographic_) return spot;
  const double lift = kEarthRadiusMetres / std::sqrt(Dot(spot.position, spot.position));
  for (double& coordinate : spot.position) coordinate *= lift;
  return spot;
}

Spot EdgeIndex::Measured(Spot spot) const {
  if (!geographic_ || spot.is_node()) return spot;
  const Vector3& from = positions_[spot.from];
  spot.share =
      std::min(1.0, AngleBetween(from, spot.position) / AngleBetween(from, positions_[spot.to]));
  return spot;
}

Spot EdgeIndex::NearestBetween(const Vector3& point, NodeId a, NodeId b) const {
  return Measured(Project(point, a, b));
}

std::optional<Spot> EdgeIndex::NearestTo(const Vector3& point, const Arcs& arcs, Filter accept,
                                         InterruptibleWork& work) const {
  std::optional<Spot> nearest;
  std::pair<double, uint32_t> least = {kInfinity, 0};  // Its distance and edge.
  absl::InlinedVector<std::pair<double, size_t>, 32> waiting = {{0, 1}};
  while (!waiting.empty() && work.Spend()) {
    const auto [bound, box] = waiting.back();
    waiting.pop_back();
    // A little generous, so that equals are seen too.
    if (bound == kInfinity || bound > least.first * (1 + 1e-12)) continue;
    if (box < leaves()) {
      const std::pair left(boxes_[2 * box].DistanceTo(point), 2 * box);
      const std::pair right(boxes_[2 * box + 1].DistanceTo(point), 2 * box + 1);
      waiting.push_back(std::max(left, right));
      waiting.push_back(std::min(left, right));
      continue;
    }
    for (const NodeId tail : NodesOf(box - leaves())) {
      work.Spend(std::ssize(arcs.From(tail)));
      for (const Arc& arc : arcs.From(tail)) {
        const Spot spot = Project(point, tail, arcs.NodeOf(arc.to));
        const std::pair rank(StraightLine(point, spot.position), arc.edge);
        if (rank >= least || !accept(arc)) continue;
        least = rank;
        nearest = spot;
      }
    }
  }
  return nearest ? std::optional(Measured(*nearest)) : std::nullopt;
}

}  // namespace pathfinder
