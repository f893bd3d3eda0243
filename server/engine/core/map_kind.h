// What the rest of the server knows of a kind of map. server/engine/kinds.cc lists the kinds.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_MAP_KIND_H_
#define PATHFINDER_SERVER_ENGINE_CORE_MAP_KIND_H_

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/engine/core/memory_meter.h"

namespace pathfinder {

class Map;
struct MapKind;
using MapHandle = std::shared_ptr<const Map>;

// What a request may ask for beyond a path between two places.
enum class Option : uint8_t {
  kDiagonals,
  kStraightCost,
  kDiagonalCost,
  kTerrainRules,
  kAgentSize,
  kAgentRadius,
  kAvoid,
  kManyGoals,
  kTurnsForm,
  kSmoothForm,
  kPlainAStar,
  kGoalRadius,
  kSnapRadius,
  kMaxCost,
  kAllowPartial,
  kMaxExpansions,
  kPenalties,
  kGoalSight,
  kGoalMinRadius,
  kFleeRadius,
  kSnapReachable,
  kStepByStep,
  kAvoidEdges,
  kSnapToEdges,
};

class OptionSet {
 public:
  constexpr OptionSet(std::initializer_list<Option> options = {}) {
    for (const Option option : options) AddIf(true, option);
  }

  constexpr void AddIf(bool condition, Option option) {
    bits_ |= uint64_t{condition} << static_cast<int>(option);
  }

  constexpr OptionSet operator+(OptionSet more) const {
    more.bits_ |= bits_;
    return more;
  }

  // INVALID_ARGUMENT, naming one, unless this kind of map supports them all.
  absl::Status CheckSupportedBy(const MapKind& kind) const;

 private:
  uint64_t bits_ = 0;
};

struct MapKind {
  // DATA_LOSS if the fields are damaged, and FAILED_PRECONDITION if one is unknown.
  using Decoder = absl::StatusOr<MapHandle>(absl::string_view fields,
                                            const std::shared_ptr<MemoryMeter>& meter);

  const char* name;
  uint8_t stored_as;  // Never changed, and never used again.
  OptionSet options;  // Any other is refused.
  Decoder* decode;
  Decoder* decode_format_1 = nullptr;  // For the kinds that format 1 had.
};

using MapKinds = std::span<const MapKind* const>;

// INVALID_ARGUMENT for an option or an RPC that `kind` lacks.
absl::Status Unsupported(absl::string_view what, const MapKind& kind);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_MAP_KIND_H_
