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
  RETURN_IF_ERROR(CheckLevel({"region"}, region.level, field.directions.size() / whole.area()));
  const Box box = whole.Clip(region);
  FlowField cropped = {region, ""};
  cropped.directions.reserve(box.area());
  for (int32_t y = box.top; y < box.bottom; ++y) {
    const uint32_t first = region.level * whole.area() + y * whole.width() + box.left;
    for (auto link = std::ranges::lower_bound(field.links, first, {}, &FlowField::LinkAt::position);
         link != field.links.end() && link->position < first + box.width(); ++link) {
      cropped.links.push_back(
          {static_cast<uint32_t>(cropped.directions.size()) + link->position - first, link->id});
    }
    cropped.directions.append(field.directions, first, box.width());
  }
  return cropped;
}

}  // namespace pathfinder
