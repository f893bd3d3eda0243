#include "tests/server/store/postgres_server.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <libpq-fe.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <memory>
#include <sstream>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "tests/support/find_program.h"

namespace pathfinder::test {
namespace {

int UnusedLoopbackPort() {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof(address);
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  const int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const bool bound = bind(probe, generic, size) == 0 && getsockname(probe, generic, &size) == 0;
  close(probe);
  if (!bound) throw std::runtime_error("no free port on loopback");
  return ntohs(address.sin_port);
}

}  // namespace

PostgresServer::PostgresServer()
    : user_(geteuid()), group_(getegid()), port_(UnusedLoopbackPort()) {
  if (user_ == 0) {  // PostgreSQL refuses to run as root.
    const passwd* nobody = getpwnam("nobody");
    if (nobody == nullptr) Fail("there is no user named nobody to run it");
    user_ = nobody->pw_uid;
    group_ = nobody->pw_gid;
  }
  const std::string password_file = folder_.File("password");
  std::ofstream(password_file) << kPassword;
  for (const std::string& path : {folder_.path().string(), password_file}) {
    if (chown(path.c_str(), user_, group_) != 0) Fail("cannot hand over " + path);
  }
  const pid_t initdb = Spawn("initdb", {"--pgdata=data", "--username=pathfinder",
                                        "--pwfile=password", "--auth=scram-sha-256", "--locale=C",
                                        "--encoding=UTF8", "--no-sync", "--wal-segsize=1"});
  if (int status = 0; waitpid(initdb, &status, 0) != initdb || status != 0) Fail("initdb failed");
  Start();
}

std::string PostgresServer::url(const std::string& password) const {
  return absl::StrCat("postgresql://pathfinder:", password, "@127.0.0.1:", port_, "/postgres");
}

void PostgresServer::Start() {
  // Only the process ever crashes here, never the machine, so nothing need reach the disk.
  process_ =
      Spawn("postgres", {"-D", "data", "-p", absl::StrCat(port_), "--listen_addresses=127.0.0.1",
                         "--unix_socket_directories=", "--fsync=off", "--shared_buffers=16MB"});
  while (PQping(url().c_str()) != PQPING_OK) {
    if (waitpid(process_, nullptr, WNOHANG) != 0) {
      process_ = 0;
      Fail("postgres ended");
    }
    absl::SleepFor(absl::Milliseconds(10));
  }
}

void PostgresServer::Stop() {
  if (process_ == 0) return;
  kill(process_, SIGQUIT);
  waitpid(process_, nullptr, 0);
  process_ = 0;
}

void PostgresServer::Execute(const std::string& sql) const {
  const std::unique_ptr<PGconn, decltype(&PQfinish)> connection(PQconnectdb(url().c_str()),
                                                                PQfinish);
  PQclear(PQexec(connection.get(), sql.c_str()));
  if (const std::string error = PQerrorMessage(connection.get()); !error.empty()) Fail(error);
}

pid_t PostgresServer::Spawn(const std::string& program, std::vector<std::string> arguments) const {
  // Debian keeps the database's own programs off the PATH.
  const std::filesystem::path initdb = FindProgram("initdb", "/usr/lib/postgresql/*/bin");
  if (initdb.empty()) Fail("install postgresql");
  arguments.insert(arguments.begin(), canonical(initdb).replace_filename(program));
  std::vector<char*> argv(arguments.size() + 1);
  for (size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();

  const pid_t child = fork();
  if (child < 0) Fail("cannot fork");
  if (child > 0) return child;
  // In this order, because a change of user clears the signal.
  if (chdir(folder_.path().c_str()) == 0 && setgid(group_) == 0 && setuid(user_) == 0 &&
      prctl(PR_SET_PDEATHSIG, SIGQUIT) == 0) {
    const int log = open("log", O_WRONLY | O_CREAT | O_APPEND, 0644);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    execv(argv[0], argv.data());
  }
  _exit(127);
}

void PostgresServer::Fail(const std::string& what) const {
  std::ostringstream log;
  log << std::ifstream(folder_.File("log")).rdbuf();
  throw std::runtime_error(absl::StrCat("the tests' PostgreSQL: ", what, "\n", log.str()));
}

}  // namespace pathfinder::test
