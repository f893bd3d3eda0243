// One agent's quickest trip among others whose trips are fixed.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_TRIP_SEARCH_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_TRIP_SEARCH_H_

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "server/engine/fleet/ground/bucket_queue.h"
#include "server/engine/fleet/search/problem.h"

namespace pathfinder::fleet {

// Safe-interval path planning: A* over the gaps between stays in the timetable. Borrows the
// problem.
class TripSearch {
 public:
  static constexpr Tick kAnyCost = kNever / 2;

  explicit TripSearch(Problem& problem) : problem_(problem) {}

  // False if no trip costs `max_cost` or less, or the work is interrupted.
  bool Find(Agent agent, uint32_t goal, Tick max_cost, Trip& trip);

  // Of all searches so far, in expansions.
  int64_t effort() const { return effort_; }

 private:
  struct Label {
    Place place;
    Tick arrival;
    Timetable::Stay* gap_ends;
    uint32_t parent;
  };

  using StepOrder = absl::InlinedVector<uint32_t, 8>;

  StepOrder OrderSteps(Place place);
  void Trace(uint32_t last, Trip& trip) const;

  Problem& problem_;
  BucketQueue<Label> open_;
  uint32_t stamp_ = 0;
  int64_t effort_ = 0;
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_TRIP_SEARCH_H_
