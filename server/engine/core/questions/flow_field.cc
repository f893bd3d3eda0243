#include "server/engine/core/questions/flow_field.h"

#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/map.h"

namespace pathfinder {

absl::StatusOr<FlowField> GetFlowField(const QueryContext& context,
                                       const FlowFieldRequest& request) {
  const auto& [traveller, goals, region] = request;
  RETURN_IF_ERROR(CheckOptions(context.map, traveller));
  RETURN_IF_ERROR(CheckCount("goals", goals.size(), 1, kMaxListLength));
  return WithinMemory([&] { return context.map.Answer(context, request); });
}

absl::StatusOr<FlowField> Crop(const FlowField& field, const Rect& region) {
  const Box whole = Box{0, 0, kMaxGridSide, kMaxGridSide}.Clip(field.region);
  RETURN_IF_ERROR(CheckInside("region", region, whole));
  const Box box = whole.Clip(region);
  FlowField cropped = {region, ""};
  cropped.directions.reserve(box.area());
  for (int32_t y = box.top; y < box.bottom; ++y) {
    cropped.directions.append(field.directions,
                              (y - whole.top) * whole.width() + box.left - whole.left, box.width());
  }
  return cropped;
}

}  // namespace pathfinder
