#ifndef PATHFINDER_CLIENT_WEB_HTTP_SERVER_H_
#define PATHFINDER_CLIENT_WEB_HTTP_SERVER_H_

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/web/http/exchange.h"

namespace pathfinder::web {

// What a server serves. Must be thread-safe.
class Site {
 public:
  virtual ~Site() = default;

  // Neither is given the body.
  virtual Admission Admit(const Request& request) const = 0;
  virtual Fields HeadersOfAnyResponseTo(const Request& request) const = 0;
};

struct HttpOptions {
  std::string listen;  // HOST:PORT
  // PEM text. Both or neither.
  std::string tls_cert;
  std::string tls_key;
  // For a request's headers to arrive, and the most that its body may fall behind 64 KiB a second.
  std::chrono::milliseconds stall_timeout = std::chrono::seconds(10);
  // For the large bodies of all requests in progress, and as much again for their replies.
  size_t all_bodies_bytes = 0;
};

// HTTP/1.1, with a thread for each connection. It bounds what a caller can make it hold, and for
// how long. The destructor gives requests in progress a few seconds, and then cancels them.
class HttpServer {
 public:
  // `site` must outlive the server.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(const HttpOptions& options,
                                                           const Site& site);
  virtual ~HttpServer() = default;

  virtual int port() const = 0;
  virtual bool on_loopback() const = 0;
};

}  // namespace pathfinder::web

#endif  // PATHFINDER_CLIENT_WEB_HTTP_SERVER_H_
