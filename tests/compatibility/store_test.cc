// v1.1/store.sql is a dump of format 2 with every field of every kind of map, and every kind of
// edit in their logs. Each line of maps.jsonl is what GetMap gave for one of them.

#include <fstream>
#include <string>

#include "google/protobuf/util/json_util.h"
#include "gtest/gtest.h"
#include "tests/e2e/messages.h"
#include "tests/e2e/server_process.h"
#include "tests/e2e/service_client.h"
#include "tests/server/store/sqlite_file.h"
#include "tests/support/temporary_folder.h"

namespace pathfinder::test {
namespace {

TEST(Compatibility, AStoreOfRelease11OpensWhole) {
  const TemporaryFolder folder;
  ExecuteOn(folder.File("maps.db"), ContentsOf(PATHFINDER_RELEASES "v1.1/store.sql"));
  const ServerProcess server({}, {"PATHFINDER_STORE=" + folder.File("maps.db")});
  const ServiceClient client(server.address());

  int maps = 0;
  std::ifstream lines(PATHFINDER_RELEASES "v1.1/maps.jsonl");
  for (std::string line; std::getline(lines, line); ++maps) {
    v1::GetMapResponse then;
    ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(line, &then).ok());
    const std::string id = then.map().map_id();
    v1::GetMapResponse now = client.Call(GetRequest(id, "include_data: true")).value();
    now.mutable_map()->clear_indexed();
    now.mutable_map()->clear_memory_bytes();
    now.mutable_map()->clear_own_memory_bytes();
    EXPECT_EQ(now.DebugString(), then.DebugString());
    if (!id.starts_with("content:")) continue;
    v1::UploadMapRequest again;
    *again.mutable_grid() = then.grid();
    EXPECT_EQ(client.Call(again).value().map().map_id(), id);
  }
  EXPECT_EQ(maps, 6);
}

}  // namespace
}  // namespace pathfinder::test
