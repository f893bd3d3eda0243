#ifndef PATHFINDER_CLIENT_WEB_ORIGINS_H_
#define PATHFINDER_CLIENT_WEB_ORIGINS_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/web/http/exchange.h"

namespace pathfinder::web {

// Which sites' pages may use the gateway, and by which names it may be reached. Immutable.
class Origins {
 public:
  // Each of `allowed` is SCHEME://HOST[:PORT], or * for all. `listen` is the gateway's HOST:PORT.
  static absl::StatusOr<Origins> Create(const std::vector<std::string>& allowed,
                                        const std::string& listen, bool tls);

  absl::Status Check(const Request& request) const;

  // Whether the request comes from a page that was allowed by name or by *.
  bool IsGuest(const Request& request) const;

 private:
  Origins() = default;

  bool IsOwnName(const std::string& host) const;

  std::string scheme_;
  bool all_ = false;
  std::vector<std::string> origins_;
  std::vector<std::string> hosts_;
};

}  // namespace pathfinder::web

#endif  // PATHFINDER_CLIENT_WEB_ORIGINS_H_
