// How a route joins the graph's search nodes from a spot, and leaves them for one.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_SEARCH_TERMINALS_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_SEARCH_TERMINALS_H_

#include <cstdint>

#include "server/engine/graph/search/graph_query.h"

namespace pathfinder {

// Each appends terminals that have `index`.
void AppendDepartures(GraphQuery& query, const Spot& spot, uint32_t index, Terminals& terminals);
void AppendArrivals(GraphQuery& query, const Spot& spot, uint32_t index, Terminals& terminals);

// Of a route that stays on one edge and passes no node; infinity if there is none.
double CostWithinEdge(GraphQuery& query, const Spot& start, const Spot& goal);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_SEARCH_TERMINALS_H_
