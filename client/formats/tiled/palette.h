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
#include "client/formats/layer_names.h"
#include "client/formats/tiled/document.h"
#include "client/formats/tiled/one_sided.h"

namespace pathfinder::formats::tiled {

// What a tile or an object does to the cells under it.
struct Brush {
  bool paints() const { return wall || bridge || obstacle || cost || sides.any(); }

  bool wall = false;
  bool fence = false;           // The wall is only the lines that the tile has along its edges.
  bool bridge = false;          // Its wall property is false.
  bool obstacle = false;        // Nothing but the name of its layer suggests a wall.
  std::optional<uint8_t> cost;  // What a cell holds for it until the terrains are numbered.
  OneSidedRules sides;
  PlacedTile tile;
};

class Palette {
 public:
  Palette(const Document& document, const ReadOptions& options);

  // `object` is null for a tile of the layer.
  absl::StatusOr<Brush> BrushFor(const Layer& layer, const PlacedTile& placed,
                                 const Object* object);

  // Turns the costs painted on the map into terrains, and adds notes and warnings on the brushes.
  void Finish(GridFile& file) &&;

 private:
  using Sources = std::initializer_list<const Properties*>;

  LayerHint HintOf(const Layer& layer) const { return hints_[&layer - document_.layers.data()]; }
  bool IsWallLayer(const Layer& layer) const;
  bool HasWallOptions() const;
  void NoteProperties(Sources sources);
  // The name of a wall property that has the value `wanted`, or null.
  const std::string* FindWallProperty(Sources sources, bool wanted) const;
  // Why this is a wall; empty if it is none.
  std::string WallSource(const Layer& layer, const Brush& brush, Sources sources) const;
  OneSidedRules SidesOf(Sources sources);
  absl::StatusOr<std::optional<uint8_t>> CostCell(const Properties::value_type& property);
  void NumberTerrains(GridMap& map) const;

  const Document& document_;
  const ReadOptions& options_;
  std::vector<std::string> wall_properties_ = {"collides", "ge_collide"};
  std::vector<std::string> cost_properties_ = {"cost", "ge_cost"};
  std::vector<LayerHint> hints_;  // By layer.
  bool has_wall_layer_ = false;
  std::vector<double> costs_;
  std::set<std::string> seen_properties_;
  std::set<std::string> silent_classes_;  // Of what nothing marks as a wall or as open.
  std::set<std::string> wall_sources_;
  std::set<std::string> warnings_;
};

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_PALETTE_H_
