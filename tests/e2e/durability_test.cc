// What has been acknowledged survives kill -9, at any moment.

#include <sys/resource.h>

#include <map>
#include <optional>
#include <random>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "gtest/gtest.h"
#include "tests/e2e/messages.h"
#include "tests/e2e/server_process.h"
#include "tests/e2e/service_client.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

class Durability : public testing::Test {
 protected:
  static constexpr uint32_t kSide = 64;

  Durability() { Start(); }

  void Start() {
    server.emplace(std::vector<std::string>{"--store", folder.File("maps.db"), "--metrics-listen",
                                            "127.0.0.1:0"});
    client.emplace(server->address());
  }

  // Calls `write` until it fails, kills the server meanwhile, and starts another.
  void CrashDuring(absl::FunctionRef<absl::Status()> write) {
    std::jthread writer([&] {
      absl::Status status;
      while (status.ok()) status = write();
      EXPECT_THAT(status, FailsWith(absl::StatusCode::kUnavailable, ""));
    });
    absl::SleepFor(absl::Microseconds(random() % 30'000));
    server->Kill();
    writer.join();
    Start();
  }

  v1::GetMapResponse Download(const std::string& map_id) {
    return client->Call(GetRequest(map_id, "include_data: true")).value();
  }

  // The call with this number: three rectangles, and enough cells that the log is often compacted.
  static v1::EditMapRequest NumberedEdit(uint32_t number) {
    std::mt19937 content(number);
    v1::EditMapRequest request;
    request.set_map_id("world");
    request.set_request_id(absl::StrCat("edit-", number));
    for (int i = 0; i < 3; ++i) {
      v1::Edit& edit = *request.add_edits();
      edit.mutable_region()->set_y(static_cast<int32_t>(content() % (kSide - 8)));
      edit.mutable_region()->set_width(kSide);
      edit.mutable_region()->set_height(8);
      for (uint32_t cell = 0; cell < 8 * kSide; ++cell)
        *edit.mutable_cells() += static_cast<char>(content());
    }
    return request;
  }

  static std::string After(const v1::EditMapRequest& request, std::string cells) {
    for (const v1::Edit& edit : request.edits()) {
      cells.replace(edit.region().y() * kSide, edit.cells().size(), edit.cells());
    }
    return cells;
  }

  TemporaryFolder folder;
  std::mt19937 random{5};
  std::optional<ServerProcess> server;
  std::optional<ServiceClient> client;
};

TEST_F(Durability, EditsAreWholeKeptAndAppliedOnce) {
  std::string cells(kSide * kSide, '\0');
  // The version after each number of edits.
  std::vector<uint64_t> versions = {
      client->Call(CellsUpload("world", kSide, kSide, cells)).value().map().version()};
  const auto send_next = [&] {
    const v1::EditMapRequest request = NumberedEdit(versions.size());
    const auto response = client->Call(request);
    if (!response.ok()) return response.status();
    EXPECT_GT(response->map().version(), versions.back());
    versions.push_back(response->map().version());
    cells = After(request, cells);
    return absl::OkStatus();
  };

  for (int crash = 0; crash < 100; ++crash) {
    SCOPED_TRACE(absl::StrCat("crash ", crash, ", in edit ", versions.size()));
    CrashDuring(send_next);
    const v1::GetMapResponse found = Download("world");
    const bool last_one_landed = found.map().version() != versions.back();
    ASSERT_TRUE(found.grid().cells() ==
                (last_one_landed ? After(NumberedEdit(versions.size()), cells) : cells));

    ASSERT_OK(send_next());
    ASSERT_EQ(versions.back() == found.map().version(), last_one_landed);
    const uint32_t recent = std::max<int>(1, static_cast<int>(versions.size()) - 3);
    ASSERT_EQ(client->Call(NumberedEdit(recent)).value().map().version(), versions[recent]);
    ASSERT_TRUE(Download("world").grid().cells() == cells);
  }
}

TEST_F(Durability, UploadsForksAndDeletesAreKept) {
  std::map<uint32_t, uint64_t> fork_versions;
  uint32_t number = 0;
  const auto upload_of = [](uint32_t n) {
    return RoughUpload(absl::StrCat("level/", n), kSide, n);
  };
  // Every other source is deleted once it has been forked.
  const auto write = [&]() -> absl::Status {
    const v1::UploadMapRequest upload = upload_of(++number);
    if (const auto uploaded = client->Call(upload); !uploaded.ok()) return uploaded.status();
    const auto fork = client->Call(ForkRequestOf(upload.map_id(), absl::StrCat("match/", number)));
    absl::Status status = fork.status();
    if (status.ok() && number % 2 == 0)
      status = client->Call(DeleteRequest(upload.map_id())).status();
    if (status.ok()) fork_versions[number] = fork->map().version();
    return status;
  };
  for (int crash = 0; crash < 10; ++crash) {
    CrashDuring(write);
    ASSERT_OK(write());  // On a slow disk none would end before the next crash.
  }

  for (const auto& [n, version] : fork_versions) {
    const v1::UploadMapRequest upload = upload_of(n);
    const v1::GetMapResponse fork = Download(absl::StrCat("match/", n));
    EXPECT_EQ(fork.map().version(), version);
    EXPECT_TRUE(fork.grid().cells() == upload.grid().cells());
    if (n % 2 == 0) {
      EXPECT_THAT(client->Call(GetRequest(upload.map_id())),
                  FailsWith(absl::StatusCode::kNotFound, upload.map_id()));
    } else {
      EXPECT_TRUE(Download(upload.map_id()).grid().cells() == upload.grid().cells());
    }
  }
}

TEST_F(Durability, ARetryAfterACrashUndoesNoLaterWrite) {
  v1::UploadMapRequest upload = DrawnUpload("level", "...");
  v1::ForkMapRequest fork = ForkRequestOf("level", "match");
  v1::DeleteMapRequest removal = DeleteRequest("match");
  upload.set_request_id("upload");
  fork.set_request_id("fork");
  removal.set_request_id("delete");
  const uint64_t uploaded = client->Call(upload).value().map().version();
  const uint64_t forked = client->Call(fork).value().map().version();
  ASSERT_OK(client->Call(removal));
  const uint64_t edited = client->Call(CellEdit("level", {{0, 0}}, 2)).value().map().version();
  const uint64_t replaced = client->Call(DrawnUpload("match", "#")).value().map().version();
  server->Kill();
  Start();

  EXPECT_EQ(client->Call(upload).value().map().version(), uploaded);
  EXPECT_EQ(client->Call(fork).value().map().version(), forked);
  EXPECT_OK(client->Call(removal));
  EXPECT_EQ(Download("level").map().version(), edited);
  EXPECT_EQ(Download("match").map().version(), replaced);
}

TEST_F(Durability, ALimitOnFileSizeFailsWritesUntilAMapIsDeleted) {
  const rlimit limit = {1 << 20, 1 << 20};
  ASSERT_EQ(prlimit(server->pid(), RLIMIT_FSIZE, &limit, nullptr), 0);
  const auto upload = [&](uint32_t number) {
    return client->Call(RoughUpload(absl::StrCat(number), 512, number)).status();
  };
  uint32_t number = 0;
  while (number < 100 && upload(number).ok()) ++number;
  EXPECT_THAT(upload(number), FailsWith(absl::StatusCode::kResourceExhausted, "disk is full"));
  EXPECT_EQ(server->Metric("pathfinder_store_full"), 1);
  server->AwaitLog("disk is full");
  EXPECT_OK(client->Call(FindRequest("0", {0, 0}, {9, 9})));

  ASSERT_OK(client->Call(DeleteRequest("0")));
  ASSERT_OK(client->Call(DeleteRequest("1")));
  EXPECT_OK(upload(number));
  EXPECT_EQ(server->Metric("pathfinder_store_full"), 0);
}

}  // namespace

}  // namespace pathfinder::test
