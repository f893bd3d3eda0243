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
#include <utility>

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

std::string UrlOf(const std::string& hosts,
                  const std::string& password = PostgresServer::kPassword) {
  return absl::StrCat("postgresql://pathfinder:", password, "@", hosts, "/postgres");
}

std::string Loopback(int port) { return absl::StrCat("127.0.0.1:", port); }

void EndAtOnce(pid_t& process) {
  if (process == 0) return;
  kill(process, SIGQUIT);
  waitpid(process, nullptr, 0);
  process = 0;
}

}  // namespace

PostgresServer::PostgresServer() : port_(UnusedLoopbackPort()) {
  std::ofstream(folder_.File("password")) << kPassword;
  HandOverFolder();
  RunToEnd("initdb",
           {"--pgdata=data", "--username=pathfinder", "--pwfile=password", "--auth=scram-sha-256",
            "--locale=C", "--encoding=UTF8", "--no-sync", "--wal-segsize=1"});
  Start();
}

PostgresServer::PostgresServer(const PostgresServer& primary, Role /*role*/)
    : port_(UnusedLoopbackPort()) {
  HandOverFolder();
  RunToEnd("pg_basebackup",
           {"--pgdata=data", "--dbname=" + primary.url(), "--checkpoint=fast", "--no-sync"});
  std::ofstream(folder_.File("data/standby.signal")).flush();
  HandOverFolder();
  Start();
}

PostgresServer::~PostgresServer() {
  EndAtOnce(pooler_);
  Stop();
}

std::string PostgresServer::url(const std::string& password) const {
  return UrlOf(Loopback(port_), password);
}

std::string PostgresServer::UrlAfter(const PostgresServer& first) const {
  return UrlOf(absl::StrCat(Loopback(first.port_), ",", Loopback(port_)));
}

void PostgresServer::Start() {
  // Only the process ever crashes here, never the machine, so nothing need reach the disk.
  process_ = Spawn(PathOf("postgres"),
                   {"-D", "data", "-p", absl::StrCat(port_), "--listen_addresses=127.0.0.1",
                    "--unix_socket_directories=", "--fsync=off", "--shared_buffers=16MB"});
  AwaitAnswer(process_, url());
}

void PostgresServer::Stop() { EndAtOnce(process_); }

std::string PostgresServer::StartPooler(const std::string& pool_mode) {
  const std::filesystem::path program = FindProgram("pgbouncer", "/usr/sbin");
  if (program.empty()) Fail("install pgbouncer");
  const int port = UnusedLoopbackPort();
  std::ofstream(folder_.File("users")) << R"("pathfinder" ")" << kPassword << "\"\n";
  std::ofstream(folder_.File("pooler.ini"))
      << "[databases]\npostgres = host=127.0.0.1 port=" << port_
      << "\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = " << port
      << "\nunix_socket_dir =\nauth_type = plain\nauth_file = users\npool_mode = " << pool_mode
      << "\ndefault_pool_size = " << (pool_mode == "session" ? 20 : 1) << "\n";
  HandOverFolder();
  pooler_ = Spawn(program, {"pooler.ini"});
  AwaitAnswer(pooler_, UrlOf(Loopback(port)));
  return UrlOf(Loopback(port));
}

void PostgresServer::Execute(const std::string& sql) const {
  const std::unique_ptr<PGconn, decltype(&PQfinish)> connection(PQconnectdb(url().c_str()),
                                                                PQfinish);
  PQclear(PQexec(connection.get(), sql.c_str()));
  if (const std::string error = PQerrorMessage(connection.get()); !error.empty()) Fail(error);
}

void PostgresServer::HandOverFolder() {
  if (user_ == 0) {  // PostgreSQL refuses to run as root.
    const passwd* nobody = getpwnam("nobody");
    if (nobody == nullptr) Fail("there is no user named nobody to run it");
    user_ = nobody->pw_uid;
    group_ = nobody->pw_gid;
  }
  for (const char* name : {"", "password", "users", "pooler.ini", "data/standby.signal"}) {
    const std::string path = folder_.File(name);
    if (std::filesystem::exists(path) && chown(path.c_str(), user_, group_) != 0)
      Fail("cannot hand over " + path);
  }
}

void PostgresServer::RunToEnd(const std::string& program,
                              std::vector<std::string> arguments) const {
  const pid_t child = Spawn(PathOf(program), std::move(arguments));
  if (int status = 0; waitpid(child, &status, 0) != child || status != 0) Fail(program + " failed");
}

void PostgresServer::AwaitAnswer(pid_t& process, const std::string& url) const {
  while (PQping(url.c_str()) != PQPING_OK) {
    if (waitpid(process, nullptr, WNOHANG) != 0) {
      process = 0;
      Fail("it ended");
    }
    absl::SleepFor(absl::Milliseconds(10));
  }
}

// Debian keeps the database's own programs off the PATH.
std::string PostgresServer::PathOf(const std::string& program) const {
  const std::filesystem::path initdb = FindProgram("initdb", "/usr/lib/postgresql/*/bin");
  if (initdb.empty()) Fail("install postgresql");
  return canonical(initdb).replace_filename(program);
}

pid_t PostgresServer::Spawn(const std::string& path, std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), path);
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
