// A cost matrix from a hierarchy. Each source climbs to its root, and then sixteen at a time, in
// vector lanes, sweep down over the targets' ancestors.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_SWEEP_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_SWEEP_H_

#include <span>
#include <vector>

#include "server/engine/graph/hierarchy/hierarchy.h"

namespace pathfinder {

// A row for each source; infinity where there is no route.
std::vector<double> SweepMatrix(const Hierarchy& hierarchy, std::span<const NodeId> sources,
                                std::span<const NodeId> targets, InterruptibleWork& work);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_SWEEP_H_
