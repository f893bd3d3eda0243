// Random calls of every kind on a few map IDs, for the soak and the fuzzer.

#ifndef PATHFINDER_TESTS_BENCH_SERVICE_TRAFFIC_H_
#define PATHFINDER_TESTS_BENCH_SERVICE_TRAFFIC_H_

#include <cstdint>
#include <map>
#include <memory>
#include <random>
#include <string>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "tests/e2e/service_client.h"

namespace pathfinder::test {

// One caller. Not thread-safe.
class Traffic {
 public:
  struct Options {
    uint32_t seed = 1;
    int side = 24;             // Of the grids; they are all square.
    double damaged_share = 0;  // Of requests, that have fields or bytes changed at random.
    absl::Duration pause{};    // After each call.
  };
  using Tally = std::map<absl::StatusCode, size_t>;

  explicit Traffic(const Options& options) : options_(options), random_(options.seed) {}

  // Calls until `end`, cancelling some and reconnecting now and then. Throws, with the request, at
  // a status that the API does not allow for.
  Tally Run(const std::string& address, absl::Time end);

 private:
  using Message = google::protobuf::Message;

  int Below(int bound) { return static_cast<int>(random_() % bound); }
  bool Chance(double share) { return std::bernoulli_distribution(share)(random_); }

  std::string AnyMapId();
  std::string Place(const std::string& map_id);
  std::string Places(const std::string& field, const std::string& map_id);
  std::string Region();
  std::string AnyMovement();
  std::string Question(const std::string& map_id);
  std::string AnyLink(const std::string& map_id, int id);
  void MakeAWorldOf(const std::string& map_id, v1::Grid& grid);
  v1::FindPathRequest AnySearch();
  std::string AnyEditByNumber(const std::string& map_id);
  v1::UploadMapRequest AnyMesh(const std::string& map_id);
  v1::UploadMapRequest AnyUpload();
  std::unique_ptr<Message> AnyRequest();

  void DamageField(Message& message);
  void DamageBytes(std::string& bytes);

  const Options options_;
  std::mt19937 random_;
};

// Runs `callers` at once, with seeds from `options.seed` up, and prints how their calls ended.
void RunCallers(const std::string& address, int callers, Traffic::Options options,
                absl::Duration length);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_SERVICE_TRAFFIC_H_
