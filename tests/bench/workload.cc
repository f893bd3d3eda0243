#include "tests/bench/workload.h"

#include <iostream>

#include "client/formats/grids/grid_file.h"
#include "client/formats/grids/scenario.h"
#include "tests/support/public_data.h"

namespace pathfinder::test {

std::optional<Workload> LoadMovingAi(const std::string& name, size_t rows) {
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
  const auto all = formats::ReadScenario(path.string() + ".scen").value().rows;
  for (size_t i = 0; i < rows; ++i) {
    const formats::ScenarioRow& row = all[i * all.size() / rows];
    workload.trips.push_back({{row.start_x, row.start_y}, {row.goal_x, row.goal_y}});
  }
  return workload;
}

}  // namespace pathfinder::test
