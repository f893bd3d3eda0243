#include "tests/support/random_worlds.h"

#include <algorithm>

#include "tests/support/plain_geometry.h"
#include "tests/support/random_requests.h"

namespace pathfinder::test {
namespace {

// Only links have it.
constexpr uint32_t kDoorTerrain = 7;

uint32_t RandomLevel(std::mt19937& random, const PlainGrid& grid) {
  return random() % grid.header.levels;
}

Site RandomSite(std::mt19937& random, const PlainGrid& grid) {
  if (!grid.links.empty() && OneIn(random, 6)) {
    const Link& link = grid.links[random() % grid.links.size()];
    return SiteOf(OneIn(random, 2) ? link.start : link.end);
  }
  const Site site = {RandomCell(random, grid), RandomLevel(random, grid)};
  return grid.At(site.cell, site.level) == 1 ? Site(RandomCell(random, grid), site.level) : site;
}

Site SiteNear(std::mt19937& random, const PlainGrid& grid, Site site, int reach) {
  return {CellNear(random, grid, site.cell, reach), site.level};
}

Link RandomLink(std::mt19937& random, const PlainGrid& grid, uint32_t id) {
  const Site start = RandomSite(random, grid);
  const Site end = OneIn(random, 5) ? SiteNear(random, grid, start, 2) : RandomSite(random, grid);
  Link link = {id, start.location(), end.location()};
  if (!grid.links.empty() && OneIn(random, 8)) link = grid.links[random() % grid.links.size()];
  link.id = id;
  link.cost = AnyOf(random, {0.0, 0.0, 1.0, 1.0, 2.0, 2.5, 7.0, 30.0});
  if (OneIn(random, 60)) link.cost = AnyOf(random, {0.001, 1.0 / 3, 1e12});
  link.terrain = OneIn(random, 4) ? AnyOf(random, {1U, 2U, kDoorTerrain}) : 0;
  link.two_way = OneIn(random, 2);
  return link;
}

Movement RandomWorldMovement(std::mt19937& random, const PlainGrid& grid) {
  Movement movement = OneIn(random, 3) ? Movement() : RandomMovement(random);
  if (OneIn(random, 5)) {
    movement.straight_cost = AnyOf(random, {1.0, 1.0, 0.5, 2.0});
    movement.diagonal_cost = *movement.straight_cost * Between(random, 1, 2);
    if (OneIn(random, 3)) movement.diagonal_cost.reset();
  }
  if (OneIn(random, 8) && std::ranges::count(movement.terrain, 1U, &TerrainRule::terrain) == 0) {
    movement.terrain.push_back({1, AnyOf(random, {1.0, 3.0})});
  }
  if (OneIn(random, 3)) {
    movement.terrain.push_back({kDoorTerrain, AnyOf(random, {0.5, 1.0, 1.0, 20.0, 1e6})});
    if (OneIn(random, 2)) movement.terrain.back().cost.reset();
  }
  if (grid.hexagons) {
    movement.diagonals.reset();
    movement.diagonal_cost.reset();
    movement.agent = {};
  }
  return movement;
}

void BarSomeSteps(std::mt19937& random, PlainGrid& grid) {
  const int area = static_cast<int>(grid.cells.size());
  for (int count = Between(random, 1, 1 + area / AnyOf(random, {1, 10, 100})); count > 0; --count) {
    grid.Bar(RandomSite(random, grid), Between(random, 0, 7));
  }
  for (int ledges = Between(random, 0, 2); ledges > 0; --ledges) {
    const Site first = RandomSite(random, grid);
    for (int x = OneIn(random, 2) ? 0 : first.cell.x; x < grid.width(); ++x) {
      for (const int up : {5, 6, 7}) grid.Bar({{x, first.cell.y}, first.level}, up);
    }
  }
}

}  // namespace

PlainGrid RandomWorld(std::mt19937& random, int max_side, uint32_t levels) {
  const bool weighted = OneIn(random, 3);
  PlainGrid grid = RandomGrid(random, max_side, weighted, levels);
  if (OneIn(random, 3)) grid.hexagons = static_cast<Stagger>(Between(random, 0, 3));
  if (OneIn(random, 8)) grid.header.frame.cell_size = AnyOf(random, {0.5, 2.0});
  if (OneIn(random, 3)) grid.header.movement = RandomWorldMovement(random, grid);
  if (OneIn(random, 3)) BarSomeSteps(random, grid);
  const bool all_alike = OneIn(random, 3);
  const int links = OneIn(random, 4) ? 0 : Between(random, 1, 4 * grid.header.levels);
  for (int i = links; i > 0; --i) {
    grid.links.push_back(RandomLink(random, grid, 3 * (i - 1)));
    if (!all_alike) continue;
    grid.links.back().two_way = true;
    grid.links.back().terrain = 0;
  }
  return grid;
}

Edit RandomWorldEdit(std::mt19937& random, const PlainGrid& grid) {
  if (!grid.links.empty() && OneIn(random, 2)) {
    Link link = grid.links[random() % grid.links.size()];
    const Link other = RandomLink(random, grid, link.id);
    switch (Between(random, 0, 4)) {
      case 0:
        return {{}, LinkRemoval{link.id}};
      case 1:
        link.cost = other.cost;
        break;
      case 2:
        link.two_way = !link.two_way;
        break;
      case 3:
        link.terrain = other.terrain;
        break;
      default:
        link = other;
    }
    return {{}, link};
  }
  if (OneIn(random, 6)) return {{}, RandomLink(random, grid, Between(random, 0, 20))};
  Edit edit = RandomEdit(random, grid, OneIn(random, 3) ? 5 : 1);
  edit.region.level = RandomLevel(random, grid);
  if (OneIn(random, 3)) {
    const auto bits = static_cast<char>(OneIn(random, 3) ? 0 : random());
    edit.content = BarredSteps{std::string(edit.region.width * edit.region.height, bits)};
  }
  return edit;
}

std::vector<Location> RandomWorldLocations(std::mt19937& random, const PlainGrid& grid, int count) {
  std::vector<Location> locations(count);
  for (Location& location : locations) location = RandomSite(random, grid).location();
  return locations;
}

Traveller RandomWorldTraveller(std::mt19937& random, const PlainGrid& grid, Site near) {
  const auto rectangle = [&] {
    const Site corner =
        OneIn(random, 4) ? SiteNear(random, grid, near, 3) : RandomSite(random, grid);
    const int side = AnyOf(random, {2, 2, 6, 20});
    return Rect{corner.cell.x - 1, corner.cell.y - 1,
                static_cast<uint32_t>(Between(random, 1, side)),
                static_cast<uint32_t>(Between(random, 1, side)), corner.level};
  };
  Traveller traveller;
  if (OneIn(random, 2)) traveller.movement = RandomWorldMovement(random, grid);
  for (int count = OneIn(random, 4) ? Between(random, 1, 5) : 0; count > 0; --count) {
    traveller.avoid.push_back(rectangle());
  }
  for (int count = OneIn(random, 3) ? Between(random, 1, 6) : 0; count > 0; --count) {
    traveller.penalties.push_back({rectangle(), AnyOf(random, {0.0, 0.25, 1.0, 1.0, 3.0, 50.0})});
    if (OneIn(random, 60)) traveller.penalties.back().cost = AnyOf(random, {1e-5, 1.0 / 3, 1e12});
  }
  return traveller;
}

PathRequest RandomWorldPathRequest(std::mt19937& random, const PlainGrid& grid) {
  PathRequest request = RandomPathRequest(random, grid);
  const Site start = RandomSite(random, grid);
  request.start = start.location();
  request.traveller = RandomWorldTraveller(random, grid, start);
  request.goals = RandomWorldLocations(random, grid, static_cast<int>(request.goals.size()));
  if (OneIn(random, 5)) request.goals.back() = SiteNear(random, grid, start, 6).location();
  request.explain = OneIn(random, 10);
  if (OneIn(random, 7)) {
    request.goals.front() = SiteNear(random, grid, start, 2).location();
    request.goal_radius = 0;
    request.flee_radius = AnyOf(random, {0.5, 2.0, 3.0, 6.5, 12.0, 100.0});
    return request;
  }
  request.snap_reachable = request.snap_radius && OneIn(random, 2);
  if (OneIn(random, 6)) {
    request.goal_sight = true;
    request.goal_radius = AnyOf(random, {0.0, 1.0, 2.0, 4.0, 7.5});
    if (OneIn(random, 2)) request.sight = RandomWorldMovement(random, grid);
    request.sight.agent = {};
  }
  if (OneIn(random, 3))
    request.goal_min_radius = request.goal_radius * AnyOf(random, {0.2, 0.5, 1.0});
  return request;
}

SightRequest RandomWorldSightRequest(std::mt19937& random, const PlainGrid& grid) {
  Site site = RandomSite(random, grid);
  SightRequest request = {
      RandomWorldTraveller(random, grid, site), {site.location()}, OneIn(random, 2)};
  for (int count = Between(random, 0, 4); count > 0; --count) {
    const auto link = std::ranges::find_if(grid.links, [&](const Link& one) {
      return (SiteOf(one.start) == site || SiteOf(one.end) == site) && !OneIn(random, 3);
    });
    if (link != grid.links.end()) {
      site = SiteOf(SiteOf(link->start) == site ? link->end : link->start);
    } else if (OneIn(random, 10)) {
      site = RandomSite(random, grid);
    } else {
      const Site from = site;
      const int reach = AnyOf(random, {1, 3, 12});
      for (int tries = request.step_by_step ? 4 : 1; tries > 0; --tries) {
        site = SiteNear(random, grid, from, reach);
        if (NextInLine(grid, from, site)) break;
      }
    }
    request.waypoints.push_back(site.location());
  }
  return request;
}

}  // namespace pathfinder::test
