#include "server/engine/fleet/ground/timetable.h"

#include <algorithm>

namespace pathfinder::fleet {
namespace {

template <typename Visitor>
void ForEachStay(Agent agent, const Trip& trip, Visitor visit) {
  const Tick end = CostOf(trip);
  for (Tick first = 0, last = 0; first <= end; first = ++last) {
    while (last < end && trip[last + 1] == trip[first]) ++last;
    visit(trip[first], last == end ? Timetable::Stay{first, kNever, kNowhere, agent}
                                   : Timetable::Stay{first, last, trip[last + 1], agent});
  }
}

}  // namespace

void Timetable::Reserve(std::span<const Trip> trips, InterruptibleWork& work) {
  Table<Place> used;
  for (const Trip& trip : trips) {
    reserved_until_ = std::max(reserved_until_, CostOf(trip));
    ForEachStay(kReserved, trip, [&](Place place, const Stay& stay) {
      if (!work.Spend(4)) return;
      if (stays_[place].empty()) used.push_back(place);
      stays_[place].push_back(stay);
    });
  }
  for (const Place place : used) {
    work.Spend(4 * std::ssize(stays_[place]));
    MergeOverlaps(place);
    stays_[place].push_back(kEnd);
  }
}

void Timetable::MergeOverlaps(Place place) {
  Table<Stay>& stays = stays_[place];
  std::ranges::sort(stays, {}, &Stay::first);
  auto kept = stays.begin();
  for (auto stay = kept + 1; stay != stays.end(); ++stay) {
    if (stay->first > kept->last) {
      *++kept = *stay;
      continue;
    }
    if (stay->last > kept->last) {
      std::swap(stay->last, kept->last);
      std::swap(stay->next, kept->next);
    }
    merged_moves_.emplace(place, stay->next, stay->last);
  }
  stays.erase(kept + 1, stays.end());
}

void Timetable::Add(Agent agent, const Trip& trip) {
  ForEachStay(agent, trip, [&](Place place, const Stay& stay) {
    const size_t position = FirstAfter(At(place), stay.first);
    stays_[place].insert(stays_[place].begin() + position, stay);
  });
}

void Timetable::Remove(const Trip& trip) {
  ForEachStay(kNobody, trip, [&](Place place, const Stay& stay) {
    Table<Stay>& stays = stays_[place];
    stays.erase(stays.begin() + FirstAfter(stays, stay.first) - 1);
  });
}

}  // namespace pathfinder::fleet
