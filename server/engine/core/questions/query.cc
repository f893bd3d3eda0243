#include "server/engine/core/questions/query.h"

#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/map.h"

namespace pathfinder {

absl::Status CheckOptions(const Map& map, const Traveller& traveller, OptionSet others) {
  const auto& [movement, avoid, penalties, avoid_edges] = traveller;
  others.AddIf(!avoid.empty(), Option::kAvoid);
  others.AddIf(!penalties.empty(), Option::kPenalties);
  others.AddIf(!avoid_edges.empty(), Option::kAvoidEdges);
  RETURN_IF_ERROR((others + OptionsOf(movement)).CheckSupportedBy(map.kind()));
  RETURN_IF_ERROR(CheckCount("avoid", avoid.size(), 0, kMaxListLength));
  RETURN_IF_ERROR(CheckCount("avoid_edges", avoid_edges.size(), 0, kMaxListLength));
  RETURN_IF_ERROR(CheckCount("penalties", penalties.size(), 0, kMaxListLength));
  for (size_t i = 0; i < penalties.size(); ++i) {
    if (CheckRange("", penalties[i].cost, 0, kMaxEdgeCost).ok()) continue;
    return CheckRange(FieldName{"penalties", i, ".cost"}.ToString(), penalties[i].cost, 0,
                      kMaxEdgeCost);
  }
  return absl::OkStatus();
}

}  // namespace pathfinder
