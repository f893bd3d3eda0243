#include "server/engine/fleet/gates.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>

#include "absl/container/flat_hash_map.h"

namespace pathfinder {
namespace {

// Takes in one gate at a time, whose neighbours become gates in its stead. It takes whichever makes
// the fewest, and so fills a room before it goes through a door.
class Growth {
 public:
  explicit Growth(Places& map) : map_(map) {}

  size_t gates() const { return seen_.size() - taken_.size(); }
  size_t taken() const { return taken_.size(); }
  size_t seen() const { return seen_.size(); }

  void See(Node node) {
    const uint32_t number = seen_.size();
    if (!numbers_.try_emplace(node, number).second) return;
    const size_t first = steps_.size();
    map_.ListSteps(node, Way::kBackward, steps_);
    map_.work().Spend(1 + static_cast<int64_t>(steps_.size() - first) / 4);
    seen_.push_back({node, first, steps_.size()});
    for (size_t i = first; i < steps_.size(); ++i) {
      const auto other = numbers_.find(steps_[i]);
      if (other == numbers_.end()) {
        ++seen_.back().unseen;
      } else if (Seen& beside = seen_[other->second]; beside.unseen > 0 && !beside.is_taken) {
        --beside.unseen;
        Queue(other->second);
      }
    }
    Queue(number);
  }

  // There is a gate.
  void TakeOne() {
    uint32_t number = 0;
    do {
      auto& queue = *std::ranges::find_if_not(queues_, &std::deque<uint32_t>::empty);
      number = queue.front();
      queue.pop_front();
    } while (seen_[number].is_taken);
    seen_[number].is_taken = true;
    taken_.push_back(number);
    for (size_t i = seen_[number].first; i < seen_[number].last; ++i) See(steps_[i]);
  }

  // As it was with those counts.
  Enclosure Earlier(size_t taken, size_t seen) const {
    Enclosure enclosure;
    enclosure.inside.reserve(taken);
    for (size_t i = 0; i < taken; ++i) enclosure.inside.insert(seen_[taken_[i]].node);
    for (size_t i = 0; i < seen; ++i) {
      if (!enclosure.inside.contains(seen_[i].node)) enclosure.gates.push_back(seen_[i].node);
    }
    return enclosure;
  }

 private:
  struct Seen {
    Node node;
    size_t first;  // Its range of steps_.
    size_t last;
    uint32_t unseen = 0;  // Of those. Only a guess where steps are one-way, but it only orders.
    bool is_taken = false;
  };

  void Queue(uint32_t number) {
    queues_[std::min<size_t>(seen_[number].unseen, queues_.size() - 1)].push_back(number);
  }

  Places& map_;
  absl::flat_hash_map<Node, uint32_t> numbers_;  // In seen_.
  std::vector<Seen> seen_;
  std::vector<Node> steps_;
  std::vector<uint32_t> taken_;
  std::array<std::deque<uint32_t>, 8> queues_;  // By `unseen`.
};

}  // namespace

Enclosure Enclose(Places& map, std::span<const Node> places, size_t reach) {
  Growth growth(map);
  for (const Node place : places) growth.See(place);
  size_t taken = 0;  // When the gates were fewest.
  size_t seen = growth.seen();
  while (growth.gates() > 0 && growth.seen() <= places.size() + reach && map.work().Spend()) {
    growth.TakeOne();
    if (growth.gates() >= seen - taken) continue;
    taken = growth.taken();
    seen = growth.seen();
  }
  return growth.Earlier(taken, seen);
}

}  // namespace pathfinder
