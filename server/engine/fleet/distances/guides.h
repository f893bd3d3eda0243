// One shortest way to each goal, for a fleet too large to have a flood for each.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_DISTANCES_GUIDES_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_DISTANCES_GUIDES_H_

#include <cstdint>
#include <optional>
#include <span>

#include "server/engine/fleet/distances/step_bounds.h"
#include "server/engine/fleet/ground/bucket_queue.h"
#include "server/engine/fleet/ground/timetable.h"

namespace pathfinder::fleet {

// A guide is used up as its agent follows it, and mended when the agent is pushed off. Borrows its
// arguments.
class Guides {
 public:
  // Guides keep off the places where somebody stays in `parked`, if they can. It may be null.
  Guides(StepGraph& graph, const StepBounds& bounds, std::span<const Place> goals,
         Timetable* parked);

  // Makes the guide anew. Returns its steps, or kNever if there is no way.
  Tick Begin(uint32_t goal, Place from);

  // Makes the guide start at `from`.
  void Follow(uint32_t goal, Place from) {
    Table<Place>& guide = guides_[goal];
    if (!guide.empty() && guide.back() == from) return;
    if (Ahead(goal) == from) return guide.pop_back();
    Mend(goal, from);
  }

  // The guide's second place, or kNowhere.
  Place Ahead(uint32_t goal) const {
    const Table<Place>& guide = guides_[goal];
    return guide.size() < 2 ? kNowhere : guide[guide.size() - 2];
  }

  // The steps of a way that soon joins the guide, or kNever if there is no way at all. `from` is at
  // most `reach` steps from the guide's start.
  Tick Steps(uint32_t goal, Place from, Tick reach);

  void Prefetch(uint32_t goal) const {
    if (!guides_[goal].empty()) __builtin_prefetch(&guides_[goal].back());
  }

  uint64_t expanded() const { return expanded_; }

 private:
  static constexpr uint32_t kNoDetour = ~uint32_t{0};
  // To push an agent off its goal costs all the ticks since it arrived.
  static constexpr uint16_t kUsesOfAGoal = 1000;

  struct Mark {
    uint32_t stamp = 0;
    Tick steps = 0;
  };
  struct Label {
    Place place;
    Tick steps;
  };
  struct Choice {
    Place place = kNowhere;
    uint32_t excess = 0;  // Of the bound through it, over the bound at the search's start.
    uint64_t rank = UINT64_MAX;
  };
  // A place on the way back to a guide.
  struct Detour {
    Place place;
    Tick steps;
    uint32_t previous;  // In detours_.
  };
  struct Junction {
    uint32_t last;  // The detour before it.
    Tick steps;
    Tick steps_left;
  };

  bool IsParkedOn(Place place) const { return parked_ != nullptr && parked_->IsParkedOn(place); }
  void Mend(uint32_t goal, Place from);
  std::optional<Junction> FindJunction(uint32_t goal, Place from, Tick reach);

  // The fewest steps, or kNever. Leaves each place's from `from` in its mark.
  Tick Search(Place from, Place to);
  Tick Search(Place from, Place to, bool round_parked);
  Choice Weigh(Place place, Place to, Tick steps_over_least, bool is_diagonal);

  StepGraph& graph_;
  const StepBounds& bounds_;
  const std::span<const Place> goals_;
  Timetable* const parked_;
  Table<Table<Place>> guides_;  // Each from its goal back. Empty if there is no way.
  Table<Detour> detours_;
  BucketQueue<Label> open_;
  PerPlace<Mark> marks_;
  PerPlace<uint16_t> uses_;  // Of equally short ways, a guide takes the least used.
  uint32_t stamp_ = 0;
  uint64_t expanded_ = 0;
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_DISTANCES_GUIDES_H_
