// The part of a map that a plan has come to, with its steps listed.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_GROUND_STEP_GRAPH_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_GROUND_STEP_GRAPH_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/engine/core/places.h"
#include "server/engine/fleet/ground/table.h"

namespace pathfinder::fleet {

// A count of steps, or the time that they take.
using Tick = int32_t;
inline constexpr Tick kNever = 1 << 30;

// Reads the map a patch at a time, so short trips on a large map pay only for their surroundings,
// and places that are near each other get numbers that are too. Spans last as long as the graph.
// Borrows `places`.
class StepGraph {
 public:
  // The ends of the step that would cross another. kNowhere if none would.
  struct Crossing {
    Place one = kNowhere;
    Place other = kNowhere;
  };

  explicit StepGraph(Places& places) : places_(places), work_(places.work()) {}

  Places& places() const { return places_; }
  InterruptibleWork& work() const { return work_; }

  Place PlaceOf(Node node);
  Node NodeOf(Place place) const { return nodes_[place]; }
  size_t size() const { return nodes_.size(); }

  // Whether each step read so far can be taken back.
  bool is_two_way() const { return two_way_; }

  // Neither lists `place` itself, or any place twice.
  std::span<const Place> After(Place place) {
    const Record& record = RecordOf(place);
    return {record.lists, record.after};
  }
  std::span<const Place> Before(Place place) {
    const Record& record = RecordOf(place);
    return {record.lists + (record.one_list ? 0 : record.after), record.before};
  }
  std::span<const Place> Steps(Place place, Way way) {
    return way == Way::kForward ? After(place) : Before(place);
  }

  // On a large map most of the time goes in waiting for memory. The second needs the first's.
  void Prefetch(Place place) const { __builtin_prefetch(&records_[place]); }
  void PrefetchSteps(Place place) const { __builtin_prefetch(records_[place].lists); }

  // Whether any step read so far can be crossed.
  bool has_crossings() const { return has_crossings_; }

  // For the step to After(from)[step].
  Crossing CrossingOf(Place from, size_t step) {
    if (!has_crossings_) return {};
    const Record& record = RecordOf(from);
    if (!record.has_crossings) return {};
    const Place* ends =
        record.lists + record.after + (record.one_list ? 0 : record.before) + 2 * step;
    return {ends[0], ends[1]};
  }

  // A diagonal step takes a tick like any other, but is longer. So it loses ties, or agents would
  // weave.
  bool IsDiagonal(Place from, size_t step) { return CrossingOf(from, step).one != kNowhere; }
  bool IsDiagonalBetween(Place from, Place to) {
    return has_crossings_ &&
           IsDiagonal(from, std::ranges::find(After(from), to) - After(from).begin());
  }

 private:
  struct Record {
    const Place* lists = nullptr;  // After, before and crossings. Null until it is read.
    uint32_t after : 31 = 0;
    uint32_t has_crossings : 1 = 0;
    uint32_t before : 31 = 0;
    uint32_t one_list : 1 = 0;
  };

  const Record& RecordOf(Place place) {
    if (records_[place].lists == nullptr) [[unlikely]]
      ReadPatchAround(place);
    return records_[place];
  }
  void ReadPatchAround(Place centre);
  void Read(Place place);
  void ListSteps(Node node, Way way, std::vector<Node>& steps);

  Places& places_;
  InterruptibleWork& work_;
  absl::flat_hash_map<Node, Place, absl::Hash<Node>, std::equal_to<>,
                      Counted<std::pair<const Node, Place>>>
      by_node_;
  Table<Node> nodes_;
  Table<Record> records_;
  Table<Table<Place>> lists_;  // Each is filled within its capacity, and so never moves.
  bool two_way_ = true;
  bool has_crossings_ = false;
  std::vector<Node> after_;
  std::vector<Node> before_;
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_GROUND_STEP_GRAPH_H_
