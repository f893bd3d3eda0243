// A throwaway PostgreSQL on loopback, in a child process.

#ifndef PATHFINDER_TESTS_SERVER_STORE_POSTGRES_SERVER_H_
#define PATHFINDER_TESTS_SERVER_STORE_POSTGRES_SERVER_H_

#include <sys/types.h>

#include <string>
#include <vector>

#include "tests/support/temporary_folder.h"

namespace pathfinder::test {

// Throws if it cannot start, with the database's log. The database ends with the thread that
// started it, even if the test crashes.
class PostgresServer {
 public:
  static constexpr char kPassword[] = "open-sesame";

  PostgresServer();
  PostgresServer(const PostgresServer&) = delete;
  PostgresServer& operator=(const PostgresServer&) = delete;
  ~PostgresServer() { Stop(); }

  std::string url(const std::string& password = kPassword) const;

  // Stops as a crash does, so the next Start, on the same port, runs recovery.
  void Stop();
  void Start();

  // Runs statements as an administrator would.
  void Execute(const std::string& sql) const;

 private:
  pid_t Spawn(const std::string& program, std::vector<std::string> arguments) const;
  [[noreturn]] void Fail(const std::string& what) const;

  TemporaryFolder folder_;
  uid_t user_;
  gid_t group_;
  int port_;
  pid_t process_ = 0;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SERVER_STORE_POSTGRES_SERVER_H_
