// Checking a tick's paths, beside planning them again.

#include <array>
#include <stdexcept>

#include "tests/bench/median.h"
#include "tests/bench/service/rig.h"

namespace pathfinder::test {

void BenchChecks() {
  const PublicMap map("TheFrozenSea", 300);
  enum Work { kPlanning, kPaths, kTurns, kCells, kWorks };
  std::array<v1::BatchRequest, kWorks> batches;
  {
    const Rig rig;
    rig.UploadAndIndex(map.upload);
    for (v1::FindPathRequest request : map.requests) {
      const auto check = [&](Work work) {
        v1::CheckPathRequest* query = batches[work].add_queries()->mutable_check_path();
        query->set_map_id(request.map_id());
        return query;
      };
      const auto check_waypoints = [&](Work work, const v1::Path& path) {
        v1::CheckPathRequest* query = check(work);
        for (int i = 0; i < path.x_size(); ++i)
          *query->add_waypoints() = CellAt({path.x(i), path.y(i)});
      };
      *batches[kPlanning].add_queries()->mutable_find_path() = request;
      const v1::Path cells = rig.client.Call(request).value().path();
      *check(kPaths)->mutable_path() = cells;
      check_waypoints(kCells, cells);
      request.set_form(v1::PATH_FORM_TURNS);
      check_waypoints(kTurns, rig.client.Call(request).value().path());
    }
    for (const Work work : {kPaths, kTurns, kCells}) {
      const v1::BatchResponse reply = rig.client.Call(batches[work]).value();
      for (const v1::Answer& answer : reply.answers()) {
        if (!answer.check_path().clear()) throw std::runtime_error("a path failed its check");
      }
    }
  }

  // A new server for each measurement, so that none is asked a row twice.
  std::array<std::vector<double>, kWorks> millis;
  for (int round = 0; round < 3; ++round) {
    for (int work = 0; work < kWorks; ++work) {
      const Rig rig;
      rig.UploadAndIndex(map.upload);
      millis[work].push_back(1e3 * rig.CpuPerCall(Load(std::vector{batches[work]})));
    }
  }
  const double planning = Median(millis[kPlanning]);
  Report("server CPU, planning 300 paths", planning, "ms");
  ReportAtMost("checking them as waypoints at their turns, of that",
               Median(millis[kTurns]) / planning, "x", 0.5);
  ReportAtMost("checking every cell, sent as `path`", Median(millis[kPaths]) / planning, "x", 0.5);
  ReportAtMost("checking every cell, sent as waypoints", Median(millis[kCells]) / planning, "x",
               0.5);
}

}  // namespace pathfinder::test
