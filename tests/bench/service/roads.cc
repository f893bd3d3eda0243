// Road networks through the service, in multiples of Boost's Dijkstra.

#include <array>
#include <random>
#include <stdexcept>

#include "client/formats/roads/graph_file.h"
#include "tests/bench/boost_baseline.h"
#include "tests/bench/road_like_graph.h"
#include "tests/bench/service/rig.h"
#include "tests/bench/thread_seconds.h"
#include "tests/support/public_data.h"
#include "tests/support/verdict.h"

namespace pathfinder::test {
namespace {

GraphData ReadRoads(const std::filesystem::path& file) {
  const roads::Network network = roads::ReadGraphFile(file).value();
  return {network.node_count, network.x,     network.y,          network.tails,
          network.heads,      network.costs, network.geographic, network.no_turn_from,
          network.no_turn_to};
}

v1::UploadMapRequest RoadsUpload(const GraphData& graph) {
  v1::UploadMapRequest upload;
  upload.set_map_id("roads");
  v1::Graph& proto = *upload.mutable_graph();
  const auto fill = [](auto* list, const auto& values) { list->Add(values.begin(), values.end()); };
  proto.set_node_count(graph.node_count);
  proto.set_geographic(graph.geographic);
  fill(proto.mutable_x(), graph.x);
  fill(proto.mutable_y(), graph.y);
  fill(proto.mutable_tails(), graph.tails);
  fill(proto.mutable_heads(), graph.heads);
  fill(proto.mutable_costs(), graph.costs);
  fill(proto.mutable_no_turn_from(), graph.no_turn_from);
  fill(proto.mutable_no_turn_to(), graph.no_turn_to);
  return upload;
}

// A server that holds one graph, indexed.
class RoadRig {
 public:
  struct Drives {
    double seconds;  // The server's, for each.
    double boost_seconds;

    double speedup() const { return boost_seconds / seconds; }
  };

  explicit RoadRig(GraphData graph) : graph_(std::move(graph)) {
    const size_t bare = rig_.client.Call(RoadsUpload(graph_)).value().map().memory_bytes();
    index_seconds_ = CpuFor([&] { rig_.AwaitIndex("roads"); });
    index_bytes_ = rig_.client.Call(GetRequest("roads")).value().map().memory_bytes() - bare;
  }

  double index_seconds() const { return index_seconds_; }
  double index_bytes_per_node() const { return 1.0 * index_bytes_ / graph_.node_count; }

  // Random trips, each asked once, with every node of its path. Boost answers the first `sample`
  // that have a route; those with none would cost it a whole flood.
  Drives Drive(int count, int sample) {
    constexpr int kBatchSize = 500;
    std::vector<v1::FindPathsRequest> batches(count / kBatchSize);
    for (v1::FindPathsRequest& batch : batches) {
      while (batch.requests_size() < kBatchSize) {
        v1::FindPathRequest& request = *batch.add_requests();
        request.set_map_id(map_id_);
        request.mutable_start()->set_node(AnyNode());
        request.mutable_goal()->set_node(AnyNode());
      }
    }
    std::vector<v1::FindPathsResponse> replies;
    const double seconds = CpuFor([&] {
      for (const auto& batch : batches) replies.push_back(rig_.client.Call(batch).value());
    });

    BoostBaseline boost(graph_);
    double boost_seconds = 0;
    int found = 0;
    for (int i = 0; i < count; ++i) {
      const v1::FindPathRequest& request = batches[i / kBatchSize].requests(i % kBatchSize);
      const v1::FindPathsResult& result = replies[i / kBatchSize].results(i % kBatchSize);
      if (result.has_error()) throw std::runtime_error(result.error().message());
      if (!result.response().has_path() || ++found > sample) continue;
      const double before = ThreadSeconds();
      const double cost = boost.Dijkstra(request.start().node(), request.goal().node());
      boost_seconds += ThreadSeconds() - before;
      if (!IsClose(result.response().path().cost(), cost))
        throw std::runtime_error("a cost differs from Boost's");
    }
    return {seconds / found, boost_seconds / std::min(found, sample)};
  }

  double MatrixSeconds(int side) {
    v1::GetCostMatrixRequest request;
    request.set_map_id("roads");
    for (int i = 0; i < side; ++i) {
      request.add_sources()->set_node(AnyNode());
      request.add_targets()->set_node(AnyNode());
    }
    v1::GetCostMatrixResponse reply;
    const double seconds = CpuFor([&] { reply = rig_.client.Call(request).value(); });
    BoostBaseline boost(graph_);
    for (int i = 0; i < side; i += side / 10) {
      if (!IsClose(reply.costs(i * side + i),
                   boost.Dijkstra(request.sources(i).node(), request.targets(i).node()))) {
        throw std::runtime_error("a matrix's cost differs from Boost's");
      }
    }
    return seconds;
  }

  // Scales the cost of `count` edges. Returns the server's CPU seconds until it has answered, and
  // until it has no index work left.
  std::pair<double, double> Reprice(int count, double factor) {
    const v1::EditMapRequest edit = Repricing("roads", count, factor);
    const double editing = CpuFor([&] { rig_.client.Call(edit).value(); });
    return {editing, editing + CpuFor([&] { rig_.AwaitIndex("roads"); })};
  }

  // Later drives are on a fork with those changes, which has no index of its own. Returns the
  // bytes that it owns.
  size_t MoveToFork(int count, double factor) {
    const std::string source = std::exchange(map_id_, map_id_ + "-fork");
    rig_.client.Call(ForkRequestOf(source, map_id_)).value();
    return rig_.client.Call(Repricing(map_id_, count, factor)).value().map().own_memory_bytes();
  }

 private:
  v1::EditMapRequest Repricing(const std::string& map_id, int count, double factor) {
    v1::EditMapRequest edit;
    edit.set_map_id(map_id);
    while (edit.edits_size() < count) {
      v1::EdgeChange& change = *edit.add_edits()->mutable_edge();
      change.set_edge(random_() % graph_.costs.size());
      change.set_cost(graph_.costs[change.edge()] *= factor);
    }
    return edit;
  }

  NodeId AnyNode() { return random_() % graph_.node_count; }

  double CpuFor(absl::FunctionRef<void()> work) const {
    const double before = rig_.server.CpuSeconds();
    work();
    return rig_.server.CpuSeconds() - before;
  }

  GraphData graph_;
  std::string map_id_ = "roads";
  const Rig rig_{{"--cache-mb", "2000"}};
  std::mt19937 random_{1};
  double index_seconds_ = 0;
  size_t index_bytes_ = 0;
};

void ReportDrives(const std::string& place, const RoadRig::Drives& drives, double target) {
  Report(place + ": Boost", 1e6 * drives.boost_seconds, "us");
  Report(place + ": server CPU for a drive", 1e6 * drives.seconds, "us");
  ReportAtLeast(place + ": over Boost", drives.speedup(), "x", target);
}

}  // namespace

void BenchRoads() {
  const std::filesystem::path folder = PublicDataDir() / "roads";
  ReportDrives("Andorra", RoadRig(ReadRoads(folder / "andorra.osm.pbf")).Drive(10'000, 2000), 80);

  GraphData monaco = ReadRoads(folder / "monaco.osm.pbf");
  const double restricted = RoadRig(monaco).Drive(10'000, 500).seconds;
  monaco.no_turn_from = monaco.no_turn_to = {};
  const double unrestricted = RoadRig(monaco).Drive(10'000, 500).seconds;
  Report("Monaco: server CPU for a drive", 1e6 * restricted, "us");
  ReportAtLeast("Monaco: speed with its turn restrictions over without", unrestricted / restricted,
                "x", 0.5);

  RoadRig new_york(ReadRoads(folder / "USA-road-d.NY.gr.gz"));
  const RoadRig::Drives drives = new_york.Drive(5000, 200);
  ReportDrives("New York", drives, 300);
  const auto in_boost_queries = [&](const std::string& what, double seconds, double target) {
    ReportAtMost("New York: " + what + ", in Boost queries", seconds / drives.boost_seconds, "",
                 target);
  };
  in_boost_queries("a 100 x 100 matrix", new_york.MatrixSeconds(100), 1);
  in_boost_queries("a 1000 x 1000 matrix", new_york.MatrixSeconds(1000), 15);
  in_boost_queries("building the index", new_york.index_seconds(), 150);
  ReportAtMost("New York: the index's bytes a node", new_york.index_bytes_per_node(), "", 300);

  const auto [editing, indexing] = new_york.Reprice(10'000, 0.5);
  in_boost_queries("halving 10,000 costs", editing, 30);
  in_boost_queries("the same until pruned again", indexing, 30);
  for (const auto& [change, factor] : {std::pair("dearer", 10.0), std::pair("cheaper", 0.5)}) {
    const std::string fork = std::string("New York: a fork with 20 ") + change + " edges";
    Report(fork + ", its own memory", new_york.MoveToFork(20, factor) / 1e3, "KB");
    Report(fork + ", over Boost", new_york.Drive(1000, 50).speedup(), "x");
  }
}

void BenchLattice() {
  RoadRig lattice(RoadLikeGraph(1000));
  ReportDrives("the lattice", lattice.Drive(5000, 100), 500);
  Report("the lattice: building the index", lattice.index_seconds(), "s");
  Report("the lattice: the index's bytes a node", lattice.index_bytes_per_node(), "");
}

}  // namespace pathfinder::test
