#include "tests/support/grid_oracle.h"

#include <algorithm>

#include "tests/support/plain_geometry.h"
#include "tests/support/reference_grid.h"
#include "tests/support/verdict.h"

namespace pathfinder::test {
namespace {

// From one waypoint to the next.
struct Leg {
  std::vector<Site> blockers;  // Any of which may be named.
  double cost = 0;
};

Leg OnFoot(const PlainGrid& grid, const ReferenceGrid& map, Site from, Site to, bool step_by_step) {
  if (from.level != to.level) return {{to}};
  if (!step_by_step) return {map.FirstBlockers(from, to)};
  Leg walk;
  while (from != to) {
    const std::optional<Site> next = NextInLine(grid, from, to);
    if (!next) return {{to}};
    walk.cost += map.StepCost(from, *next);
    if (walk.cost == kInfinity) return {{*next}};
    from = *next;
  }
  return walk;
}

// `next` holds each cell's successor, and a last cell is its own.
bool EveryWayEnds(const std::vector<size_t>& next) {
  std::vector<bool> ends(next.size());
  for (size_t first = 0; first < next.size(); ++first) {
    size_t steps = 0;
    for (size_t at = first; !ends[at] && next[at] != at; at = next[at]) {
      if (++steps > next.size()) return false;
    }
    for (size_t at = first; !ends[at]; at = next[at]) ends[at] = true;
  }
  return true;
}

}  // namespace

absl::Status Judge(const PlainGrid& grid, const SightRequest& request, const SightAnswer& answer) {
  const std::vector<Site> points = SitesOf(request.waypoints);
  const ReferenceGrid map(grid, request.traveller, points.front());
  std::vector<Site> blockers;
  if (!map.IsOpen(points.front())) blockers = {points.front()};
  double cost = 0;
  size_t segment = 0;
  while (blockers.empty() && segment + 1 < points.size()) {
    Leg leg = OnFoot(grid, map, points[segment], points[segment + 1], request.step_by_step);
    for (const Link& link : grid.links) {
      const double by_link = map.LinkCost(link, points[segment], points[segment + 1]);
      if (by_link < (leg.blockers.empty() ? leg.cost : kInfinity)) leg = {{}, by_link};
    }
    blockers = leg.blockers;
    if (!blockers.empty()) break;
    cost += leg.cost;
    ++segment;
  }
  REQUIRE(answer.clear == blockers.empty(), segment);
  REQUIRE(IsClose(answer.cost, request.step_by_step ? cost : 0), answer.cost, " for ", cost);
  if (answer.clear) return absl::OkStatus();
  REQUIRE(answer.blocked_segment == segment, segment);
  const Site named = {answer.blocked_cell, answer.blocked_level};
  REQUIRE(std::ranges::count(blockers, named) > 0, NameOf(named), " for ", NameOf(blockers[0]));
  return absl::OkStatus();
}

absl::Status Judge(const PlainGrid& grid, const ReachableRequest& request,
                   const Reachable& answer) {
  const ReferenceGrid map(grid, request.traveller, SiteOf(request.start));
  std::vector<double> unlisted = map.Dijkstra({SiteOf(request.start)});
  REQUIRE(std::ranges::is_sorted(answer.costs), "");
  REQUIRE(answer.levels.size() == (grid.header.levels > 1 ? answer.costs.size() : 0), "");
  for (size_t i = 0; i < answer.costs.size(); ++i) {
    const Site site = {{answer.x[i], answer.y[i]}, answer.levels.empty() ? 0 : answer.levels[i]};
    REQUIRE(map.IsOpen(site), NameOf(site));
    const double truth = std::exchange(unlisted[map.IndexOf(site)], kInfinity);
    REQUIRE(IsClose(answer.costs[i], truth) && truth <= request.max_cost * (1 + 1e-6), truth);
  }
  REQUIRE(!IsAtMost(std::ranges::min(unlisted), request.max_cost), "");
  return absl::OkStatus();
}

absl::Status Judge(const PlainGrid& grid, const FlowFieldRequest& request,
                   const FlowField& answer) {
  const ReferenceGrid map(grid, request.traveller, std::nullopt);
  const std::vector<Site> goals = SitesOf(request.goals);
  const std::vector<double> costs = map.Dijkstra(goals, /*to_seeds=*/true);
  std::vector<double> lengths;
  if (map.PromisesShortestLine()) lengths = map.ShortestLines(goals, /*to_seeds=*/true);
  REQUIRE(answer.directions.size() == costs.size(), "");
  std::vector<size_t> successors(costs.size());
  auto taken = answer.links.begin();
  for (const Site site : map.AllSites()) {
    const size_t here = map.IndexOf(site);
    successors[here] = here;
    const auto direction = static_cast<uint8_t>(answer.directions[here]);
    if (costs[here] == kInfinity || std::ranges::count(goals, site) > 0) {
      REQUIRE(direction == (costs[here] == 0 ? 8 : 255), NameOf(site));
      continue;
    }
    REQUIRE(direction < 8 || direction == 9, NameOf(site));
    Site next;
    double cost = 0;
    double length = 0;
    if (direction == 9) {
      REQUIRE(taken != answer.links.end() && taken->position == here, NameOf(site));
      const auto link = std::ranges::find(grid.links, (taken++)->id, &Link::id);
      REQUIRE(link != grid.links.end(), NameOf(site));
      next = SiteOf(SiteOf(link->start) == site ? link->end : link->start);
      cost = map.LinkCost(*link, site, next);
    } else {
      next = site + kCompass[direction];
      cost = map.StepCost(site, next);
      length = DistanceBetween(grid, site, next);
    }
    REQUIRE(cost != kInfinity && next != site, NameOf(site));
    const size_t there = successors[here] = map.IndexOf(next);
    REQUIRE(IsClose(cost + costs[there], costs[here]), NameOf(site));
    REQUIRE(lengths.empty() || IsClose(length + lengths[there], lengths[here]), NameOf(site));
  }
  REQUIRE(taken == answer.links.end() && EveryWayEnds(successors), "");
  return absl::OkStatus();
}

absl::Status Judge(const PlainGrid& grid, const MatrixRequest& request,
                   const std::vector<double>& answer) {
  REQUIRE(answer.size() == request.sources.size() * request.targets.size(), "");
  size_t entry = 0;
  for (const Site source : SitesOf(request.sources)) {
    const ReferenceGrid map(grid, request.traveller, source);
    const std::vector<double> costs = map.Dijkstra({source});
    for (const Site target : SitesOf(request.targets)) {
      REQUIRE(IsClose(answer[entry], costs[map.IndexOf(target)]), entry);
      ++entry;
    }
  }
  return absl::OkStatus();
}

absl::Status Judge(const PlainGrid& grid, const RandomPlacesRequest& request,
                   const std::vector<Location>& answer) {
  const ReferenceGrid map(grid, request.traveller, SiteOf(request.start));
  REQUIRE(answer.size() == (map.IsOpen(SiteOf(request.start)) ? request.count : 0), "");
  const std::vector<double> costs = map.Dijkstra({SiteOf(request.start)});
  const double max_cost = request.max_cost.value_or(1e300);
  std::vector<bool> drawn(costs.size());
  for (const Site site : SitesOf(answer)) {
    REQUIRE(map.IsOpen(site) && costs[map.IndexOf(site)] <= max_cost * (1 + 1e-6), NameOf(site));
    drawn[map.IndexOf(site)] = true;
  }
  // With thirty draws for each place, chance misses a given one once in 10^13.
  const auto is_in_reach = [&](double cost) { return IsAtMost(cost, max_cost); };
  if (30 * std::ranges::count_if(costs, is_in_reach) > std::ssize(answer)) return absl::OkStatus();
  for (size_t i = 0; i < costs.size(); ++i) REQUIRE(drawn[i] || !is_in_reach(costs[i]), i);
  return absl::OkStatus();
}

}  // namespace pathfinder::test
