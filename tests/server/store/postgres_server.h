// A throwaway PostgreSQL on loopback, in a child process.

#ifndef PATHFINDER_TESTS_SERVER_STORE_POSTGRES_SERVER_H_
#define PATHFINDER_TESTS_SERVER_STORE_POSTGRES_SERVER_H_

#include <sys/types.h>
#include <unistd.h>

#include <string>
#include <vector>

#include "tests/support/temporary_folder.h"

namespace pathfinder::test {

// Throws if it cannot start, with the database's log. The database ends with the thread that
// started it, even if the test crashes.
class PostgresServer {
 public:
  static constexpr char kPassword[] = "open-sesame";

  enum Role { kAsStandby };

  PostgresServer();
  // A read-only copy of `primary` as it is now, which gets none of its later commits.
  PostgresServer(const PostgresServer& primary, Role role);
  PostgresServer(const PostgresServer&) = delete;
  PostgresServer& operator=(const PostgresServer&) = delete;
  ~PostgresServer();

  std::string url(const std::string& password = kPassword) const;
  // Names two hosts: `first`, and then this one.
  std::string UrlAfter(const PostgresServer& first) const;

  // Stops as a crash does, so the next Start, on the same port, runs recovery.
  void Stop();
  void Start();
  void Promote() const { Execute("SELECT pg_promote()"); }

  // Starts a PgBouncer, once only, and returns its URL. Unless `pool_mode` is "session", all its
  // clients share one session.
  std::string StartPooler(const std::string& pool_mode);

  // Runs statements as an administrator would.
  void Execute(const std::string& sql) const;

 private:
  void HandOverFolder();
  void RunToEnd(const std::string& program, std::vector<std::string> arguments) const;
  void AwaitAnswer(pid_t& process, const std::string& url) const;
  std::string PathOf(const std::string& program) const;
  pid_t Spawn(const std::string& path, std::vector<std::string> arguments) const;
  [[noreturn]] void Fail(const std::string& what) const;

  TemporaryFolder folder_;
  uid_t user_ = geteuid();
  gid_t group_ = getegid();
  int port_;
  pid_t process_ = 0;
  pid_t pooler_ = 0;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SERVER_STORE_POSTGRES_SERVER_H_
