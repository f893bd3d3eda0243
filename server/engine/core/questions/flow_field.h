// The first step of a cheapest path to any goal, from every cell.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_FLOW_FIELD_H_
#define PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_FLOW_FIELD_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/engine/core/questions/query.h"

namespace pathfinder {

inline constexpr uint8_t kFlowAtGoal = 8;
inline constexpr uint8_t kFlowByLink = 9;
inline constexpr uint8_t kFlowNoPath = 255;

struct FlowFieldRequest {
  Traveller traveller;
  std::vector<Location> goals;
  std::optional<Rect> region = std::nullopt;  // Only checked, before the search: see Crop.
};

struct FlowField {
  struct LinkAt {
    uint32_t position;  // In `directions`.
    uint32_t id;
  };

  Rect region;
  std::string directions;       // A byte a cell, row by row; in a whole field, level after level.
  std::vector<LinkAt> links{};  // In order of position.
};

// Covers the whole map, so that one field can be cached and cropped for many callers.
absl::StatusOr<FlowField> GetFlowField(const QueryContext& context,
                                       const FlowFieldRequest& request);

// INVALID_ARGUMENT unless `region` has cells and lies inside `field`, which is whole.
absl::StatusOr<FlowField> Crop(const FlowField& field, const Rect& region);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_FLOW_FIELD_H_
