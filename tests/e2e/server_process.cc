#include "tests/e2e/server_process.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>

#include "absl/base/config.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"

namespace pathfinder::test {
namespace {

std::vector<char*> Pointers(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

ServerProcess::ServerProcess(std::nullptr_t, const std::vector<std::string>& flags,
                             const std::vector<std::string>& environment, const Ulimits& ulimits) {
  std::vector<std::string> arguments = {PATHFINDER_SERVER_PROGRAM};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  // The first of two variables with one name wins.
  std::vector<std::string> variables = environment;
  variables.insert(variables.end(), {"PATHFINDER_LISTEN=127.0.0.1:0", "PATHFINDER_STORE=memory"});
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!absl::StartsWith(*variable, "PATHFINDER_")) variables.emplace_back(*variable);
  }
  const std::vector<char*> argv = Pointers(arguments);
  const std::vector<char*> envp = Pointers(variables);
  const int log = open(folder_.File("log").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);

  // Not fork, which would run gRPC's handlers and copy the test's page tables.
  // NOLINTNEXTLINE(bugprone-unsafe-functions)
  const pid_t child = vfork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const auto& [resource, most] : ulimits) {
      const rlimit limit = {most, most};
      setrlimit(resource, &limit);
    }
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    execve(argv[0], argv.data(), envp.data());
    _exit(127);
  }
  close(log);
  if (child < 0) throw std::runtime_error("cannot start the server");
  pid_ = child;
}

ServerProcess::ServerProcess(const std::vector<std::string>& flags,
                             const std::vector<std::string>& environment, const Ulimits& ulimits)
    : ServerProcess(nullptr, flags, environment, ulimits) {
  const std::string rest = AwaitLog("listening on ");
  address_ = rest.substr(0, rest.find('"'));  // A JSON line goes on after it.
}

ServerProcess::~ServerProcess() {
#ifdef ABSL_HAVE_ADDRESS_SANITIZER
  // Leaks are reported only at an orderly exit, and SIGKILL could cut another report short.
  Signal(SIGTERM);
  const absl::Time give_up = absl::Now() + absl::Seconds(30);
  while (!Reap(WNOHANG) && absl::Now() < give_up) absl::SleepFor(absl::Milliseconds(2));
#endif
  Kill();
  // A test may expect its call to fail, and so not notice that the server died of it.
  const std::string log = Log();
  if (absl::StrContains(log, "Sanitizer") || absl::StrContains(log, ": runtime error: ")) {
    std::cerr << "a sanitizer reported a fault in the server:\n" << log;
    std::abort();
  }
}

ServerProcess::Ending ServerProcess::RunToEnd(const std::vector<std::string>& flags,
                                              const std::vector<std::string>& environment) {
  ServerProcess server(nullptr, flags, environment);
  const absl::Time give_up = absl::Now() + absl::Seconds(30);
  while (!server.Reap(WNOHANG) && absl::Now() < give_up) absl::SleepFor(absl::Milliseconds(2));
  server.Kill();
  return {server.exit_code_, server.Log()};
}

std::string ServerProcess::Log() const {
  std::ostringstream text;
  text << std::ifstream(folder_.File("log")).rdbuf();
  return text.str();
}

std::string ServerProcess::AwaitLog(const std::string& text) {
  const absl::Time give_up = absl::Now() + absl::Seconds(60);
  while (true) {
    const bool hopeless = Reap(WNOHANG) || absl::Now() > give_up;
    const std::string log = Log();
    const size_t start = log.find(text);
    if (const size_t end = log.find('\n', start); end != std::string::npos) {
      return log.substr(start + text.size(), end - start - text.size());
    }
    if (hopeless)
      throw std::runtime_error(absl::StrCat("the server never said '", text, "':\n", log));
    absl::SleepFor(absl::Milliseconds(2));
  }
}

bool ServerProcess::Reap(int options) {
  if (int status = 0; pid_ != 0 && waitpid(pid_, &status, options) == pid_) {
    exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    pid_ = 0;
  }
  return pid_ == 0;
}

void ServerProcess::Signal(int signal) const {
  if (pid_ != 0) kill(pid_, signal);
}

int ServerProcess::Wait() {
  Reap(0);
  return exit_code_;
}

int ServerProcess::Terminate() {
  Signal(SIGTERM);
  return Wait();
}

void ServerProcess::Kill() {
  Signal(SIGKILL);
  Wait();
}

std::string ServerProcess::Metrics() {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(std::stoi(AwaitLog("metrics at http://127.0.0.1:")));
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  const int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const std::string request = "GET /metrics HTTP/1.0\r\n\r\n";
  std::string page;
  if (connect(connection, reinterpret_cast<sockaddr*>(&address), sizeof(address)) == 0 &&
      write(connection, request.data(), request.size()) > 0) {
    std::array<char, 1 << 14> buffer;
    for (ssize_t size = 0; (size = read(connection, buffer.data(), buffer.size())) > 0;) {
      page.append(buffer.data(), size);
    }
  }
  close(connection);
  if (page.empty()) throw std::runtime_error("the server gave no metrics:\n" + Log());
  return page;
}

double ServerProcess::Metric(const std::string& series) {
  const std::string page = Metrics();
  const size_t line = page.find("\n" + series + " ");
  return line == std::string::npos ? 0 : std::stod(page.substr(line + series.size() + 2, 32));
}

double ServerProcess::CpuSeconds() const {
  clockid_t clock{};
  timespec used{};
  if (pid_ == 0 || clock_getcpuclockid(pid_, &clock) != 0 || clock_gettime(clock, &used) != 0) {
    throw std::runtime_error("the server has ended:\n" + Log());
  }
  return absl::ToDoubleSeconds(absl::DurationFromTimespec(used));
}

size_t ServerProcess::ResidentBytes() const {
  size_t pages = 0;
  std::ifstream(absl::StrCat("/proc/", pid_, "/statm")) >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

size_t ServerProcess::PeakResidentBytes() const {
  std::ifstream status(absl::StrCat("/proc/", pid_, "/status"));
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  size_t kibibytes = 0;
  if (!(status >> kibibytes)) throw std::runtime_error("the server has ended");
  return kibibytes << 10;
}

}  // namespace pathfinder::test
