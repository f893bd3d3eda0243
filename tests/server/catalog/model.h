// A plain copy of every version, rebuilt from the writes that were acknowledged. Versions number
// the commits in order, so it does not matter how the writers raced.

#ifndef PATHFINDER_TESTS_SERVER_CATALOG_MODEL_H_
#define PATHFINDER_TESTS_SERVER_CATALOG_MODEL_H_

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "tests/support/plain_grid.h"

namespace pathfinder::test {

// Thread-safe.
class Model {
 public:
  struct ForkOf {
    std::string source_map_id;
  };
  using Write = std::variant<PlainGrid, std::vector<Edit>, ForkOf>;
  using Claim = std::function<absl::Status(const PlainGrid&)>;

  // An upload that kept its version claims that the version holds its content.
  void Record(uint64_t version, const std::string& map_id, Write write) {
    if (const auto* upload = std::get_if<PlainGrid>(&write)) Expect(version, IsEqualTo(*upload));
    const std::lock_guard lock(mutex_);
    const auto [place, is_new] = writes_.try_emplace(version, map_id, write);
    if (is_new || write.index() == 0) return;
    if (place->second.second.index() != 0) has_two_winners_ = true;
    place->second = {map_id, std::move(write)};
  }

  // `claim` is to hold of `version`, whose write may be recorded later.
  void Expect(uint64_t version, Claim claim) {
    const std::lock_guard lock(mutex_);
    claims_.emplace(version, std::move(claim));
  }

  static Claim IsEqualTo(PlainGrid seen) {
    return [seen = std::move(seen)](const PlainGrid& grid) {
      if (seen.header == grid.header && seen.cells == grid.cells) return absl::OkStatus();
      return absl::InternalError("it was seen as " + DrawingOf(seen));
    };
  }

  // The number of claims, all of which hold; or the first that does not.
  absl::StatusOr<size_t> Verify() {
    const std::lock_guard lock(mutex_);
    if (has_two_winners_) return absl::InternalError("two writes were given one version");
    std::map<std::string, PlainGrid> maps;
    std::map<uint64_t, PlainGrid> versions;
    for (const auto& [version, named_write] : writes_) {
      const auto& [map_id, write] = named_write;
      if (const auto* upload = std::get_if<PlainGrid>(&write)) maps[map_id] = *upload;
      if (const auto* fork = std::get_if<ForkOf>(&write))
        maps[map_id] = maps.at(fork->source_map_id);
      if (const auto* edits = std::get_if<std::vector<Edit>>(&write)) {
        for (const Edit& edit : *edits) maps.at(map_id).Apply(edit);
      }
      versions[version] = maps[map_id];
    }
    for (const auto& [version, claim] : claims_) {
      if (!versions.contains(version))
        return absl::InternalError(absl::StrCat("no write made version ", version));
      const PlainGrid& grid = versions[version];
      if (const absl::Status verdict = claim(grid); !verdict.ok()) {
        return absl::InternalError(
            absl::StrCat("version ", version, ", ", DrawingOf(grid), ": ", verdict.message()));
      }
    }
    return claims_.size();
  }

 private:
  std::mutex mutex_;
  std::map<uint64_t, std::pair<std::string, Write>> writes_;
  std::multimap<uint64_t, Claim> claims_;
  bool has_two_winners_ = false;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SERVER_CATALOG_MODEL_H_
