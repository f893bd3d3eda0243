// Random choices that are alike on every machine.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_RANDOM_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_RANDOM_H_

#include <cstdint>
#include <utility>

namespace pathfinder::fleet {

// SplitMix64. The planner draws several numbers for each step of each agent.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t Bits() {
    uint64_t bits = state_ += 0x9E37'79B9'7F4A'7C15;
    bits = (bits ^ bits >> 30) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ bits >> 27) * 0x94D0'49BB'1331'11EB;
    return bits ^ bits >> 31;
  }

  // `end` is 1 to 2^32.
  uint32_t Below(uint64_t end) { return (Bits() >> 32) * end >> 32; }

  // From 0 up to 1.
  double Fraction() { return static_cast<double>(Bits() >> 11) * 0x1p-53; }

  template <typename List>
  void Shuffle(List& items) {
    for (size_t i = 1; i < items.size(); ++i) std::swap(items[i], items[Below(i + 1)]);
  }

 private:
  uint64_t state_;
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_SEARCH_RANDOM_H_
