#ifndef PATHFINDER_CLIENT_WEB_CALLS_H_
#define PATHFINDER_CLIENT_WEB_CALLS_H_

#include <cstddef>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/web/http/exchange.h"
#include "client/web/json_codec.h"
#include "pathfinder/client.h"

namespace pathfinder::web {

// The Connect protocol's unary calls, for every RPC that the API's descriptors list. Thread-safe.
class Calls {
 public:
  // `client` must outlive this.
  Calls(const Client& client, size_t max_write_bytes)
      : client_(client), max_write_bytes_(max_write_bytes) {}

  // Null unless `path` is /pathfinder.SERVICE/METHOD of an RPC.
  static const google::protobuf::MethodDescriptor* MethodAt(absl::string_view path);

  Admission Admit(const google::protobuf::MethodDescriptor& method, const Request& request) const;

 private:
  absl::StatusOr<std::string> Call(const google::protobuf::MethodDescriptor& method, bool json,
                                   Request& request, CallOptions options) const;

  const Client& client_;
  const size_t max_write_bytes_;
  const JsonCodec codec_;
};

}  // namespace pathfinder::web

#endif  // PATHFINDER_CLIENT_WEB_CALLS_H_
