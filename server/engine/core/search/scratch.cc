#include "server/engine/core/search/scratch.h"

#include <bit>

namespace pathfinder {

void NodeStates::Renew(size_t slots) {
  // In a very large array, a few scattered writes would make all of its huge pages resident.
  const bool huge_pages = slots * sizeof(NodeState) <= size_t{512} << 20;
  *this = {};
  page_shift_ = std::countr_zero((huge_pages ? 2 << 20 : 4 << 10) / sizeof(NodeState));
  touched_.resize((slots >> page_shift_) + 1);
  states_ = PageArray<NodeState>(slots, MemoryAccount::counts_address_space() ? SIZE_MAX : 0);
  if (huge_pages) {
    states_.PreferHugePages();
  } else {
    states_.AvoidHugePages();
  }
}

[[gnu::noinline]] void NodeStates::PayForPage(size_t slot) {
  states_.Pay(sizeof(NodeState) << page_shift_);
  touched_[slot >> page_shift_] = Page::kTouched;
}

}  // namespace pathfinder
