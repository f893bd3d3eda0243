#include "tests/e2e/public_map.h"

#include <algorithm>

#include "client/formats/grids/grid_file.h"
#include "tests/support/public_data.h"

namespace pathfinder::test {

PublicMap::PublicMap(const std::string& name, size_t max_rows, const std::string& more) {
  const auto file = PublicDataDir() / "movingai" / (name + ".map");
  const formats::GridMap map = formats::ReadGridFile(file).value().map;
  const formats::TerrainCosts costs = formats::CostsOf(map.movement);
  std::string cells = map.cells;
  // Whatever is open costs 1 in the scenarios.
  for (char& cell : cells) cell = costs[static_cast<uint8_t>(cell)] ? 0 : 1;
  upload = CellsUpload(name, map.width, map.height, cells);

  const formats::Scenario scenario = formats::ReadScenario(file.string() + ".scen").value();
  const size_t count = std::min(max_rows, scenario.rows.size());
  for (size_t i = 0; i < count; ++i) {
    const auto& row = rows.emplace_back(scenario.rows[i * scenario.rows.size() / count]);
    requests.push_back(
        FindRequest(name, {row.start_x, row.start_y}, {row.goal_x, row.goal_y}, more));
  }
}

}  // namespace pathfinder::test
