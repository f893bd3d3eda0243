#include "client/formats/tiled/doubts.h"

#include <algorithm>
#include <map>

#include "client/formats/text.h"

namespace pathfinder::formats::tiled {

void Doubts::SetObstacle(size_t cell, size_t layer) {
  obstacle_layers_.resize(tiled_.size());
  obstacle_layers_[cell] = layer + 1;
}

void Doubts::Settle(const Document& document, const ReadOptions& options, GridFile& file) const {
  std::string& cells = file.map.cells;
  size_t empty = 0;
  bool has_ground = false;  // Without any, the tiles are the walls and what is empty is the floor.
  std::map<size_t, size_t> obstacles;  // By layer.
  for (size_t i = 0; i < cells.size(); ++i) {
    if (!tiled_[i] && options.empty_cells == Reading::kAsWall) cells[i] = kWall;
    if (cells[i] == kWall) continue;
    empty += tiled_[i] ? 0 : 1;
    has_ground = has_ground || tiled_[i];
    if (!obstacle_layers_.empty() && obstacle_layers_[i] != 0) ++obstacles[obstacle_layers_[i] - 1];
  }
  for (const auto& [layer, count] : obstacles) {
    file.warnings.push_back(absl::StrCat("layer ", Quote(PathOf(document.layers[layer])),
                                         " leaves ", Count(count, "cell"),
                                         " open; if it marks walls, name it with --wall-layer"));
  }
  if (empty > 0 && has_ground && !options.empty_cells) {
    file.warnings.push_back(absl::StrCat(Count(empty, "cell"), empty == 1 ? " has" : " have",
                                         " no tile on any layer and ", empty == 1 ? "is" : "are",
                                         " read as open; choose with --empty-cells open or wall"));
  }
  if (const size_t count = std::ranges::count(bridged_, true); count > 0 && !options.bridges) {
    file.warnings.push_back(absl::StrCat(
        "a tile whose 'collides' or other wall property is false lies over a wall in ",
        Count(count, "cell"), ", and the wall holds; choose with --bridges open or wall"));
  }
}

}  // namespace pathfinder::formats::tiled
