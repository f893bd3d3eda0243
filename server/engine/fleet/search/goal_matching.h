// Shares out the goals, when any agent may take any.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_GOAL_MATCHING_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_GOAL_MATCHING_H_

#include <cstdint>
#include <span>

#include "server/engine/fleet/ground/step_graph.h"

namespace pathfinder::fleet {

struct GoalMatching {
  Table<Tick> to_nearest;    // Each agent's steps to a goal, or kNever.
  Table<uint32_t> goal_of;   // Empty if the agents cannot each reach a goal of their own.
  bool is_shortest = false;  // Whether no other matching has fewer steps in all.
};

// `exactly` takes a flood for each agent, and time that grows with the cube of their number.
GoalMatching MatchGoals(StepGraph& graph, std::span<const Place> starts,
                        std::span<const Place> goals, bool exactly);

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_GOAL_MATCHING_H_
