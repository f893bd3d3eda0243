// What the server tells Prometheus. Label values come from short fixed lists, never from callers.

#ifndef PATHFINDER_SERVER_RUNTIME_METRICS_H_
#define PATHFINDER_SERVER_RUNTIME_METRICS_H_

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace prometheus {
class Collectable;
class Counter;
class Exposer;
class Histogram;
}  // namespace prometheus

namespace pathfinder {

// Thread-safe.
class Metrics {
 public:
  // The series of one RPC.
  class Method {
   public:
    Method(Metrics& metrics, std::string name);

    void CountCall(absl::StatusCode code, double seconds);
    void CountWait(double seconds);

   private:
    Metrics& metrics_;
    const std::string name_;
    prometheus::Histogram& latency_;
    prometheus::Histogram& wait_;
    std::array<std::atomic<prometheus::Counter*>, 17> calls_{};  // By status code, on first use.
  };

  // A figure that its owner keeps, read at each scrape. A name that ends in "_total" is a counter.
  struct Reading {
    std::string name;
    std::string help;
    double value = 0;
  };

  // Serves /metrics until it is destroyed.
  class Endpoint {
   public:
    ~Endpoint();

    int port() const;

   private:
    friend class Metrics;
    std::unique_ptr<prometheus::Exposer> exposer_;
    std::shared_ptr<prometheus::Collectable> readings_;
  };

  Metrics();
  ~Metrics();

  // `method` is a literal.
  void CountSearch(std::string_view method, uint64_t expanded);

  // `address` is HOST:PORT. `read` is called from another thread while the endpoint lives.
  absl::StatusOr<std::unique_ptr<Endpoint>> Serve(const std::string& address,
                                                  std::function<std::vector<Reading>()> read);

 private:
  struct Families;
  std::unique_ptr<Families> families_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_RUNTIME_METRICS_H_
