// The real pathfinder-server, as a child process on a free loopback port.

#ifndef PATHFINDER_TESTS_E2E_SERVER_PROCESS_H_
#define PATHFINDER_TESTS_E2E_SERVER_PROCESS_H_

#include <sys/types.h>

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/temporary_folder.h"

namespace pathfinder::test {

// Each is a resource, such as RLIMIT_AS, and its limit.
using Ulimits = std::vector<std::pair<int, size_t>>;

// The server is killed when this is destroyed, or when the thread that started it ends. If a
// sanitizer in the server has reported anything, the destructor prints the log and aborts.
class ServerProcess {
 public:
  // Returns once the server listens, and throws with its log if it does not. Unless `flags` or
  // `environment` ("NAME=value") say otherwise, its store is `memory`. It inherits no PATHFINDER_
  // variable.
  explicit ServerProcess(const std::vector<std::string>& flags = {},
                         const std::vector<std::string>& environment = {},
                         const Ulimits& ulimits = {});
  ServerProcess(const ServerProcess&) = delete;
  ServerProcess& operator=(const ServerProcess&) = delete;
  ~ServerProcess();

  struct Ending {
    int exit_code = 0;
    std::string output;
  };
  // Runs a server that is expected to end by itself.
  static Ending RunToEnd(const std::vector<std::string>& flags,
                         const std::vector<std::string>& environment = {});

  const std::string& address() const { return address_; }  // "127.0.0.1:PORT"
  pid_t pid() const { return pid_; }

  // Everything that it has printed.
  std::string Log() const;

  // The rest of the first log line that holds `text`. Throws if none appears.
  std::string AwaitLog(const std::string& text);

  void Signal(int signal) const;
  int Wait();       // The exit code, or 128 plus the signal that ended it.
  int Terminate();  // SIGTERM, then Wait.
  void Kill();      // SIGKILL, then Wait.

  // These need "--metrics-listen", "127.0.0.1:0". A series that is not there yet reads 0.
  std::string Metrics();
  double Metric(const std::string& series);

  double CpuSeconds() const;
  size_t ResidentBytes() const;
  size_t PeakResidentBytes() const;

 private:
  ServerProcess(std::nullptr_t, const std::vector<std::string>& flags,
                const std::vector<std::string>& environment, const Ulimits& ulimits = {});
  bool Reap(int options);

  TemporaryFolder folder_;
  pid_t pid_ = 0;  // 0 once it has ended.
  int exit_code_ = 0;
  std::string address_;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_E2E_SERVER_PROCESS_H_
