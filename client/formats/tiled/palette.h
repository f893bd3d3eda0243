// What each tile and object of a Tiled map means: a wall, a cost, or closed sides.

#ifndef PATHFINDER_CLIENT_FORMATS_TILED_PALETTE_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_PALETTE_H_

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/grid_reader.h"
#include "client/formats/tiled/document.h"
#include "client/formats/tiled/one_sided.h"

namespace pathfinder::formats::tiled {

// What a tile or an object does to the cells under it.
struct Brush {
  bool paints() const { return wall || cost || sides.any(); }

  bool wall = false;
  bool fence = false;           // The wall is only the lines that the tile has along its edges.
  std::optional<uint8_t> cost;  // What a cell holds for it until the terrains are numbered.
  OneSidedRules sides;
  PlacedTile tile;
};

class Palette {
 public:
  Palette(const Document& document, const ReadOptions& options);

  // `own` are an object's properties.
  absl::StatusOr<Brush> BrushFor(const Layer& layer, const PlacedTile& placed,
                                 const Properties& own);

  // Turns the costs painted on the map into terrains, and adds notes and warnings on the brushes.
  void Finish(GridFile& file) &&;

 private:
  using Sources = std::initializer_list<const Properties*>;

  bool IsWallLayer(const Layer& layer) const;
  // Why this is a wall; empty if it is none.
  std::string WallSource(const Layer& layer, const Brush& brush, Sources sources) const;
  OneSidedRules SidesOf(Sources sources);
  absl::StatusOr<std::optional<uint8_t>> CostCell(const Properties::value_type& property);
  void NumberTerrains(GridMap& map) const;

  const Document& document_;
  const ReadOptions& options_;
  std::vector<std::string> wall_properties_ = {"collides", "ge_collide"};
  std::vector<std::string> cost_properties_ = {"cost", "ge_cost"};
  bool has_wall_layer_ = false;
  std::vector<double> costs_;
  std::set<std::string> seen_properties_;
  std::set<std::string> wall_sources_;
  std::set<std::string> warnings_;
};

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_PALETTE_H_
