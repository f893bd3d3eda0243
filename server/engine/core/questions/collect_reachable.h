// The flood behind GetReachable, for any space.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_COLLECT_REACHABLE_H_
#define PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_COLLECT_REACHABLE_H_

#include "absl/strings/str_cat.h"
#include "server/engine/core/questions/reachable.h"
#include "server/engine/core/search/a_star.h"

namespace pathfinder {

// A cost, and two short coordinates or one node, as protobuf packs them.
inline constexpr size_t kReplyBytesPerPlace = 12;

// Floods from `start`, cheapest first. `add` records a visit in the answer.
template <Space SpaceType, typename Add>
absl::StatusOr<Reachable> CollectReachable(SpaceType& space, Node start, const SearchPlan& plan,
                                           const ReachableRequest& request,
                                           ReserveReply reserve_reply, InterruptibleWork& work,
                                           Add add) {
  const size_t max_places = request.max_reply_bytes / kReplyBytesPerPlace;
  Reachable reachable;
  size_t reserved = 0;
  absl::Status room;
  const Step seed = {start, 0};
  AStar(space, kNoHeuristic, {&seed, 1}, plan, work, [&](const Visit& visit) {
    add(visit, reachable);
    if (reachable.costs.size() == reserved + kPlacesWorthReserving) {
      reserved += kPlacesWorthReserving;
      room = reserve_reply(kPlacesWorthReserving * (sizeof(double) + 1));
    }
    return !room.ok() || reachable.costs.size() > max_places ? Verdict::kStop : Verdict::kExpand;
  });
  if (!room.ok()) return room;
  if (reachable.costs.size() <= max_places) return work.Finish(std::move(reachable));
  return absl::OutOfRangeError(absl::StrCat("max_cost ", request.max_cost, " reaches more than ",
                                            max_places, " places, which is all that a reply of ",
                                            request.max_reply_bytes, " bytes holds"));
}

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_COLLECT_REACHABLE_H_
