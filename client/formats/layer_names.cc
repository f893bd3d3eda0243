#include "client/formats/layer_names.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"

namespace pathfinder::formats {
namespace {

bool IsAnyOf(absl::string_view word, std::initializer_list<absl::string_view> choices) {
  return std::ranges::count(choices, word) > 0;
}

// In lower case: "NoCollision_2" gives no, collision and 2.
std::vector<std::string> WordsOf(absl::string_view name) {
  std::vector<std::string> words;
  char last = ' ';
  for (const char c : absl::StrReplaceAll(name, {{"w/o", "without"}, {"n't", " not"}})) {
    const bool starts_word = !absl::ascii_isalnum(last) ||
                             absl::ascii_isdigit(c) != absl::ascii_isdigit(last) ||
                             (absl::ascii_isupper(c) && absl::ascii_islower(last));
    last = c;
    if (!absl::ascii_isalnum(c)) continue;
    if (starts_word) words.emplace_back();
    words.back() += absl::ascii_tolower(c);
  }
  return words;
}

bool SpeaksOfCollision(const std::string& word) {
  return absl::StrContains(word, "collis") || absl::StrContains(word, "collid");
}

bool SpeaksOfWalls(const std::string& word) {
  return IsAnyOf(word, {"wall", "walls", "solid", "solids"});
}

bool SpeaksOfObstacles(const std::string& word) {
  return SpeaksOfWalls(word) ||
         IsAnyOf(word, {"obstacle", "obstacles", "block", "blocks", "blocked", "blocking",
                        "blocker", "blockers", "barrier", "barriers", "impassable", "unwalkable"});
}

bool SpeaksOfWalking(const std::string& word) { return IsAnyOf(word, {"walkable", "passable"}); }

bool DeniesWhatFollows(const std::string& word) {
  return IsAnyOf(word, {"no", "non", "not", "without", "never", "ignore"});
}

bool DeniesWhatPrecedes(const std::string& word) {
  return IsAnyOf(word, {"none", "off", "false", "disabled", "ignored", "unused", "free"});
}

// By a word next to it, or within itself.
bool IsDenied(const std::vector<std::string>& words, size_t subject) {
  const std::string& word = words[subject];
  const size_t next = subject + 1;
  return (subject > 0 && DeniesWhatFollows(words[subject - 1])) ||
         (next < words.size() && DeniesWhatPrecedes(words[next])) ||
         (next + 1 == words.size() && words[next] == "no") || word.starts_with("nocolli") ||
         word.starts_with("uncolli") || word.ends_with("less") || word.ends_with("free") ||
         absl::StrContains(word, "noncolli") || absl::StrContains(word, "withoutcolli");
}

}  // namespace

LayerHint HintOfName(absl::string_view name) {
  const std::vector<std::string> words = WordsOf(name);
  const auto find = [&](bool (*speaks)(const std::string&)) -> size_t {
    return std::ranges::find_if(words, speaks) - words.begin();
  };
  if (const size_t word = find(SpeaksOfCollision); word < words.size()) {
    if (IsDenied(words, word)) return LayerHint::kNoWalls;
    const bool has_denial =
        std::min(find(DeniesWhatFollows), find(DeniesWhatPrecedes)) < words.size();
    return has_denial ? LayerHint::kDoubtfulCollision : LayerHint::kCollision;
  }
  if (const size_t word = find(SpeaksOfObstacles); word < words.size()) {
    if (IsDenied(words, word)) return LayerHint::kNoWalls;
    return SpeaksOfWalls(words[0]) ? LayerHint::kWalls : LayerHint::kObstacles;
  }
  if (const size_t word = find(SpeaksOfWalking); word < words.size()) {
    return IsDenied(words, word) ? LayerHint::kObstacles : LayerHint::kNoWalls;
  }
  return LayerHint::kNone;
}

}  // namespace pathfinder::formats
