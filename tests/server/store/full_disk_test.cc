// A SQLite store whose files really cannot grow. Each case runs in a child process, which has a
// small file system of its own or a limit on the size of a file.

#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <fstream>
#include <map>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "tests/server/store/store_fixture.h"

namespace pathfinder::test {
namespace {

// The kind of limit, and its size in MiB.
using RoomLimit = std::tuple<std::string, int>;

class FullDisk : public testing::WithParamInterface<RoomLimit>, public StoreFixture {
 protected:
  FullDisk() : StoreFixture("memory") {}

  void WithLittleRoom(absl::FunctionRef<void()> body) {
    constexpr int kCannotMount = 77;
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
      if (!Confine()) _exit(kCannotMount);
      Restart();
      body();
      std::fflush(nullptr);
      _exit(HasFailure() ? 1 : 0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (WEXITSTATUS(status) == kCannotMount) GTEST_SKIP() << "user namespaces are not allowed here";
    EXPECT_EQ(status, 0);
  }

  void Restart() {
    store.reset();
    store = OpenStore(folder.File("maps.db")).value();
  }

  // Uploads maps of `bytes`, then ever smaller ones, until not a byte more goes in.
  void Fill(size_t bytes) {
    while (bytes > 0) {
      const std::string id = absl::StrCat("map/", uploads++);
      const std::string content(bytes, static_cast<char>('a' + uploads % 26));
      const absl::Status status = Put(id, content).status();
      if (status.ok()) {
        kept[id] = content;
        continue;
      }
      ASSERT_THAT(status, FailsWith(Code::kResourceExhausted, "disk is full"));
      ASSERT_TRUE(IsDiskFull(status));
      ASSERT_EQ(Read(id), "NOT_FOUND");
      bytes = bytes > 1000 ? bytes / 3 : 0;
    }
  }

  // As another program on the same disk would.
  void TakeWhatIsLeft() {
    if (!is_disk) return;
    std::ofstream log(folder.File("log"), std::ios::app);
    while (log << std::string(4096, 'x') << std::flush) {
    }
  }

  void ExpectAllKept() {
    for (const auto& [id, content] : kept) ASSERT_TRUE(Read(id) == content) << id;
  }

  const bool is_disk = std::get<0>(GetParam()) == "disk";
  const size_t room = static_cast<size_t>(std::get<1>(GetParam())) << 20;
  TemporaryFolder folder;
  int uploads = 0;
  std::map<std::string, std::string> kept;

 private:
  bool Confine() {
    if (!is_disk) {
      std::signal(SIGXFSZ, SIG_IGN);
      const rlimit limit = {room, room};
      return setrlimit(RLIMIT_FSIZE, &limit) == 0;
    }
    const std::string user = absl::StrCat("0 ", geteuid(), " 1");
    const std::string group = absl::StrCat("0 ", getegid(), " 1");
    if (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) return false;
    std::ofstream("/proc/self/setgroups") << "deny";
    std::ofstream("/proc/self/uid_map") << user;
    std::ofstream("/proc/self/gid_map") << group;
    return mount("tmpfs", folder.path().c_str(), "tmpfs", 0, absl::StrCat("size=", room).c_str()) ==
           0;
  }
};

INSTANTIATE_TEST_SUITE_P(Limits, FullDisk,
                         testing::Combine(testing::Values("disk", "file"), testing::Values(2, 24)),
                         [](const auto& limit) {
                           return absl::StrCat(std::get<0>(limit.param), std::get<1>(limit.param));
                         });

TEST_P(FullDisk, RefusesWritesServesReadsAndIsMendedByADelete) {
  WithLittleRoom([&] {
    ASSERT_OK(Put("large", std::string(room / 4, 'x')));
    Fill(room / 16);
    ExpectAllKept();
    EXPECT_GT(Usage().bytes, room / 2) << "the room was wasted";

    Restart();
    ExpectAllKept();
    EXPECT_TRUE(IsDiskFull(Put("next", std::string(room / 16, 'y')).status()));
    TakeWhatIsLeft();
    ASSERT_OK(store->Delete("large", "request", now));
    EXPECT_OK(Put("next", std::string(room / 16, 'y')));
    Restart();
    ExpectAllKept();
  });
}

TEST_P(FullDisk, LetsEveryMapBeDeletedOrExpireThoughOthersTakeTheRoom) {
  WithLittleRoom([&] {
    ASSERT_OK(Put("edited", "x", {}, absl::Seconds(1)));
    for (int i = 0; i < 200; ++i) {
      ASSERT_OK(Append("edited", std::string(100, 'e'), {}, absl::StrCat(i)));
      ASSERT_OK(store->Fork({"edited", absl::StrCat("fork/", i)}, now));
    }
    Fill(room / 8);
    // These free nothing, and their receipts need room.
    for (int i = 0; i < 200; ++i) {
      TakeWhatIsLeft();
      ASSERT_OK(store->Delete(absl::StrCat("fork/", i), std::string(128, 'r'), now));
    }
    now += kReceiptLifetime;
    TakeWhatIsLeft();
    ASSERT_OK(store->Sweep(now));
    ExpectAllKept();
    for (const auto& [id, content] : kept) {
      TakeWhatIsLeft();
      ASSERT_OK(store->Delete(id, "", now));
    }
    EXPECT_EQ(Usage().bytes, 0);
  });
}

}  // namespace
}  // namespace pathfinder::test
