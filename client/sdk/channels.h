#ifndef PATHFINDER_CLIENT_SDK_CHANNELS_H_
#define PATHFINDER_CLIENT_SDK_CHANNELS_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>

#include "grpcpp/channel.h"
#include "pathfinder/client.h"

namespace pathfinder::internal {

// The ways to one target's replicas, which they ping so as to leave one that has frozen. Each
// connects when it is first used. Thread-safe.
class Channels {
 public:
  Channels(const std::string& target, const std::optional<TlsOptions>& tls);

  const std::shared_ptr<grpc::Channel>& For(size_t request_bytes) const;

 private:
  void ReadWhileIdle(const std::stop_token& stop) const;

  const std::shared_ptr<grpc::Channel> quick_;
  // A ping waits behind the request that is being sent, so large ones need more patience.
  const std::shared_ptr<grpc::Channel> patient_;
  const std::jthread idle_reader_;
};

}  // namespace pathfinder::internal

#endif  // PATHFINDER_CLIENT_SDK_CHANNELS_H_
