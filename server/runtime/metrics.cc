#include "server/runtime/metrics.h"

#include <exception>
#include <thread>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "prometheus/counter.h"
#include "prometheus/exposer.h"
#include "prometheus/histogram.h"
#include "prometheus/registry.h"
#include "server/base/mutex.h"

namespace pathfinder {
namespace {

prometheus::Histogram::BucketBoundaries SecondsBuckets() {
  return {25e-6, 50e-6, 1e-4, 25e-5, 5e-4, 1e-3, 25e-4, 5e-3, 0.01,
          0.025, 0.05,  0.1,  0.25,  0.5,  1,    2.5,   5,    10};
}

class Readings final : public prometheus::Collectable {
 public:
  explicit Readings(std::function<std::vector<Metrics::Reading>()> read) : read_(std::move(read)) {}

  std::vector<prometheus::MetricFamily> Collect() const override {
    std::vector<prometheus::MetricFamily> families;
    for (const auto& [name, help, value] : read_()) {
      prometheus::ClientMetric metric;
      metric.counter.value = metric.gauge.value = value;
      const auto type = absl::EndsWith(name, "_total") ? prometheus::MetricType::Counter
                                                       : prometheus::MetricType::Gauge;
      families.push_back({name, help, type, {metric}});
    }
    return families;
  }

 private:
  std::function<std::vector<Metrics::Reading>()> read_;
};

}  // namespace

struct Metrics::Families {
  template <typename Builder>
  auto Add(Builder builder, const char* name, const char* help)
      -> decltype(builder.Register(std::declval<prometheus::Registry&>())) {
    return builder.Name(name).Help(help).Register(*registry);
  }

  std::shared_ptr<prometheus::Registry> registry = std::make_shared<prometheus::Registry>();
  prometheus::Family<prometheus::Counter>& calls =
      Add(prometheus::BuildCounter(), "pathfinder_calls_total", "Calls, by method and status.");
  prometheus::Family<prometheus::Histogram>& latency =
      Add(prometheus::BuildHistogram(), "pathfinder_call_seconds",
          "Time from a call's arrival to its reply.");
  prometheus::Family<prometheus::Histogram>& wait =
      Add(prometheus::BuildHistogram(), "pathfinder_queue_wait_seconds",
          "Time from a call's arrival to the start of its work.");
  prometheus::Family<prometheus::Counter>& searches =
      Add(prometheus::BuildCounter(), "pathfinder_searches_total",
          "Path searches, by the method that answered.");
  prometheus::Counter& expanded = Add(prometheus::BuildCounter(), "pathfinder_expanded_nodes_total",
                                      "Nodes that path searches expanded.")
                                      .Add({});

  Mutex mutex;
  // Far quicker than a Family's own lookup.
  absl::flat_hash_map<std::string_view, prometheus::Counter*> searches_by_method
      ABSL_GUARDED_BY(mutex);
};

Metrics::Method::Method(Metrics& metrics, std::string name)
    : metrics_(metrics),
      name_(std::move(name)),
      latency_(metrics.families_->latency.Add({{"method", name_}}, SecondsBuckets())),
      wait_(metrics.families_->wait.Add({{"method", name_}}, SecondsBuckets())) {}

void Metrics::Method::CountCall(absl::StatusCode code, double seconds) {
  std::atomic<prometheus::Counter*>& calls = calls_.at(static_cast<size_t>(code));
  if (calls == nullptr) {
    calls = &metrics_.families_->calls.Add(
        {{"method", name_}, {"status", absl::StatusCodeToString(code)}});
  }
  calls.load()->Increment();
  latency_.Observe(seconds);
}

void Metrics::Method::CountWait(double seconds) { wait_.Observe(seconds); }

Metrics::Metrics() : families_(std::make_unique<Families>()) {}

Metrics::~Metrics() = default;

void Metrics::CountSearch(std::string_view method, uint64_t expanded) {
  const MutexLock lock(families_->mutex);
  prometheus::Counter*& searches = families_->searches_by_method[method];
  if (searches == nullptr) searches = &families_->searches.Add({{"method", std::string(method)}});
  searches->Increment();
  families_->expanded.Increment(static_cast<double>(expanded));
}

Metrics::Endpoint::~Endpoint() {
  if (exposer_ == nullptr) return;
  exposer_->RemoveCollectable(readings_);  // Waits for a scrape in progress.
  // The HTTP server takes up to two seconds to notice that it should stop, which need delay
  // nothing.
  std::thread([exposer = std::move(exposer_)] {}).detach();
}

int Metrics::Endpoint::port() const { return exposer_->GetListeningPorts().at(0); }

absl::StatusOr<std::unique_ptr<Metrics::Endpoint>> Metrics::Serve(
    const std::string& address, std::function<std::vector<Reading>()> read) {
  auto endpoint = std::make_unique<Endpoint>();
  try {
    endpoint->exposer_ = std::make_unique<prometheus::Exposer>(address);
  } catch (const std::exception&) {
    return absl::UnavailableError(
        absl::StrCat("cannot serve metrics on ", address,
                     ": the port is in use, or the address is not this machine's"));
  }
  endpoint->readings_ = std::make_shared<Readings>(std::move(read));
  endpoint->exposer_->RegisterCollectable(families_->registry);
  endpoint->exposer_->RegisterCollectable(endpoint->readings_);
  return endpoint;
}

}  // namespace pathfinder
