// The server's command line. Every flag can also come from the variable PATHFINDER_<FLAG>.

#ifndef PATHFINDER_SERVER_FLAGS_H_
#define PATHFINDER_SERVER_FLAGS_H_

#include <string>
#include <variant>

#include "server/rpc/server_options.h"
#include "server/runtime/logging.h"
#include "server/store/store.h"

namespace pathfinder {

struct Flags {
  rpc::ServerOptions server;
  std::string store;
  StoreQuotas quotas;
  size_t cache_bytes = 0;
  LogFormat log_format = LogFormat::kText;
  spdlog::level::level_enum log_level = spdlog::level::info;
};

// The flags, or the exit code once help, the version or an error has been printed.
std::variant<Flags, int> ParseFlags(int argc, const char* const* argv);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_FLAGS_H_
