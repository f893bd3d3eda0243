#include "server/engine/core/questions/matrix.h"

#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/map.h"

namespace pathfinder {

absl::StatusOr<std::vector<double>> GetCostMatrix(const QueryContext& context,
                                                  const MatrixRequest& request) {
  const auto& [traveller, sources, targets, snap_to_edges] = request;
  RETURN_IF_ERROR(CheckCount("sources", sources.size(), 1, kMaxMatrixEntries));
  RETURN_IF_ERROR(CheckCount("targets", targets.size(), 1, kMaxMatrixEntries));
  RETURN_IF_ERROR(CheckCount("the matrix of sources by targets", sources.size() * targets.size(), 1,
                             kMaxMatrixEntries));
  OptionSet options;
  options.AddIf(snap_to_edges, Option::kSnapToEdges);
  RETURN_IF_ERROR(CheckOptions(context.map, traveller, options));
  return WithinMemory([&] { return context.map.Answer(context, request); });
}

}  // namespace pathfinder
