// The part of grid_oracle.h that judges paths.

#include <algorithm>
#include <tuple>

#include "server/base/status_macros.h"
#include "tests/support/grid_oracle.h"
#include "tests/support/plain_geometry.h"
#include "tests/support/reference_grid.h"
#include "tests/support/verdict.h"

namespace pathfinder::test {
namespace {

// The link that starts at a place of the path.
std::optional<uint32_t> LinkFrom(const Path& path, size_t place) {
  const auto step = std::ranges::find(path.link_steps, place);
  if (step == path.link_steps.end()) return std::nullopt;
  return path.link_ids.at(step - path.link_steps.begin());
}

class PathJudge {
 public:
  PathJudge(const PlainGrid& grid, const PathRequest& request)
      : grid_(grid),
        request_(request),
        cell_size_(grid.header.frame.scale()),
        fleeing_(request.flee_radius != 0),
        map_(grid, request.traveller, SiteOf(request.start)),
        sites_(map_.AllSites()),
        start_(Snapped(SiteOf(request.start), /*within_reach=*/false)),
        goals_(SitesOf(request.goals)),
        costs_(map_.Dijkstra({start_})),
        max_cost_(request.max_cost.value_or(kInfinity)) {
    if (request.goal_sight) {
      Traveller eye = {request.sight, {}};
      eye.movement.agent = AgentSize{1};
      sight_.emplace(grid, eye, std::nullopt);
    }
    if (fleeing_) return;
    for (Site& goal : goals_) goal = Snapped(goal, request.snap_reachable);
  }

  absl::Status Judge(const PathAnswer& answer) const {
    if (!map_.IsOpen(start_)) {
      REQUIRE(answer.outcome == Outcome::kStartBlocked && !answer.path, "");
      return absl::OkStatus();
    }
    const std::vector<End> ends = StartIfAmong(EndsThatWillDo());
    const double least = ends.empty() ? kInfinity : std::ranges::min(ends, {}, &End::cost).cost;
    REQUIRE((answer.outcome == Outcome::kGoalBlocked) == (ends.empty() && !fleeing_), "");
    REQUIRE(answer.outcome != Outcome::kStartBlocked, "");
    REQUIRE(answer.outcome != Outcome::kNoPath || least == kInfinity, least);
    REQUIRE(request_.max_expansions == 0 || answer.expanded <= request_.max_expansions, "");
    const bool spent = request_.max_expansions > 0 && answer.expanded == request_.max_expansions;
    if (answer.outcome == Outcome::kFound) {
      REQUIRE(least != kInfinity && least <= max_cost_ * (1 + 1e-6), least);
      return JudgeEnd(answer, ends, !spent);
    }
    REQUIRE(answer.outcome != Outcome::kLimitReached || spent || request_.max_cost, "");
    REQUIRE(spent || least == kInfinity || !IsAtMost(least, max_cost_), least);
    REQUIRE(answer.path.has_value() == request_.allow_partial, "");
    if (!answer.path) return absl::OkStatus();
    if (!spent) return JudgeEnd(answer, BestPartialEnds(), true);
    if (request_.form == PathForm::kCostOnly) return absl::OkStatus();
    REQUIRE(Shortfall(SitesOf(*answer.path).back()) <= Shortfall(start_), "");
    return JudgeLine(*answer.path);
  }

 private:
  struct End {
    auto rank() const { return std::tuple(goal_index, site.level, site.cell.y, site.cell.x); }

    Site site;
    uint32_t goal_index;
    double cost;
  };

  double WorldDistance(Site a, Site b) const { return DistanceBetween(grid_, a, b) * cell_size_; }

  Site Snapped(Site site, bool within_reach) const {
    const auto will_do = [&](Site at) {
      return within_reach ? costs_[map_.IndexOf(at)] != kInfinity : map_.IsOpen(at);
    };
    if (will_do(site) || !request_.snap_radius) return site;
    std::optional<Site> best;
    for (const Site other : sites_) {
      if (!will_do(other) || WorldDistance(site, other) > *request_.snap_radius + 1e-9) continue;
      if (!best || WorldDistance(site, other) < WorldDistance(site, *best)) best = other;
    }
    return best.value_or(site);
  }

  std::pair<double, uint32_t> Nearest(Site site) const {
    std::pair<double, uint32_t> best = {WorldDistance(site, goals_[0]), 0};
    for (uint32_t i = 1; i < goals_.size(); ++i) {
      best = std::min(best, {WorldDistance(site, goals_[i]), i});
    }
    return best;
  }

  // Less is a better end for a partial path.
  double Shortfall(Site site) const { return (fleeing_ ? -1 : 1) * Nearest(site).first; }

  bool Serves(Site site, Site goal) const {
    const double distance = WorldDistance(site, goal);
    return distance <= request_.goal_radius + 1e-9 && distance >= request_.goal_min_radius - 1e-9 &&
           (!sight_ || site == goal ||
            sight_->FirstBlockers(site, goal, /*last_cell_aside=*/true).empty());
  }

  std::vector<End> EndsThatWillDo() const {
    std::vector<End> ends;
    for (const Site site : sites_) {
      if (!map_.IsOpen(site)) continue;
      const double cost = costs_[map_.IndexOf(site)];
      if (fleeing_) {
        if (Nearest(site).first >= request_.flee_radius - 1e-9) ends.push_back({site, 0, cost});
        continue;
      }
      const auto goal = std::ranges::find_if(goals_, [&](Site one) { return Serves(site, one); });
      if (goal == goals_.end()) continue;
      ends.push_back({site, static_cast<uint32_t>(goal - goals_.begin()), cost});
    }
    return ends;
  }

  std::vector<End> BestPartialEnds() const {
    std::vector<End> ends;
    double least = Shortfall(start_);
    for (const Site site : sites_) {
      const double cost = costs_[map_.IndexOf(site)];
      if (cost == kInfinity || !IsAtMost(cost, max_cost_) || Shortfall(site) > least) continue;
      if (Shortfall(site) < least) ends.clear();
      least = Shortfall(site);
      ends.push_back({site, fleeing_ ? 0 : Nearest(site).second, cost});
    }
    return StartIfAmong(ends);
  }

  // No free link tempts an agent that is as well off where it is.
  std::vector<End> StartIfAmong(const std::vector<End>& ends) const {
    const auto start = std::ranges::find(ends, start_, &End::site);
    return start == ends.end() ? ends : std::vector{*start};
  }

  absl::Status JudgeEnd(const PathAnswer& answer, std::vector<End> ends, bool ties_settled) const {
    REQUIRE(answer.path.has_value(), "");
    const double least = std::ranges::min(ends, {}, &End::cost).cost;
    REQUIRE(IsClose(answer.path->cost, least), answer.path->cost, " for ", least);
    const bool exact = map_.HasExactTies();
    ties_settled &= exact;
    std::erase_if(ends, [&](const End& end) {
      return !(exact ? IsAtMost(end.cost, least) : IsClose(end.cost, least));
    });
    const End winner = std::ranges::min(ends, {}, &End::rank);
    REQUIRE(!ties_settled || answer.goal_index == winner.goal_index, answer.goal_index);
    if (request_.form == PathForm::kCostOnly) {
      REQUIRE(answer.path->x.empty() && answer.path->levels.empty(), "");
      REQUIRE(answer.path->link_ids.empty() && answer.path->link_steps.empty(), "");
      return absl::OkStatus();
    }
    const Site last = SitesOf(*answer.path).back();
    const auto end = std::ranges::find(ends, last, &End::site);
    REQUIRE(end != ends.end() && end->goal_index == answer.goal_index, NameOf(last), " for ",
            NameOf(winner.site));
    REQUIRE(!ties_settled || last == winner.site, NameOf(last), " for ", NameOf(winner.site));
    return JudgeLine(*answer.path);
  }

  absl::Status JudgeLine(const Path& path) const {
    REQUIRE(path.levels.size() == (grid_.header.levels > 1 ? path.x.size() : 0), "");
    REQUIRE(path.link_ids.size() == path.link_steps.size(), "");
    REQUIRE(
        std::ranges::adjacent_find(path.link_steps, std::greater_equal()) == path.link_steps.end(),
        "");
    REQUIRE(path.link_steps.empty() || path.link_steps.back() + 1 < path.x.size(), "");
    const std::vector<Site> points = SitesOf(path);
    REQUIRE(points.front() == start_ && map_.IsOpen(points.back()), "");
    REQUIRE(IsClose(path.cost, costs_[map_.IndexOf(points.back())]), path.cost);
    double cost = 0;
    double length = 0;
    for (size_t i = 1; i < points.size(); ++i) {
      if (const std::optional<uint32_t> link = LinkFrom(path, i - 1)) {
        cost += map_.LinkCost(*link, points[i - 1], points[i]);
        REQUIRE(cost != kInfinity, i);
        continue;
      }
      REQUIRE(points[i - 1] != points[i] && map_.IsSegmentClear(points[i - 1], points[i]), i);
      length += WorldDistance(points[i - 1], points[i]);
      if (request_.form == PathForm::kSmooth) continue;
      if (request_.form == PathForm::kCells) {
        REQUIRE(AreNeighbours(grid_, points[i - 1], points[i]), i);
      } else if (i > 1 && !LinkFrom(path, i - 2)) {
        REQUIRE(NextInLine(grid_, points[i - 2], points[i - 1]) !=
                    NextInLine(grid_, points[i - 2], points[i]),
                i);
      }
      for (Site at = points[i - 1]; at != points[i];) {
        const std::optional<Site> next = NextInLine(grid_, at, points[i]);
        REQUIRE(next.has_value(), i);
        cost += map_.StepCost(at, *next);
        at = *next;
      }
    }
    REQUIRE(IsClose(path.length, length), path.length, " for ", length);
    if (request_.form == PathForm::kSmooth) return absl::OkStatus();
    REQUIRE(IsClose(path.cost, cost), cost);
    if (request_.algorithm == Algorithm::kAuto && request_.max_expansions == 0 &&
        map_.PromisesShortestLine()) {
      const double shortest = map_.ShortestLines({start_})[map_.IndexOf(points.back())];
      REQUIRE(IsClose(length, shortest * cell_size_), length, " for ", shortest * cell_size_);
    }
    return absl::OkStatus();
  }

  const PlainGrid& grid_;
  const PathRequest& request_;
  const double cell_size_;
  const bool fleeing_;
  const ReferenceGrid map_;
  std::optional<ReferenceGrid> sight_;
  const std::vector<Site> sites_;
  const Site start_;
  std::vector<Site> goals_;
  const std::vector<double> costs_;
  const double max_cost_;
};

}  // namespace

std::vector<Cell> CellsOf(const Path& path) {
  std::vector<Cell> cells(path.x.size());
  for (size_t i = 0; i < cells.size(); ++i) cells[i] = {path.x[i], path.y.at(i)};
  return cells;
}

std::vector<Site> SitesOf(const Path& path) {
  std::vector<Site> sites(path.x.size());
  for (size_t i = 0; i < sites.size(); ++i) {
    sites[i] = {{path.x[i], path.y.at(i)}, path.levels.empty() ? 0 : path.levels.at(i)};
  }
  return sites;
}

absl::Status Judge(const PlainGrid& grid, const PathRequest& request, const PathAnswer& answer) {
  REQUIRE(!answer.path || request.form == PathForm::kCostOnly || !answer.path->x.empty(), "");
  return PathJudge(grid, request).Judge(answer);
}

absl::Status JudgeSmoothing(const PlainGrid& grid, const PathRequest& request, const Path& turns,
                            const Path& smooth) {
  const ReferenceGrid map(grid, request.traveller, SiteOf(request.start));
  const std::vector<Site> before = SitesOf(turns);
  const std::vector<Site> after = SitesOf(smooth);
  size_t kept = 0;
  double replaced = 0;
  for (size_t i = 1; i < before.size(); ++i) {
    REQUIRE(kept + 1 < after.size(), i);
    if (const std::optional<uint32_t> link = LinkFrom(turns, i - 1)) {
      REQUIRE(LinkFrom(smooth, kept) == link && after[kept] == before[i - 1], i);
      ++kept;
      continue;
    }
    replaced += map.PriceOfSegment(before[i - 1], before[i]);
    if (before[i] != after[kept + 1]) continue;
    REQUIRE(map.PriceOfSegment(after[kept], after[kept + 1]) <= replaced * (1 + 1e-6), i);
    replaced = 0;
    ++kept;
  }
  REQUIRE(kept + 1 == after.size(), kept);
  return absl::OkStatus();
}

}  // namespace pathfinder::test
