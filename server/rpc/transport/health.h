// The standard health service. gRPC's own runs on the callback API, whose threads compete with the
// completion queues for the network, and is invisible to reflection.

#ifndef PATHFINDER_SERVER_RPC_TRANSPORT_HEALTH_H_
#define PATHFINDER_SERVER_RPC_TRANSPORT_HEALTH_H_

#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/base/mutex.h"
#include "server/rpc/transport/call.h"

namespace pathfinder::rpc {

// Thread-safe. Answers on the network threads, so a full queue does not delay it.
class HealthService {
 public:
  std::vector<Method> Methods();

  void ReportNotServing();

 private:
  struct Watcher {
    std::shared_ptr<Call> call;
    bool known_service = false;
    int sent = -1;  // The last status written.
    bool writing = false;
  };

  void Check(Call& call);
  void Watch(const std::shared_ptr<Call>& call);
  void Update(Watcher& watcher) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  Mutex mutex_;
  bool serving_ ABSL_GUARDED_BY(mutex_) = true;
  absl::flat_hash_map<const Call*, Watcher> watchers_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_HEALTH_H_
