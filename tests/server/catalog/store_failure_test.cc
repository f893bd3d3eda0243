// A store that fails gives a clean error, and the old version is still served.

#include <sys/resource.h>

#include <csignal>
#include <random>

#include "tests/server/catalog/catalog_fixture.h"

namespace pathfinder::test {
namespace {

class StoreFailure : public testing::WithParamInterface<std::string>, public CatalogFixture {
 protected:
  StoreFailure() : CatalogFixture(GetParam()) {}

  std::string Everything() {
    std::string maps;
    const MapPage page = catalog->List(0, "").value();
    for (const MapInfo& map : page.maps) absl::StrAppend(&maps, map.map_id, "@", map.version, " ");
    return absl::StrCat(maps, Drawing("a"), " ", Drawing("b"));
  }

  // Fails the call's first statement, then its second, and so on until it succeeds.
  void FailEachStatementOf(absl::FunctionRef<absl::Status()> call) {
    const std::string before = Everything();
    for (int failing = 0;; ++failing) {
      hook = [failing, statements = 0](const std::string& /*statement*/) mutable {
        return statements++ == failing ? absl::ResourceExhaustedError("disk full")
                                       : absl::OkStatus();
      };
      const absl::Status status = call();
      hook = nullptr;
      if (status.ok()) {
        EXPECT_GT(failing, 3) << "the hook missed the call's statements";
        break;
      }
      ASSERT_THAT(status, FailsWith(Code::kResourceExhausted, "disk full"));
      ASSERT_EQ(Everything(), before) << "statement " << failing;
    }
    EXPECT_NE(Everything(), before);
  }
};

INSTANTIATE_TEST_SUITE_P(Kinds, StoreFailure, testing::Values("memory", "sqlite", "postgres"),
                         [](const auto& kind) { return kind.param; });

TEST_P(StoreFailure, AtEachStatementOfEachWrite) {
  FailEachStatementOf([&] { return Upload("a", "..").status(); });
  FailEachStatementOf([&] { return Upload("a", "...").status(); });
  FailEachStatementOf([&] {
    return Apply({.map_id = "a", .edits = {SetCell({0, 0}, 2)}, .request_id = "r"}).status();
  });
  FailEachStatementOf([&] { return catalog->Fork({"a", "b", {}, "r"}).status(); });
  FailEachStatementOf([&] { return Set("b", {1, 0}, 3).status(); });
  FailEachStatementOf([&] { return catalog->Delete("a", "r"); });
  EXPECT_EQ(Drawing("b"), "23.");
  ASSERT_OK(catalog->Delete("b"));
  seconds += 600;  // For the receipts.
  EXPECT_TRUE(Eventually([&] { return catalog->stats().stored_bytes == 0; }));
}

TEST_P(StoreFailure, OfAnAllocationLeavesNoTransactionOpen) {
  ASSERT_OK(Upload("a", "..."));
  hook = [](const std::string& statement) {
    if (absl::StartsWith(statement, "INSERT")) throw std::bad_alloc();
    return absl::OkStatus();
  };
  EXPECT_THAT(Set("a", {0, 0}, 2), FailsWith(Code::kResourceExhausted, "memory"));
  hook = nullptr;
  EXPECT_OK(Set("a", {1, 0}, 3));
  EXPECT_EQ(Drawing("a"), ".3.");
}

class SqliteFailure : public CatalogFixture {};

TEST_F(SqliteFailure, AtEachStatementOfALoad) {
  ASSERT_OK(Upload("a", "..."));
  ASSERT_OK(catalog->Fork({"a", "b", {}}));
  ASSERT_OK(Set("b", {1, 0}, 3));
  Restart();
  for (int failing = 0; failing < 4; ++failing) {
    hook = [failing, statements = 0](const std::string& /*statement*/) mutable {
      return statements++ == failing ? absl::UnavailableError("") : absl::OkStatus();
    };
    EXPECT_EQ(Drawing("b"), "UNAVAILABLE");
  }
  hook = nullptr;
  EXPECT_EQ(Drawing("b"), ".3.");
}

TEST_F(SqliteFailure, OfCompactionIsReportedAndLosesNoEdit) {
  const auto reports = std::make_shared<std::atomic<int>>();
  options.on_background_error = [reports](const absl::Status& /*status*/) { ++*reports; };
  Restart();
  ASSERT_OK(Upload("a", Field(300)));
  hook = [](const std::string& statement) {
    return absl::StrContains(statement, "SET parent = 0") ? absl::UnavailableError("")
                                                          : absl::OkStatus();
  };
  EXPECT_OK(Apply({.map_id = "a", .edits = {{{0, 0, 300, 300}, 2U}}}));
  EXPECT_EQ(*reports, 1);
  Restart();
  EXPECT_EQ(Cost("a", Cell{0, 0}, Cell{299, 0}), 598);
}

TEST_F(SqliteFailure, WhenTheFileReallyCannotGrow) {
  const auto reports = std::make_shared<std::atomic<int>>();
  options.on_background_error = [reports](const absl::Status& /*status*/) { ++*reports; };
  Restart();
  ASSERT_OK(Upload("a", "..."));
  std::string noise(100'000, '.');
  std::mt19937 random(1);
  for (size_t i = 0; i < noise.size(); ++i)
    noise[i] = i % 1000 == 999 ? '/' : "23456789"[random() % 8];
  noise.pop_back();

  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight = {30'000, usual.rlim_max};
  const auto usual_handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const absl::Status status = Upload("a", noise).status();
  EXPECT_EQ(Upload("b", noise).status(), status);
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, usual_handler);

  EXPECT_THAT(status, FailsWith(Code::kResourceExhausted, "disk is full (File too large)"));
  EXPECT_TRUE(catalog->stats().store_full);
  EXPECT_EQ(*reports, 1);
  EXPECT_EQ(Drawing("a"), "...");
  EXPECT_OK(Set("a", {0, 0}, 2));
  EXPECT_FALSE(catalog->stats().store_full);
  Restart();
  EXPECT_EQ(Drawing("a"), "2..");
}

TEST_F(SqliteFailure, ADamagedMapIsNamedAndCanBeReplaced) {
  ASSERT_OK(Upload("a", "..."));
  ASSERT_OK(Set("a", {0, 0}, 2));
  catalog.reset();
  ASSERT_OK(sql::OpenSqliteFile(site.spec())
                .value()
                ->Query("UPDATE pathfinder_revisions SET data = substr(data, 1, length(data) - 1) "
                        "WHERE parent = 0"));
  Restart();
  EXPECT_THAT(catalog->Get("a"), FailsWith(Code::kDataLoss, "damaged"));
  ASSERT_OK(Upload("a", "..."));
  EXPECT_EQ(Drawing("a"), "...");

  // The same, when the store would take the upload for what it holds already.
  catalog.reset();
  ASSERT_OK(sql::OpenSqliteFile(site.spec())
                .value()
                ->Query("UPDATE pathfinder_revisions SET data = x'00'"));
  Restart();
  ASSERT_OK(Upload("a", "..."));
  Restart();
  EXPECT_EQ(Drawing("a"), "...");
}

}  // namespace

}  // namespace pathfinder::test
