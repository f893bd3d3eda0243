// A map as discrete places and the steps between them, for the questions about many agents.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_PLACES_H_
#define PATHFINDER_SERVER_ENGINE_CORE_PLACES_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "server/engine/core/field_name.h"
#include "server/engine/core/questions/path.h"
#include "server/engine/core/search/a_star.h"

namespace pathfinder {

// One traveller's view, for one query. Nothing that it says depends on the map's indexes. Not
// thread-safe.
class Places {
 public:
  virtual ~Places() = default;

  virtual InterruptibleWork& work() = 0;

  virtual absl::StatusOr<Node> Locate(const FieldName& field, const Location& location) = 0;
  virtual Location LocationOf(Node place) const = 0;
  virtual bool CanEnter(Node place) = 0;

  // Up to `count` places at which agents do not overlap, taken in order of their cost from `first`,
  // which can be entered.
  virtual std::vector<Node> SpreadFrom(Node first, size_t count) = 0;

  // INVALID_ARGUMENT unless each agent fills one place, and its next step depends on that alone.
  // The rest of the class needs it to have passed.
  virtual absl::Status CheckStepwise() const = 0;

  // No fewer than the places at which an agent can start.
  virtual size_t count() const = 0;

  // Also where the traveller avoids.
  virtual bool CanStartAt(Node place) const = 0;

  // Appends the places one step after or before `place`, perhaps with repeats.
  virtual void ListSteps(Node place, Way way, std::vector<Node>& steps) = 0;

  // The ends of the step that would cross this one, if there are such places.
  virtual std::optional<std::array<Node, 2>> Across(Node /*from*/, Node /*to*/) const {
    return std::nullopt;
  }

  // False if no agent, however it moves, could be at one a tick after the other.
  virtual bool MayJoin(Node /*from*/, Node /*to*/) const { return true; }

  // A consistent lower bound.
  virtual uint32_t StepsAtLeast(Node /*from*/, Node /*to*/) const { return 0; }

  // All but the cost. Each of `places` is the one before it, or one step on.
  virtual Path PathThrough(std::span<const Node> places, bool with_world_points) = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_PLACES_H_
