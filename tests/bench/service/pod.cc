#include "tests/bench/service/pod.h"

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <functional>
#include <future>
#include <map>
#include <stdexcept>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "tests/e2e/messages.h"
#include "tests/e2e/raw_connection.h"
#include "tests/e2e/server_process.h"
#include "tests/e2e/service_client.h"

namespace pathfinder::test {
namespace {

constexpr size_t kPodMebibytes = 2048;
constexpr int kLargest = 8192;

class Pod {
 public:
  explicit Pod(const std::vector<std::string>& flags = {}, const Ulimits& ulimits = {})
      : server_(flags,
                {"PATHFINDER_STORE=" + folder_.File("maps.db"),
                 absl::StrCat("PATHFINDER_MEMORY_MB=",
                              ulimits.empty() ? kPodMebibytes : kPodMebibytes / 2),
                 "PATHFINDER_THREADS=2", "PATHFINDER_MAX_CALL_TIME=0"},
                ulimits) {
    Ask(DrawnUpload("small", ".../.#./..."));
    idle_p99_ = SmallCallsP99During([] { absl::SleepFor(absl::Seconds(3)); });
  }

  // Runs `work`, and prints a line about it.
  void Case(const std::string& name, const std::function<void()>& work) {
    std::ofstream(absl::StrCat("/proc/", server_.pid(), "/clear_refs"))
        << "5";  // Forgets the peak.
    endings_.clear();
    const absl::Time start = absl::Now();
    const double slowdown = SmallCallsP99During(work) / idle_p99_;
    const size_t peak = server_.PeakResidentBytes() >> 20;
    within_limit_ &= peak <= kPodMebibytes;
    absl::PrintF("%-52s %5.2f s, peak %4d MiB%s, small calls' p99 %4.1fx idle%s; %s\n", name,
                 absl::ToDoubleSeconds(absl::Now() - start), peak,
                 peak <= kPodMebibytes ? "" : " (MISSED)", slowdown,
                 slowdown <= 10 ? "" : " (MISSED)",
                 absl::StrJoin(endings_, ", ", absl::PairFormatter(" x")));
    std::fflush(stdout);
  }

  // Sends them all at once. Throws unless each is answered, or refused for its size.
  void Ask(const google::protobuf::Message& request, int times = 1) {
    const std::string bytes = request.SerializeAsString();
    std::vector<std::future<absl::Status>> calls(times);
    for (auto& call : calls) {
      call = std::async(std::launch::async, [&] {
        return ServiceClient(address()).StartRaw(RpcPathOf(request), bytes).Wait().status();
      });
    }
    for (auto& call : calls) Note(call.get());
  }

  void Note(const absl::Status& status) {
    if (!status.ok() && !absl::IsResourceExhausted(status) && !absl::IsOutOfRange(status) &&
        !absl::StrContains(status.message(), "allowed: at most")) {
      throw std::runtime_error(status.ToString());
    }
    ++endings_[absl::StatusCodeToString(status.code())];
  }

  const std::string& address() const { return server_.address(); }
  bool within_limit() const { return within_limit_; }

 private:
  double SmallCallsP99During(const std::function<void()>& work) const {
    const ServiceClient client(address());
    const v1::FindPathRequest request = FindRequest("small", {0, 0}, {2, 2});
    client.Call(request).value();
    auto working = std::async(std::launch::async, work);
    std::vector<absl::Duration> times;
    do {
      const absl::Time start = absl::Now();
      client.Call(request).value();
      times.push_back(absl::Now() - start);
    } while (working.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready);
    working.get();
    std::ranges::sort(times);
    return absl::ToDoubleSeconds(times[times.size() * 99 / 100]);
  }

  TemporaryFolder folder_;
  ServerProcess server_;
  double idle_p99_ = 0;
  std::map<std::string, int> endings_;
  bool within_limit_ = true;
};

v1::UploadMapRequest Serpentine() {
  std::string cells(size_t{kLargest} * kLargest, '\0');
  for (size_t y = 1; y < kLargest; y += 2)
    cells.replace(y * kLargest + y / 2 % 2, kLargest - 1, kLargest - 1, '\1');
  return CellsUpload("serpent", kLargest, kLargest, std::move(cells));
}

std::vector<v1::FindPathRequest> OneSearchOnEach(const std::string& prefix, int maps) {
  std::vector<v1::FindPathRequest> requests(maps);
  for (int i = 0; i < maps; ++i) requests[i] = FindRequest(absl::StrCat(prefix, i), {0, 0}, {5, 0});
  return requests;
}

bool PressOnAFullCache() {
  Pod pod;
  pod.Case("a compressed health check of 400 MiB", [&] {
    pod.Note(ServiceClient(pod.address(), {}, Compression::kGzip)
                 .StartRaw("/grpc.health.v1.Health/Check", std::string(400 << 20, '\0'))
                 .Wait()
                 .status());
  });
  pod.Case("an upload beside four that stall", [&] {
    RawConnection stalled(pod.address());
    for (int i = 0; i < 4; ++i)
      stalled.Send(stalled.Open("/pathfinder.v1.MapService/UploadMap"), MessagePrefix(1 << 20));
    absl::SleepFor(absl::Milliseconds(100));
    pod.Ask(DrawnUpload("late", "..."));
  });
  pod.Case("indexing an open 2048x2048", [&] {
    pod.Ask(CellsUpload("field", 2048, 2048, std::string(size_t{2048} * 2048, '\0')));
    pod.Note(ServiceClient(pod.address()).AwaitIndexed("field"));
  });
  pod.Case("150 edited forks of a serpentine 8192x8192", [&] {
    pod.Ask(Serpentine());
    for (int i = 0; i < 150; ++i) {
      pod.Ask(ForkRequestOf("serpent", absl::StrCat("fork", i)));
      pod.Ask(CellEdit(absl::StrCat("fork", i), {{i, 100}}, 1));
    }
  });
  pod.Case("one batch over those forks", [&] { pod.Ask(BatchOf(OneSearchOnEach("fork", 150))); });
  const v1::UploadMapRequest rough = RoughUpload("rough", kLargest);
  pod.Case("four uploads of 8192x8192 at once", [&] { pod.Ask(rough, 4); });
  pod.Case("a download beside one that is never read", [&] {
    const v1::GetMapRequest download = GetRequest("rough", "include_data: true");
    const PendingCall unread = ServiceClient(pod.address()).Start(download);
    absl::SleepFor(absl::Seconds(14));
    pod.Ask(download);
  });
  pod.Case("eight slow edits with keep_connected", [&] {
    pod.Ask(CellEdit("rough", {{9, 9}}, 2,
                     "keep_connected { start { cell {} } goal { cell { x: 1200 y: 1200 } } }"),
            8);
  });
  const std::string question = "map_id: 'serpent' ";
  pod.Case("two paths along the whole serpentine",
           [&] { pod.Ask(FindRequest("serpent", {0, 0}, {0, kLargest - 2}), 2); });
  pod.Case("two ranges over it", [&] {
    pod.Ask(Proto<v1::GetReachableRequest>(question + "start { cell {} } max_cost: 1e7"), 2);
  });
  pod.Case("two flow fields over it",
           [&] { pod.Ask(Proto<v1::GetFlowFieldRequest>(question + "goals { cell {} }"), 2); });
  return pod.within_limit();
}

bool PressOnASmallCache() {
  Pod pod({"--cache-mb", "64"});
  v1::UploadMapRequest upload = RoughUpload("", 4096);
  for (int i = 0; i < 60; ++i) {
    upload.set_map_id(absl::StrCat("map", i));
    pod.Ask(upload);
  }
  const auto requests = OneSearchOnEach("map", 60);
  pod.Case("--cache-mb 64: a call on each of 60 maps of 4096x4096", [&] {
    for (const auto& request : requests) pod.Ask(request);
  });
  pod.Case("one batch over them", [&] { pod.Ask(BatchOf(requests)); });
  pod.Case("the same with a time limit of 50 ms",
           [&] { pod.Ask(BatchOf(requests, "time_limit { nanos: 50000000 }")); });
  return pod.within_limit();
}

bool PressOnAnAddressSpace() {
  Pod pod({}, {{RLIMIT_AS, kPodMebibytes << 20}});
  pod.Case("ulimit -v of 2 GiB: an open 4096x4096", [&] {
    pod.Ask(CellsUpload("field", 4096, 4096, std::string(size_t{4096} * 4096, '\0')));
    pod.Note(ServiceClient(pod.address()).AwaitIndexed("field"));
    pod.Ask(Proto<v1::GetFlowFieldRequest>("map_id: 'field' goals { cell {} }"), 2);
  });
  return pod.within_limit();
}

}  // namespace

bool PressOnAPod() {
  return std::ranges::count(
             std::array{PressOnAFullCache(), PressOnASmallCache(), PressOnAnAddressSpace()},
             false) == 0;
}

}  // namespace pathfinder::test
