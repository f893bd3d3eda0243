#include "tests/bench/workload.h"

#include <algorithm>
#include <iostream>

#include "client/formats/grids/grid_file.h"
#include "client/formats/grids/scenario.h"
#include "tests/support/public_data.h"

namespace pathfinder::test {

std::vector<Trip> Workload::Sample() const {
  std::vector<Trip> sample;
  for (size_t i = 0; i < trips.size(); i += stride) sample.push_back(trips[i]);
  return sample;
}

std::optional<Workload> LoadMovingAi(const std::string& name) {
  constexpr size_t kSampleSize = 200;
  if (PublicDataDir().empty()) {
    std::cout << "Skipped " << name << ": " << kNoPublicData << "\n";
    return std::nullopt;
  }
  const std::filesystem::path path = PublicDataDir() / "movingai" / (name + ".map");
  const formats::GridMap map = formats::ReadGridFile(path).value().map;
  Workload workload = {name, FilledGrid(map.width, map.height), {}};
  workload.grid.cells.assign(map.cells.begin(), map.cells.end());
  for (const auto& rule : map.movement.terrain) {
    workload.grid.header.movement.terrain.push_back({rule.terrain, rule.cost});
  }
  const auto rows = formats::ReadScenario(path.string() + ".scen").value().rows;
  for (const formats::ScenarioRow& row : rows) {
    workload.trips.push_back({{row.start_x, row.start_y}, {row.goal_x, row.goal_y}});
  }
  workload.stride = std::max<size_t>(1, rows.size() / kSampleSize);
  // A scenario is sorted by length. Moving rows by whole strides keeps the sample evenly spaced.
  std::mt19937 random(1);
  for (size_t i = 0; i < rows.size(); ++i) {
    const size_t strides = random() % (i / workload.stride + 1);
    std::swap(workload.trips[i], workload.trips[i - strides * workload.stride]);
  }
  return workload;
}

}  // namespace pathfinder::test
