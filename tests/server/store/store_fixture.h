// Short ways to write to a store, which takes any bytes for content.

#ifndef PATHFINDER_TESTS_SERVER_STORE_STORE_FIXTURE_H_
#define PATHFINDER_TESTS_SERVER_STORE_STORE_FIXTURE_H_

#include <memory>
#include <optional>
#include <string>

#include "gtest/gtest.h"
#include "server/store/store.h"
#include "tests/server/store/store_location.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {

class StoreFixture : public testing::Test {
 protected:
  using Code = absl::StatusCode;

  static constexpr char kShape[] = "3x2";

  explicit StoreFixture(const std::string& kind) : site(kind), store(site.Open()) {}

  void Reopen(const StoreQuotas& quotas = {}) {
    store.reset();
    store = site.Open(quotas);
  }

  absl::StatusOr<MapHead> Put(absl::string_view id, absl::string_view content,
                              std::optional<uint64_t> expected_version = {},
                              std::optional<absl::Duration> ttl = {}) {
    const std::string digest = std::to_string(std::hash<std::string>()(std::string(content)));
    return store->Put({id, kShape, digest, content, expected_version, 0, ttl}, now);
  }

  absl::StatusOr<MapHead> Append(absl::string_view id, absl::string_view edits,
                                 std::optional<uint64_t> expected_version = {},
                                 absl::string_view request_id = "") {
    const auto appended =
        store->Append({id, kShape, edits, edits.size(), expected_version, request_id}, now);
    if (!appended.ok()) return appended.status();
    return appended->head;
  }

  // The snapshot and each edit after it, joined by '+'; or the error's code.
  std::string Read(absl::string_view id) {
    const auto head = store->ReadHead(id, now);
    if (!head.ok()) return absl::StatusCodeToString(head.status().code());
    const EditLog log = store->ReadLog(head->revision, 0).value();
    std::string content = store->ReadSnapshot(log.base).value();
    for (const std::string& entry : log.entries) content += "+" + entry;
    return content;
  }

  StoreUsage Usage() { return store->ReadUsage().value(); }

  StoreLocation site;
  std::unique_ptr<Store> store;
  absl::Time now = absl::FromUnixSeconds(1'800'000'000);
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SERVER_STORE_STORE_FIXTURE_H_
