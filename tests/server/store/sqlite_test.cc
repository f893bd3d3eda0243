#include <sqlite3.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "server/store/records.h"
#include "tests/server/store/sample_maps.h"
#include "tests/server/store/store_fixture.h"

namespace pathfinder::test {
namespace {

std::string ContentsOf(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

void ExecuteOn(const std::string& path, const std::string& sql, bool leave_log = false) {
  sqlite3* database = nullptr;
  sqlite3_open(path.c_str(), &database);
  sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, leave_log ? 1 : 0, nullptr);
  EXPECT_EQ(sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr), SQLITE_OK)
      << sqlite3_errmsg(database);
  sqlite3_close(database);
}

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
  ExecuteOn(path, "UPDATE pathfinder_store SET format_version = 2", /*leave_log=*/true);
  ExpectRefusedUntouched(Code::kFailedPrecondition, "format 2, from a newer release");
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
  ASSERT_OK(store->Delete("a", now));
  store.reset();
  EXPECT_LT(std::filesystem::file_size(path), 200'000);
}

// format_1.sql is a dump of a store that release 1.0 wrote. It must never be changed.
TEST_F(SqliteStore, OpensFormat1) {
  ExecuteOn(elsewhere.File("old.db"), ContentsOf(PATHFINDER_FORMAT_1));
  store = OpenStore(elsewhere.File("old.db")).value();
  const auto snapshot_of = [&](const MapHead& head) {
    return DecodeSnapshot(
               store->ReadSnapshot(store->ReadLog(head.revision, 0).value().base).value(), nullptr)
        .value();
  };

  const MapHead level = store->ReadHead("level", now).value();
  const auto grid = std::get<0>(snapshot_of(level));
  EXPECT_EQ(grid->header(), SampleHeader());
  EXPECT_EQ(grid->Cells(), kSampleCells);
  EXPECT_EQ(EncodeSnapshot(grid).digest, level.digest) << "content IDs have changed";

  const MapHead roads = store->ReadHead("roads", now).value();
  EXPECT_EQ(std::get<1>(snapshot_of(roads))->data(), SampleGraph());
  EXPECT_EQ(EncodeSnapshot(snapshot_of(roads)).digest, roads.digest) << "content IDs have changed";

  const MapHead match = store->ReadHead("match", now).value();
  EXPECT_EQ(match.expire_time, now + absl::Hours(1));
  EXPECT_EQ(store->ReadReceipt("match", "tower-1", now).value(), MapSummary(match));
  const auto edits = DecodeEdits(store->ReadLog(match.revision, 0).value().entries.at(0)).value();
  EXPECT_EQ(grid->Edited(edits).value()->Cells(), grid->Edited(SampleEdits()).value()->Cells());
  EXPECT_GT(Append("match", "more").value().version, match.version);
}

}  // namespace

}  // namespace pathfinder::test
