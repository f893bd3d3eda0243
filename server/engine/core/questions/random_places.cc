#include "server/engine/core/questions/random_places.h"

#include <random>

#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/map.h"

namespace pathfinder {

absl::StatusOr<std::vector<Location>> GetRandomPlaces(const QueryContext& context,
                                                      const RandomPlacesRequest& request) {
  const auto& [traveller, start, max_cost, count, seed] = request;
  RETURN_IF_ERROR(CheckNotNegative("max_cost", max_cost.value_or(0)));
  RETURN_IF_ERROR(CheckRange("count", count, 1, kMaxListLength));
  RETURN_IF_ERROR(CheckOptions(context.map, traveller));
  return WithinMemory([&] { return context.map.Answer(context, request); });
}

std::vector<Node> DrawPlaces(const std::vector<Node>& places, const RandomPlacesRequest& request) {
  // The standard fixes this generator's output, but not its distributions'. The remainder's bias is
  // under one part in 10^11.
  std::mt19937_64 random(request.seed);
  std::vector<Node> drawn(request.count);
  for (Node& node : drawn) node = places[random() % places.size()];
  return drawn;
}

}  // namespace pathfinder
