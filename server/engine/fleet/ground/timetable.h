// Who is where, and when.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_GROUND_TIMETABLE_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_GROUND_TIMETABLE_H_

#include <cstdint>
#include <span>
#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "server/engine/fleet/ground/step_graph.h"

namespace pathfinder::fleet {

using Agent = uint32_t;
inline constexpr Agent kNobody = ~Agent{0};
inline constexpr Agent kReserved = kNobody - 1;

// An agent's place at each tick. It stays at the last.
using Trip = Table<Place>;

inline Tick CostOf(const Trip& trip) { return static_cast<Tick>(trip.size()) - 1; }

class Timetable {
 public:
  struct Stay {
    Tick first;
    Tick last;  // kNever at the end of a trip.
    Place next;
    Agent agent;

    // For a search to note its arrival in the gap before this stay.
    uint32_t stamp = 0;
    Tick arrival = 0;
  };

  // Adds trips that may collide with each other, before any others.
  void Reserve(std::span<const Trip> trips, InterruptibleWork& work);

  // The tick from which no reserved trip moves; kNone if there are none.
  static constexpr Tick kNone = -1;
  Tick reserved_until() const { return reserved_until_; }

  // `trip` collides with nothing in the table.
  void Add(Agent agent, const Trip& trip);
  void Remove(const Trip& trip);

  // In order, and ending with one that begins after kNever. Lasts until the table changes.
  std::span<Stay> At(Place place) {
    Table<Stay>& stays = stays_[place];
    if (stays.empty()) [[unlikely]]
      stays.push_back(kEnd);
    return stays;
  }

  // The index of the first stay that begins after `tick`.
  static size_t FirstAfter(std::span<const Stay> stays, Tick tick) {
    const Stay* first = stays.data();
    for (size_t left = stays.size(); left > 1; left -= left / 2)
      first += first[left / 2 - 1].first <= tick ? left / 2 : 0;
    return first - stays.data();
  }

  Agent OccupantAt(Place place, Tick tick) {
    const Stay* stay = StayAt(place, tick);
    return stay == nullptr ? kNobody : stay->agent;
  }

  // The tick from which nobody comes to `place`. Past kNever if somebody stays there.
  Tick FreeFrom(Place place) {
    const std::span<const Stay> stays = At(place);
    return stays.size() == 1 ? 0 : stays[stays.size() - 2].last + 1;
  }
  bool IsParkedOn(Place place) { return FreeFrom(place) > kNever; }

  // Whether somebody is at `from` at `tick`, and at `to` at the next.
  bool Moves(Place from, Place to, Tick tick) {
    const Stay* stay = StayAt(from, tick);
    if (stay == nullptr) return false;
    return (stay->last == tick && stay->next == to) ||
           (!merged_moves_.empty() && merged_moves_.contains(Move{from, to, tick}));
  }
  bool Crosses(StepGraph::Crossing ends, Tick tick) {
    return ends.one != kNowhere &&
           (Moves(ends.one, ends.other, tick) || Moves(ends.other, ends.one, tick));
  }

 private:
  using Move = std::tuple<Place, Place, Tick>;
  static constexpr Stay kEnd = {kNever + 1, kNever + 1, kNowhere, kNobody, 0, 0};

  const Stay* StayAt(Place place, Tick tick) {
    const std::span<const Stay> stays = At(place);
    const size_t after = FirstAfter(stays, tick);
    return after > 0 && stays[after - 1].last >= tick ? &stays[after - 1] : nullptr;
  }
  void MergeOverlaps(Place place);

  PerPlace<Table<Stay>> stays_;
  // The ways out of reserved stays that were merged into others.
  absl::flat_hash_set<Move, absl::Hash<Move>, std::equal_to<>, Counted<Move>> merged_moves_;
  Tick reserved_until_ = kNone;
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_GROUND_TIMETABLE_H_
