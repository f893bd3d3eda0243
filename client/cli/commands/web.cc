// pathfinder web

#include <semaphore.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include "client/cli/arguments/connection_flags.h"
#include "client/cli/arguments/flags.h"
#include "client/cli/arguments/parse.h"
#include "client/cli/commands/commands.h"
#include "client/cli/maps/dropped_map.h"
#include "client/web/gateway.h"

namespace pathfinder::cli {
namespace {

// Catches SIGINT and SIGTERM from its construction on.
class StopSignals {
 public:
  StopSignals() {
    sem_init(&received_, 0, 0);
    for (const int signal : {SIGINT, SIGTERM})
      std::signal(signal, [](int) { sem_post(&received_); });
  }

  // After this, another signal ends the program at once.
  void Wait() const {
    while (sem_wait(&received_) != 0) continue;
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  }

 private:
  static inline sem_t received_;
};

class WebCommand {
 public:
  explicit WebCommand(CLI::App& command) {
    // The server reads PATHFINDER_LISTEN and others of these names, so here they have WEB in them.
    command.add_option("--listen", listen_, listen_ + " by default; port 0 picks a free one")
        ->type_name("HOST:PORT")
        ->envname("PATHFINDER_WEB_LISTEN");
    AddRepeated(command, "--allow-origin", origins_,
                "A site whose pages may call the API, or a name of the gateway's own; * for all")
        ->type_name("SCHEME://HOST[:PORT]")
        ->delimiter(',')
        ->envname("PATHFINDER_WEB_ALLOW_ORIGIN");
    command.add_option("--tls-cert", cert_file_, "Serve HTTPS with this certificate")
        ->type_name("FILE")
        ->envname("PATHFINDER_WEB_TLS_CERT");
    command.add_option("--tls-key", key_file_, "Its private key")
        ->type_name("FILE")
        ->envname("PATHFINDER_WEB_TLS_KEY");
    command
        .add_option("--max-upload-mb", max_upload_mb_,
                    "The largest body of a write; 256 by default")
        ->transform(WholeNumber(1, 1024))
        ->envname("PATHFINDER_WEB_MAX_UPLOAD_MB");
    command
        .add_option("--stall-timeout", stall_timeout_,
                    "Drop a caller whose request stops arriving; " + stall_timeout_ + " by default")
        ->type_name("TIME")
        ->envname("PATHFINDER_WEB_STALL_TIMEOUT");
  }

  Result Run(const Session& session) const {
    if (session.options.tls && !session.options.tls->client_cert_pem.empty()) {
      return Invalid("web takes no --tls-client-cert: every caller would get in by it");
    }
    ASSIGN_OR_RETURN(const web::HttpOptions options, Options());
    const bool tls = !options.tls_cert.empty();
    ASSIGN_OR_RETURN(web::Origins origins, web::Origins::Create(origins_, listen_, tls));
    const web::Gateway gateway(session.client, std::move(origins), ReadDroppedMap,
                               max_upload_mb_ << 20);
    std::signal(SIGPIPE, SIG_IGN);
    const StopSignals stop;
    ASSIGN_OR_RETURN(const auto server, web::HttpServer::Start(options, gateway));

    if (!session.options.token.empty()) {
      PrintWarning(
          "web does not use --token: each caller sends an Authorization header of its own");
    }
    if (!server->on_loopback() && !tls) {
      PrintWarning("listening beyond loopback with no TLS: maps and tokens travel in the clear");
    }
    std::cout << "listening on " << (tls ? "https://" : "http://")
              << listen_.substr(0, listen_.rfind(':')) << ':' << server->port()
              << "\nopen that for the console; calls go to the server at " << session.server << '\n'
              << std::flush;
    stop.Wait();
    return Exit::kYes;
  }

 private:
  absl::StatusOr<web::HttpOptions> Options() const {
    if (cert_file_.empty() != key_file_.empty()) {
      return Invalid("--tls-cert and --tls-key go together");
    }
    web::HttpOptions options;
    options.listen = listen_;
    ASSIGN_OR_RETURN(options.tls_cert, ReadPem("--tls-cert", cert_file_));
    ASSIGN_OR_RETURN(options.tls_key, ReadPem("--tls-key", key_file_));
    ASSIGN_OR_RETURN(const absl::Duration stall, ParseTime("--stall-timeout", stall_timeout_));
    options.stall_timeout = absl::ToChronoMilliseconds(std::min(stall, absl::Hours(24)));
    options.all_bodies_bytes = (2 * max_upload_mb_ + 32) << 20;
    return options;
  }

  std::string listen_ = "127.0.0.1:8080";
  std::vector<std::string> origins_;
  std::string cert_file_;
  std::string key_file_;
  uint64_t max_upload_mb_ = 256;
  std::string stall_timeout_ = "10s";
};

}  // namespace

Action DefineWeb(CLI::App& command) { return ActionOf<WebCommand>(command); }

}  // namespace pathfinder::cli
