// A cost matrix from a hierarchy. Each source climbs to its root, and then sixteen at a time, in
// vector lanes, sweep down over the targets' ancestors.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_SWEEP_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_SWEEP_H_

#include <span>

#include "server/engine/graph/hierarchy/hierarchy.h"

namespace pathfinder {

// Lowers `costs`, whose rows are `width` long. A source's index is its row, and a target's its
// column.
void SweepMatrix(const Hierarchy& hierarchy, std::span<const Terminal> sources,
                 std::span<const Terminal> targets, size_t width, std::span<double> costs,
                 InterruptibleWork& work);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_SWEEP_H_
