// The properties with which games close some sides of a tile.

#ifndef PATHFINDER_CLIENT_FORMATS_TILED_ONE_SIDED_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_ONE_SIDED_H_

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "absl/functional/function_ref.h"
#include "client/formats/closed_sides.h"

namespace pathfinder::formats::tiled {

struct OneSidedRules {
  bool any() const { return collides != 0 || passage; }

  // grid-engine's `ge_collide_left` and its kin: the sides closed to entry. Layers add up.
  uint8_t collides = 0;
  // Tuxemon's `enter_from` and `exit_from`. The top layer's holds.
  std::optional<ClosedSides> passage;
};

// Gives the value of a property, or null.
using PropertyLookup = absl::FunctionRef<const std::string*(const std::string& name)>;

OneSidedRules ReadOneSidedRules(PropertyLookup find, std::set<std::string>& warnings);

bool ClosesEveryEntry(ClosedSides passage);

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_ONE_SIDED_H_
