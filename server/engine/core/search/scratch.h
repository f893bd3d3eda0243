// One thread's reusable search memory.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_SEARCH_SCRATCH_H_
#define PATHFINDER_SERVER_ENGINE_CORE_SEARCH_SCRATCH_H_

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <typeinfo>
#include <vector>

#include "server/engine/core/geometry.h"
#include "server/engine/core/search/open_list.h"
#include "server/engine/core/search/page_array.h"

namespace pathfinder {

inline constexpr Node kNoNode = ~Node{0};

struct NodeState {
  double cost;
  Node parent;
  uint32_t stamp;
};

// What a search knows of each node. A new stamp forgets it all, so nothing is ever cleared.
class NodeStates {
 public:
  // Forgets the last search, and makes room for `slots` nodes.
  void Reset(size_t slots) {
    if (slots > states_.size() || open_stamp_ > std::numeric_limits<uint32_t>::max() - 4)
      Renew(slots);
    open_stamp_ += 2;
  }

  // Call before writing to a slot. A short search on a large map so pays only for what it touches.
  void Touch(size_t slot) {
    if (touched_[slot >> page_shift_] == Page::kUntouched) [[unlikely]]
      PayForPage(slot);
  }

  // Lower stamps mark nodes that this search has not seen; the next higher, expanded ones.
  uint32_t open_stamp() const { return open_stamp_; }
  bool WasReached(size_t slot) const { return states_[slot].stamp >= open_stamp_; }

  NodeState* data() { return states_.data(); }
  const NodeState& operator[](size_t slot) const { return states_[slot]; }
  size_t bytes() const { return states_.paid(); }

 private:
  enum class Page : uint8_t { kUntouched, kTouched };

  void Renew(size_t slots);
  void PayForPage(size_t slot);

  std::vector<Page> touched_;
  size_t page_shift_ = 0;
  PageArray<NodeState> states_;
  uint32_t open_stamp_ = 0;
};

// A node that a search starts from, or a successor, with the cost of getting there.
struct Step {
  Node node;
  double cost;
};

// Not thread-safe.
class Scratch {
 public:
  // Memory that only one kind of map needs.
  class Part {
   public:
    virtual ~Part() = default;
    virtual size_t bytes() const = 0;
  };

  // The part of that type, made on first use.
  template <std::derived_from<Part> T>
  T& Own() {
    for (const auto& part : parts_) {
      if (const Part& existing = *part; typeid(existing) == typeid(T))
        return static_cast<T&>(*part);
    }
    return static_cast<T&>(*parts_.emplace_back(std::make_unique<T>()));
  }

  // The memory now in use.
  size_t bytes() const {
    size_t bytes = states.bytes() + open_list.bytes() + BytesOf(seeds, nodes);
    for (const auto& part : parts_) bytes += part->bytes();
    return bytes;
  }

  NodeStates states;
  OpenList open_list;
  std::vector<Step> seeds;
  std::vector<Node> nodes;  // Successors being listed, or a path being traced.

 private:
  std::vector<std::unique_ptr<Part>> parts_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_SEARCH_SCRATCH_H_
