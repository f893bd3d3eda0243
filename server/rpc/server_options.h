#ifndef PATHFINDER_SERVER_RPC_SERVER_OPTIONS_H_
#define PATHFINDER_SERVER_RPC_SERVER_OPTIONS_H_

#include <chrono>
#include <cstddef>
#include <string>

#include "server/rpc/transport/certificates.h"

namespace pathfinder::rpc {

struct ServerOptions {
  using Duration = std::chrono::milliseconds;

  std::string address = "127.0.0.1:50051";
  std::string metrics_address;  // Empty: metrics are not served.
  TlsFiles tls;
  std::string token_file;  // Empty: no token is needed.

  size_t threads = 1;
  size_t max_queue = 1024;
  size_t max_uploads = 4;

  size_t memory_bytes = 0;  // For the whole process.
  size_t scratch_bytes = 0;
  size_t queue_bytes = 0;
  size_t reply_bytes = 0;
  size_t receive_bytes = 0;

  // For these four, 0 means never.
  Duration max_call_time = std::chrono::seconds(10);
  Duration slow_search = std::chrono::seconds(1);
  Duration stall_timeout = std::chrono::seconds(10);
  Duration max_connection_age = std::chrono::minutes(5);

  Duration drain_delay{};
  Duration grace_period = std::chrono::seconds(8);
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_SERVER_OPTIONS_H_
