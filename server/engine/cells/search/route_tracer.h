// Writes a route's turns and links, from its end back to its start.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_ROUTE_TRACER_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_ROUTE_TRACER_H_

#include <algorithm>

#include "server/engine/cells/search/grid_search.h"
#include "server/engine/cells/spaces/neighbours.h"

namespace pathfinder {

// Borrows its arguments.
class RouteTracer {
 public:
  RouteTracer(const Neighbours& space, GridRoute& route)
      : space_(space), route_(route), turns_(&route.turns) {}

  // To the end, and then to each node's parent in the last search over `space`.
  void BackTo(Node node) {
    if (const auto link = later_ == kNoNode ? std::nullopt : space_.LinkBetween(node, later_)) {
      Stretch& stretch = route_.before_links.emplace_back();
      stretch.link_id = *link;
      turns_ = &stretch.turns;
    }
    WalkBackTo(CellOf(node));
  }

  // The same on foot, to a cell that the search need not have seen.
  void WalkBackTo(Cell cell) {
    ExtendRoute(*turns_, cell);
    later_ = NodeAt(cell);
  }

  void Finish() {
    std::ranges::reverse(route_.turns);
    std::ranges::reverse(route_.before_links);
    for (Stretch& stretch : route_.before_links) std::ranges::reverse(stretch.turns);
  }

 private:
  const Neighbours& space_;
  GridRoute& route_;
  Turns* turns_;
  Node later_ = kNoNode;
};

// Fills in the way that the last AStar over `space` took to the route's end.
inline void TraceRoute(const Neighbours& space, const Scratch& scratch, GridRoute& route) {
  RouteTracer tracer(space, route);
  TraceBack(space, scratch, NodeAt(route.end->cell), [&](Node node) { tracer.BackTo(node); });
  tracer.Finish();
}

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_ROUTE_TRACER_H_
