// Pairs rows with columns at the least summed cost.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_ASSIGNMENT_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_ASSIGNMENT_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "server/engine/core/search/interruptible_work.h"

namespace pathfinder {

inline constexpr uint32_t kUnassigned = ~uint32_t{0};

// The column for each row of `costs`, or kUnassigned. Makes as many pairs of finite cost as can be
// made. No cost is negative. Overwrites the infinite ones.
std::vector<uint32_t> Assign(std::span<double> costs, size_t columns, InterruptibleWork& work);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_ASSIGNMENT_H_
