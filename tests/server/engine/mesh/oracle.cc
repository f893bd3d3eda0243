#include "tests/server/engine/mesh/oracle.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

#include "absl/strings/str_cat.h"

namespace pathfinder::test {
namespace {

constexpr double kTouching = 1e-9;
// Obstacles grow by this, which closes the gaps that have no width.
constexpr double kGrowth = 1e-7;

double PlanDistance(Point a, Point b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

double TwiceArea(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

Point Mix(Point a, Point b, double t) {
  return {a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), a.z + t * (b.z - a.z)};
}

double GapToSegment(Point p, Point a, Point b) {
  const double length = PlanDistance(a, b);
  if (length == 0) return PlanDistance(p, a);
  const double t = ((p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y)) / length / length;
  return PlanDistance(p, Mix(a, b, std::clamp(t, 0.0, 1.0)));
}

bool SegmentsTouch(Point a, Point b, Point c, Point d) {
  const auto straddle = [](Point from, Point to, Point one, Point other) {
    return TwiceArea(from, to, one) * TwiceArea(from, to, other) < -1e-24;
  };
  return (straddle(a, b, c, d) && straddle(c, d, a, b)) || GapToSegment(a, c, d) < kTouching ||
         GapToSegment(b, c, d) < kTouching || GapToSegment(c, a, b) < kTouching ||
         GapToSegment(d, a, b) < kTouching;
}

double WindingOf(const std::vector<Point>& ring) {
  double area = 0;
  for (size_t i = 2; i < ring.size(); ++i) area += TwiceArea(ring[0], ring[i - 1], ring[i]);
  return std::abs(area) < 1e-10 ? 0 : area < 0 ? -1 : 1;
}

// Narrows `range`, of shares of a segment, to those within `margin` of a convex ring's sides.
bool Clip(const std::vector<Point>& ring, double margin, Point from, Point to,
          std::array<double, 2>& range) {
  const double winding = WindingOf(ring);
  for (size_t i = 0; i < ring.size(); ++i) {
    const Point a = ring[i];
    const Point b = ring[(i + 1) % ring.size()];
    const double first = winding * TwiceArea(a, b, from) / PlanDistance(a, b) + margin;
    const double last = winding * TwiceArea(a, b, to) / PlanDistance(a, b) + margin;
    if (first < 0 && last < 0) return false;
    if (first < 0) range[0] = std::max(range[0], first / (first - last));
    if (last < 0) range[1] = std::min(range[1], first / (first - last));
  }
  return winding != 0 && range[0] <= range[1];
}

bool Holds(const std::vector<Point>& ring, double margin, Point point) {
  std::array<double, 2> range = {0, 1};
  return Clip(ring, margin, point, point, range);
}

}  // namespace

MeshOracle::MeshOracle(MeshData data, const Movement& movement, Turns turns)
    : data_(std::move(data)), movement_(data_.movement) {
  movement_.terrain.insert(movement_.terrain.end(), movement.terrain.begin(),
                           movement.terrain.end());
  auto next = data_.corners.begin();
  for (const uint32_t count : data_.corner_counts) {
    const std::vector<uint32_t>& corners = polygons_.emplace_back(next, next + count);
    next += count;
    for (size_t i = 0; i < count && CostOf(polygons_.size() - 1) < kInfinity; ++i)
      on_edge_[std::minmax(corners[i], corners[(i + 1) % count])].push_back(polygons_.size() - 1);
  }
  AddPlaces(turns);
  in_sight_.assign(places_.size(), std::vector<bool>(places_.size()));
  for (size_t i = 0; i < places_.size(); ++i) {
    for (size_t j = 0; j < i; ++j) in_sight_[i][j] = in_sight_[j][i] = Sees(places_[i], places_[j]);
  }
}

void MeshOracle::AddPlaces(Turns turns) {
  for (const Link& link : data_.links) {
    for (const Location& end : {link.start, link.end}) {
      Place& place = places_.emplace_back(PlaceAt(std::get<Point>(end)));
      if (place.polygons.empty()) continue;
      const Place first = {place.at, {*place.polygons.begin()}};
      std::erase_if(place.polygons,
                    [&](size_t polygon) { return !Sees(first, {place.at, {polygon}}); });
    }
  }
  // A vertex of a wall is a place for each fan of polygons that meet edge to edge round it.
  std::set<std::pair<uint32_t, size_t>> done;
  for (const auto& [wall, beside] : on_edge_) {
    for (const uint32_t vertex : {wall.first, wall.second}) {
      if ((beside.size() > 1 && turns == Turns::kAtWalls) || done.contains({vertex, beside[0]}))
        continue;
      Place place = {Vertex(vertex), {beside[0]}};
      for (size_t before = 0; before != place.polygons.size();) {
        before = place.polygons.size();
        for (const auto& [edge, sharing] : on_edge_) {
          if ((edge.first == vertex || edge.second == vertex) &&
              std::ranges::find_first_of(sharing, place.polygons) != sharing.end()) {
            place.polygons.insert(sharing.begin(), sharing.end());
          }
        }
      }
      for (const size_t polygon : place.polygons) done.emplace(vertex, polygon);
      places_.push_back(place);
    }
  }
  for (const Obstacle& obstacle : data_.obstacles) {
    const std::vector<Point>& ring = obstacle.outline;
    for (size_t i = 0; i < ring.size(); ++i) {
      const Point corner = ring[i];
      const Point before = ring[(i + ring.size() - 1) % ring.size()];
      const Point after = ring[(i + 1) % ring.size()];
      const Point a = Mix(corner, before, 1 / PlanDistance(corner, before));
      const Point b = Mix(corner, after, 1 / PlanDistance(corner, after));
      Point outside = Mix(corner, Mix(a, b, 0.5), -4 * kGrowth / std::abs(TwiceArea(corner, a, b)));
      for (const double height : std::set(data_.z.begin(), data_.z.end())) {
        outside.z = height;
        if (IsOpen(outside)) places_.push_back(PlaceAt(outside));
      }
    }
  }
}

double MeshOracle::CostOfTerrain(uint32_t terrain) const {
  double cost = terrain == 0 ? 1 : terrain == 1 ? kInfinity : terrain;
  for (const TerrainRule& rule : movement_.terrain) {
    if (rule.terrain == terrain) cost = rule.cost.value_or(kInfinity);
  }
  return cost;
}

double MeshOracle::CostOf(size_t polygon) const {
  return CostOfTerrain(data_.terrain.empty() ? 0 : static_cast<uint8_t>(data_.terrain[polygon]));
}

std::vector<Point> MeshOracle::RingOf(size_t polygon) const {
  std::vector<Point> ring;
  ring.reserve(polygons_[polygon].size());
  for (const uint32_t vertex : polygons_[polygon]) ring.push_back(Vertex(vertex));
  return ring;
}

bool MeshOracle::IsOn(size_t polygon, Point point) const {
  const std::vector<Point> ring = RingOf(polygon);
  const auto [lowest, highest] = std::ranges::minmax(ring, {}, &Point::z);
  if (point.z < lowest.z - 1e-6 || point.z > highest.z + 1e-6) return false;
  for (size_t i = 0; i < ring.size(); ++i) {
    if (GapToSegment(point, ring[i], ring[(i + 1) % ring.size()]) < kTouching) return true;
  }
  return Holds(ring, 0, point);
}

bool MeshOracle::IsObstructed(size_t polygon, Point from, Point to) const {
  const double height = data_.z[polygons_[polygon][0]];
  return std::ranges::any_of(data_.obstacles, [&](const Obstacle& obstacle) {
    std::array<double, 2> range = {0, 1};
    return height >= obstacle.bottom && height <= obstacle.top &&
           Clip(obstacle.outline, kGrowth, from, to, range) &&
           Clip(RingOf(polygon), kTouching, from, to, range);
  });
}

bool MeshOracle::IsAtAnObstaclesRim(Point point) const {
  return std::ranges::any_of(data_.obstacles, [&](const Obstacle& obstacle) {
    return Holds(obstacle.outline, 1e-4, point) && !Holds(obstacle.outline, -1e-4, point);
  });
}

MeshOracle::Place MeshOracle::PlaceAt(Point point) const {
  Place place = {point, {}};
  for (size_t polygon = 0; polygon < polygons_.size(); ++polygon) {
    if (CostOf(polygon) < kInfinity && IsOn(polygon, point) && WindingOf(RingOf(polygon)) != 0 &&
        !IsObstructed(polygon, point, point)) {
      place.polygons.insert(polygon);
    }
  }
  return place;
}

bool MeshOracle::Sees(const Place& from, const Place& to) const {
  std::vector<size_t> crossed(from.polygons.begin(), from.polygons.end());
  bool arrives = false;
  for (size_t next = 0; next < crossed.size(); ++next) {
    if (IsObstructed(crossed[next], from.at, to.at)) return false;
    arrives |= to.polygons.contains(crossed[next]);
    const std::vector<uint32_t>& corners = polygons_[crossed[next]];
    for (size_t i = 0; i < corners.size(); ++i) {
      const Edge edge = std::minmax(corners[i], corners[(i + 1) % corners.size()]);
      if (!SegmentsTouch(from.at, to.at, Vertex(edge.first), Vertex(edge.second))) continue;
      for (const size_t beyond : on_edge_.at(edge)) {
        if (std::ranges::count(crossed, beyond) == 0) crossed.push_back(beyond);
      }
    }
  }
  return arrives;
}

template <typename CostOfWalk>
double MeshOracle::Search(std::vector<Place> places, Point start, Point goal,
                          CostOfWalk cost_of_walk) const {
  places.push_back(PlaceAt(start));
  places.push_back(PlaceAt(goal));
  std::vector<double> costs(places.size(), kInfinity);
  std::vector<bool> done(places.size());
  std::priority_queue<std::pair<double, size_t>> queue;
  const auto reach = [&](size_t place, double cost) {
    if (cost >= costs[place] || places[place].polygons.empty()) return;
    costs[place] = cost;
    queue.emplace(-cost, place);
  };
  reach(places.size() - 2, 0);
  while (!queue.empty() && !done.back()) {
    const size_t here = queue.top().second;
    queue.pop();
    if (done[here]) continue;
    done[here] = true;
    for (size_t next = 0; next < places.size(); ++next) {
      if (!done[next]) reach(next, costs[here] + cost_of_walk(places, here, next));
    }
    if (here >= 2 * data_.links.size()) continue;
    const Link& link = data_.links[here / 2];
    if ((here % 2 == 0 || link.two_way) && CostOfTerrain(link.terrain) < kInfinity)
      reach(here ^ 1, costs[here] + link.cost * CostOfTerrain(link.terrain));
  }
  return costs.back();
}

double MeshOracle::CheapestCost(Point start, Point goal) const {
  return Search(places_, start, goal, [&](const std::vector<Place>& places, size_t a, size_t b) {
    const bool sees =
        std::max(a, b) < places_.size() ? in_sight_[a][b] : Sees(places[a], places[b]);
    return sees ? PlanDistance(places[a].at, places[b].at) * CostOf(*places[a].polygons.begin())
                : kInfinity;
  });
}

double MeshOracle::CheapestWeightedCost(Point start, Point goal, int points_on_edge) const {
  std::vector<Place> places = places_;
  for (const auto& [edge, sharing] : on_edge_) {
    for (int i = 0; i <= points_on_edge && sharing.size() > 1; ++i) {
      // Closer toward the ends, where routes are short.
      const double share = (1 - std::cos(std::acos(-1) * i / points_on_edge)) / 2;
      places.push_back(
          {Mix(Vertex(edge.first), Vertex(edge.second), share), {sharing.begin(), sharing.end()}});
    }
  }
  return Search(places, start, goal, [&](const std::vector<Place>& all, size_t a, size_t b) {
    double rate = kInfinity;
    if (std::abs(all[a].at.x - all[b].at.x) > 2.5 || std::abs(all[a].at.y - all[b].at.y) > 2.5)
      return rate;
    for (const size_t polygon : all[a].polygons) {
      if (all[b].polygons.contains(polygon)) rate = std::min(rate, CostOf(polygon));
    }
    return rate == kInfinity ? rate : rate * PlanDistance(all[a].at, all[b].at);
  });
}

std::string MeshOracle::FaultOf(const Path& path, Point start, Point goal) const {
  const size_t count = path.world_x.size();
  if (count == 0 || path.polygons.size() != count) return "its lists differ in length";
  const auto at = [&](size_t i) {
    return Point{path.world_x[i], path.world_y[i], path.world_z[i]};
  };
  if (PlanDistance(at(0), start) > 1e-6 || PlanDistance(at(count - 1), goal) > 1e-6)
    return "it has other ends";
  double cost = 0;
  size_t links = 0;
  for (size_t i = 0; i + 1 < count; ++i) {
    if (links < path.link_steps.size() && path.link_steps[links] == i) {
      const Link& link = *std::ranges::find(data_.links, path.link_ids[links++], &Link::id);
      const auto joins = [&](size_t from, size_t to) {
        return PlanDistance(at(from), std::get<Point>(link.start)) < 1e-6 &&
               PlanDistance(at(to), std::get<Point>(link.end)) < 1e-6;
      };
      if (!joins(i, i + 1) && !(link.two_way && joins(i + 1, i)))
        return absl::StrCat("step ", i, " is not its link");
      cost += link.cost * CostOfTerrain(link.terrain);
      continue;
    }
    const std::vector<Point> ring = RingOf(path.polygons[i]);
    if (!Holds(ring, 2e-6, at(i)) || !Holds(ring, 2e-6, at(i + 1)))
      return absl::StrCat("step ", i, " leaves its polygon");
    if (std::abs(at(i).z - ring[0].z) > 2.5) return absl::StrCat("place ", i, " is off its floor");
    for (const Obstacle& obstacle : data_.obstacles) {
      std::array<double, 2> range = {0, 1};
      if (at(i).z >= obstacle.bottom && at(i).z <= obstacle.top &&
          Clip(obstacle.outline, -1e-6, at(i), at(i + 1), range)) {
        return absl::StrCat("step ", i, " enters obstacle ", obstacle.id);
      }
    }
    cost += PlanDistance(at(i), at(i + 1)) * CostOf(path.polygons[i]);
  }
  if (std::abs(cost - path.cost) <= 1e-5 * (1 + path.cost)) return "";
  return absl::StrCat("it costs ", cost, ", not ", path.cost);
}

}  // namespace pathfinder::test
