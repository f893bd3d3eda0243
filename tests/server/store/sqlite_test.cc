
#include <filesystem>
#include <fstream>

#include "tests/server/store/sqlite_file.h"
#include "tests/server/store/store_fixture.h"

namespace pathfinder::test {
namespace {

class SqliteStore : public StoreFixture {
 protected:
  SqliteStore() : StoreFixture("sqlite") {}

  void ExpectRefusedUntouched(Code code, const std::string& cause) {
    const std::string before = ContentsOf(path) + ContentsOf(path + "-wal");
    const absl::Status status = OpenStore(path).status();
    EXPECT_THAT(status, FailsWith(code, cause));
    EXPECT_THAT(status, FailsWith(code, path));
    EXPECT_TRUE(ContentsOf(path) + ContentsOf(path + "-wal") == before);
  }

  const std::string path = site.spec();
  TemporaryFolder elsewhere;
};

TEST_F(SqliteStore, RefusesASecondServer) {
  ASSERT_OK(Put("a", "x"));
  ExpectRefusedUntouched(Code::kFailedPrecondition, "in use by another server");
  EXPECT_OK(Append("a", "1"));
}

TEST_F(SqliteStore, RefusesANewerFormatEvenInALogThatACrashLeft) {
  store.reset();
  ExecuteOn(path, "UPDATE pathfinder_store SET format_version = 3", /*leave_log=*/true);
  ExpectRefusedUntouched(Code::kFailedPrecondition, "format 3, from a newer release");
}

TEST_F(SqliteStore, RefusesDamageAndOtherFiles) {
  ASSERT_OK(Put("a", std::string(100'000, 'x')));
  store.reset();
  std::filesystem::resize_file(path, std::filesystem::file_size(path) / 2);
  ExpectRefusedUntouched(Code::kDataLoss, "damaged");

  std::ofstream(path) << "A shopping list, saved under the wrong name.";
  ExpectRefusedUntouched(Code::kDataLoss, "not a database");

  std::filesystem::remove(path);
  ExecuteOn(path, "CREATE TABLE players (name TEXT)");
  ExpectRefusedUntouched(Code::kFailedPrecondition, "another program's database");
}

TEST_F(SqliteStore, CreatesItsFolderOrSaysWhyNot) {
  EXPECT_OK(OpenStore(elsewhere.File("new/folder/maps.db")));
  EXPECT_THAT(OpenStore(elsewhere.File("new")),
              FailsWith(Code::kFailedPrecondition, "Is a directory"));
  EXPECT_THAT(OpenStore(""), FailsWith(Code::kInvalidArgument, "a file's path"));
}

TEST_F(SqliteStore, CanBeBackedUpWhileInUse) {
  ASSERT_OK(Put("a", "x"));
  ExecuteOn(path, "VACUUM INTO '" + elsewhere.File("backup.db") + "'");
  ASSERT_OK(Append("a", "after the backup"));
  store = OpenStore(elsewhere.File("backup.db")).value();
  EXPECT_EQ(Read("a"), "x");
}

TEST_F(SqliteStore, GivesBackTheSpaceOfDeletedMaps) {
  ASSERT_OK(Put("a", std::string(4'000'000, 'x')));
  ASSERT_OK(store->Delete("a", "", now));
  store.reset();
  EXPECT_LT(std::filesystem::file_size(path), 200'000);
}

}  // namespace

}  // namespace pathfinder::test
