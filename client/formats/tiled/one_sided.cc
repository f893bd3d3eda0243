#include "client/formats/tiled/one_sided.h"

#include <algorithm>
#include <array>
#include <bit>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "client/formats/lattice.h"
#include "client/formats/text.h"

namespace pathfinder::formats::tiled {
namespace {

constexpr std::array<absl::string_view, kDirectionCount> kSideNames = {
    "right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right"};
constexpr uint8_t kFourSides = SideBit(0) | SideBit(2) | SideBit(4) | SideBit(6);

// Reads a list such as "left, up". Unset if the property is absent or holds something else.
std::optional<uint8_t> ListedSides(PropertyLookup find, const std::string& name,
                                   std::set<std::string>& warnings) {
  const std::string* list = find(name);
  if (list == nullptr) return std::nullopt;
  uint8_t sides = 0;
  for (const absl::string_view word :
       absl::StrSplit(*list, absl::ByAnyChar(", "), absl::SkipWhitespace())) {
    const auto direction = static_cast<int>(
        std::ranges::find(kSideNames, absl::AsciiStrToLower(word)) - kSideNames.begin());
    if (direction == kDirectionCount || direction % 2 != 0) {
      warnings.insert(absl::StrCat("ignored values of ", Quote(name),
                                   " that are not a list of left, right, up and down"));
      return std::nullopt;
    }
    sides |= SideBit(direction);
  }
  return sides;
}

std::optional<ClosedSides> ReadPassage(PropertyLookup find, std::set<std::string>& warnings) {
  if (const std::string* key = find("key"); key != nullptr && *key == "slide") return ClosedSides();
  const std::optional<uint8_t> listed_entries = ListedSides(find, "enter_from", warnings);
  const std::optional<uint8_t> listed_exits = ListedSides(find, "exit_from", warnings);
  if (!listed_entries && !listed_exits) return std::nullopt;
  uint8_t entries = listed_entries.value_or(0);
  uint8_t exits = listed_exits.value_or(0);
  if (entries == 0 && exits != 0) entries = kFourSides & ~exits;
  if (exits == 0) exits = kFourSides;
  // With several directions a walker keeps its heading, which no step can express.
  const uint8_t pushes = ListedSides(find, "endure", warnings).value_or(0);
  if (std::has_single_bit(pushes)) exits = pushes;
  return ClosedSides{static_cast<uint8_t>(kFourSides & ~entries),
                     static_cast<uint8_t>(kFourSides & ~exits)};
}

}  // namespace

OneSidedRules ReadOneSidedRules(PropertyLookup find, std::set<std::string>& warnings) {
  OneSidedRules rules;
  for (int direction = 0; direction < kDirectionCount; ++direction) {
    const std::string* value = find(absl::StrCat("ge_collide_", kSideNames[direction]));
    if (bool is_true = false; value != nullptr && absl::SimpleAtob(*value, &is_true) && is_true) {
      rules.collides |= SideBit(direction);
    }
  }
  rules.passage = ReadPassage(find, warnings);
  return rules;
}

bool ClosesEveryEntry(ClosedSides passage) { return passage.entry == kFourSides; }

}  // namespace pathfinder::formats::tiled
