#include "server/flags.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <utility>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/time/time.h"
#include "server/runtime/container_limits.h"

namespace pathfinder {
namespace {

constexpr size_t kMiB = size_t{1} << 20;
constexpr int kUsageError = 2;

// Adds flags of a few kinds, each with its environment variable and its default in the help.
class FlagTable {
 public:
  explicit FlagTable(CLI::App& app) : app_(app) {}

  void Group(const std::string& name) { app_.option_defaults()->group(name); }

  CLI::Option* Text(const std::string& flag, std::string& value, const char* kind,
                    const char* help) {
    // An empty --token-file, from a shell variable that is not set, must not turn tokens off.
    return Add(flag, kind, value, help, kind, [&value](const std::string& text) {
      value = text;
      return !text.empty();
    });
  }

  void Address(const std::string& flag, std::string& value, const char* help) {
    Add(flag, "HOST:PORT", value, help, "HOST:PORT, such as 127.0.0.1:50051 or [::]:50051",
        [&value](const std::string& text) {
          const size_t colon = text.rfind(':');
          uint32_t port = 0;
          if (colon == 0 || colon == std::string::npos ||
              !absl::SimpleAtoi(text.substr(colon + 1), &port) || port > UINT16_MAX) {
            return false;
          }
          // "localhost" is two addresses, and gRPC is content if it gets either of them.
          const std::string host = text.substr(0, colon);
          value = absl::StrCat(host == "localhost" ? "127.0.0.1" : host, ":", port);
          return host.find(':') == std::string::npos || host.ends_with(']');
        });
  }

  // The flag counts in units of `unit`.
  void Number(const std::string& flag, size_t& value, size_t max, const char* help,
              size_t unit = 1) {
    Add(flag, "N", absl::StrCat(value / unit), help, absl::StrCat("a whole number from 1 to ", max),
        [&value, max, unit](const std::string& text) {
          size_t number = 0;
          if (!absl::SimpleAtoi(text, &number) || number < 1 || number > max) return false;
          value = number * unit;
          return true;
        });
  }

  void Mebibytes(const std::string& flag, size_t& bytes, const char* help) {
    Number(flag, bytes, size_t{1} << 30, help, kMiB);
  }

  void Time(const std::string& flag, std::chrono::milliseconds& value, const char* help) {
    Add(flag, "TIME", absl::FormatDuration(absl::FromChrono(value)), help,
        "seconds, or a time such as 250ms, 10s or 5m, up to 240h",
        [&value](const std::string& text) {
          absl::Duration time;
          if (!absl::ParseDuration(text, &time) && !absl::ParseDuration(text + "s", &time))
            return false;
          value = absl::ToChronoMilliseconds(absl::Ceil(time, absl::Milliseconds(1)));
          return time >= absl::ZeroDuration() && time <= absl::Hours(240);
        });
  }

  // The first choice is the default.
  template <typename T>
  void Choice(const std::string& flag, T& value, std::vector<std::pair<std::string, T>> choices,
              const char* help) {
    const std::string names = absl::StrJoin(
        choices, "|", [](std::string* out, const auto& choice) { *out += choice.first; });
    Add(flag, names, choices[0].first, help, names, [&value, choices](const std::string& text) {
      const auto found = std::ranges::find(choices, absl::AsciiStrToLower(text),
                                           &std::pair<std::string, T>::first);
      if (found != choices.end()) value = found->second;
      return found != choices.end();
    });
  }

 private:
  CLI::Option* Add(const std::string& flag, const std::string& kind, const std::string& initial,
                   const char* help, const std::string& allowed,
                   const std::function<bool(const std::string&)>& parse) {
    const std::string variable =
        "PATHFINDER" + absl::AsciiStrToUpper(absl::StrReplaceAll(flag.substr(1), {{"-", "_"}}));
    const auto store = [=](const std::string& text) {
      if (parse(text)) return;
      throw CLI::ValidationError(
          absl::StrCat(flag, " (", variable, ") is '", text, "'; allowed: ", allowed));
    };
    return app_.add_option_function<std::string>(flag, store, help)
        ->envname(variable)
        ->type_name(kind)
        ->default_str(initial)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  }

  CLI::App& app_;
};

// Empty if the user has no data folder.
std::string DefaultStore() {
  for (const auto& [variable, below] :
       {std::pair{"XDG_DATA_HOME", ""}, {"HOME", "/.local/share"}}) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && *folder != '\0')
      return absl::StrCat(folder, below, "/pathfinder/maps.db");
  }
  return "";
}

Flags DefaultsFor(const Resources& resources) {
  const auto share = [&](size_t percent, size_t min_mib, size_t max_mib) {
    return std::clamp(resources.memory_bytes / 100 * percent / kMiB, min_mib, max_mib) * kMiB;
  };
  constexpr size_t kUnlimited = SIZE_MAX;
  Flags flags;
  flags.store = DefaultStore();
  flags.cache_bytes = share(40, 1, kUnlimited);
  flags.server.threads = resources.cpus;
  flags.server.memory_bytes = resources.memory_bytes;
  flags.server.scratch_bytes = share(20, 1, kUnlimited);
  // With 2 GiB, room for four of the largest grids. Past it, gRPC closes other callers'
  // connections.
  flags.server.receive_bytes = share(15, 128, 1024);
  flags.server.reply_bytes = share(5, 1, 512);
  flags.server.queue_bytes = share(3, 1, 256);
  return flags;
}

void Declare(FlagTable table, Flags& flags) {
  rpc::ServerOptions& server = flags.server;
  table.Address("--listen", server.address, "Where to serve gRPC. Port 0 picks a free one");
  table.Text("--store", flags.store, "FILE|memory|URL",
             "A SQLite file, no storage, or postgresql://...");
  table.Number("--threads", server.threads, 1024, "Search workers");

  table.Group("Limits");
  table.Mebibytes(
      "--memory-mb", server.memory_bytes,
      "Memory for the whole server. The budgets below are shares of it unless they are set");
  table.Mebibytes("--cache-mb", flags.cache_bytes, "Memory for maps, indexes and flow fields");
  table.Number("--max-queue", server.max_queue, 1'000'000,
               "Calls that may wait for a search worker");
  table.Time("--max-call-time", server.max_call_time, "How long one call may search. 0: no limit");
  table.Number("--max-uploads", server.max_uploads, 1024, "Uploads in progress at once; more wait");
  table.Time("--stall-timeout", server.stall_timeout,
             "End a call whose request or reply stops moving for this long. 0: never");
  table.Mebibytes("--scratch-mb", server.scratch_bytes, "Working memory for all searches");
  table.Mebibytes("--queue-mb", server.queue_bytes, "Memory for the requests in a queue");
  table.Mebibytes("--receive-mb", server.receive_bytes,
                  "Memory for requests that are still arriving, and as much for inflated ones");
  table.Mebibytes("--reply-mb", server.reply_bytes, "Memory for replies being built or sent");
  table.Number("--max-maps", flags.quotas.max_maps, 1'000'000'000,
               "Maps in the store, forks included");
  table.Mebibytes("--store-mb", flags.quotas.max_bytes, "The size of all maps in the store");

  table.Group("Access");
  CLI::Option* certificate = table.Text("--tls-cert", server.tls.certificate, "FILE",
                                        "Serve TLS with this PEM certificate chain");
  table.Text("--tls-key", server.tls.key, "FILE", "Its private key")->needs(certificate);
  certificate->needs("--tls-key");
  table
      .Text("--tls-client-ca", server.tls.client_ca, "FILE",
            "Require client certificates signed by this authority")
      ->needs(certificate);
  table.Text("--token-file", server.token_file, "FILE",
             "Require a token. Lines: 'read-only TOKEN' or 'read-write TOKEN'");

  table.Group("Monitoring");
  table.Address("--metrics-listen", server.metrics_address, "Serve Prometheus metrics at /metrics");
  table.Choice("--log-format", flags.log_format,
               {{"text", LogFormat::kText}, {"json", LogFormat::kJson}},
               "How to write the log, on standard error");
  table.Choice("--log-level", flags.log_level,
               {{"info", spdlog::level::info},
                {"debug", spdlog::level::debug},
                {"warning", spdlog::level::warn},
                {"error", spdlog::level::err}},
               "The least severe events to log");
  table.Time("--slow-search", server.slow_search, "Log searches that take this long. 0: none");

  table.Group("Restarts");
  table.Time("--drain-delay", server.drain_delay,
             "On SIGTERM, keep serving this long after reporting NOT_SERVING");
  table.Time("--grace-period", server.grace_period, "Then give running calls this long to end");
  table.Time("--max-connection-age", server.max_connection_age,
             "Ask clients to reconnect this often, so that new replicas get traffic. 0: never");
}

std::variant<Flags, int> ParseOver(Flags flags, int argc, const char* const* argv) {
  CLI::App app("Stores maps and answers shortest-path queries over gRPC.", "pathfinder-server");
  app.set_version_flag("--version", "pathfinder-server " PATHFINDER_VERSION);

  Declare(FlagTable(app), flags);
  try {
    app.parse(argc, argv);
    if (flags.store.empty()) {
      throw CLI::ValidationError("--store is needed, as neither XDG_DATA_HOME nor HOME is set");
    }
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageError;
  }
  return flags;
}

}  // namespace

std::variant<Flags, int> ParseFlags(int argc, const char* const* argv) {
  Resources resources = WithinCgroupLimits(MachineResources());
  const std::variant<Flags, int> first = ParseOver(DefaultsFor(resources), argc, argv);
  if (!std::holds_alternative<Flags>(first)) return std::get<int>(first);
  // Again, since --memory-mb decides the other defaults.
  resources.memory_bytes = std::get<Flags>(first).server.memory_bytes;
  return ParseOver(DefaultsFor(resources), argc, argv);
}

}  // namespace pathfinder
