#include "client/formats/tiled/palette.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "client/formats/cells.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"
#include "client/formats/tiled/placement.h"
#include "client/formats/tiled/tile_data.h"

namespace pathfinder::formats::tiled {
namespace {

constexpr double kLeastCost = 0.001;
constexpr double kGreatestCost = 1e6;
// While painting, a cell with a cost holds this plus the cost's place in the list of costs.
constexpr int kFirstCostCell = kWall + 1;
constexpr char kTileShapes[] = "tile collision shapes";

std::vector<std::string> LowerCased(std::vector<std::string> names) {
  for (std::string& name : names) absl::AsciiStrToLower(&name);
  return names;
}

// The first of `names` in the first of `sources` that has one.
const Properties::value_type* FindProperty(const std::vector<std::string>& names,
                                           std::initializer_list<const Properties*> sources) {
  for (const Properties* properties : sources) {
    for (const std::string& name : names) {
      if (const auto found = properties->find(name); found != properties->end()) return &*found;
    }
  }
  return nullptr;
}

// Likewise for one name, which may also be that of a member of a class-typed property.
const Properties::value_type* FindPropertyOrMember(
    const std::string& name, std::initializer_list<const Properties*> sources) {
  const std::string member = "." + name;
  for (const Properties* properties : sources) {
    if (const auto* property = FindProperty({name}, {properties})) return property;
    for (const auto& property : *properties) {
      if (property.first.ends_with(member)) return &property;
    }
  }
  return nullptr;
}

// A layer's own name holds over its groups', if it speaks of collision.
LayerHint HintOfLayer(const Layer& layer) {
  LayerHint hint = LayerHint::kNone;
  for (const std::string& name : layer.names) {
    const LayerHint own = HintOfName(name);
    if (own == LayerHint::kNoWalls || (own != LayerHint::kNone && !IsCollision(hint))) hint = own;
  }
  return hint;
}

std::string ListQuoted(const std::set<std::string>& names) {
  constexpr size_t kMostListed = 30;
  std::vector<std::string> quoted;
  for (const std::string& name : names) {
    if (quoted.size() < kMostListed) quoted.push_back(Quote(name));
  }
  return absl::StrJoin(quoted, ", ") + (names.size() > kMostListed ? ", ..." : "");
}

}  // namespace

Palette::Palette(const Document& document, const ReadOptions& options)
    : document_(document), options_(options) {
  if (!options.wall_properties.empty()) wall_properties_ = LowerCased(options.wall_properties);
  if (options.cost_property) cost_properties_ = LowerCased({*options.cost_property});
  for (const Layer& layer : document.layers) hints_.push_back(HintOfLayer(layer));
  has_wall_layer_ =
      std::ranges::any_of(document.layers, [&](auto& layer) { return IsWallLayer(layer); });
}

void Palette::NoteProperties(Sources sources) {
  for (const Properties* properties : sources) {
    for (const auto& [name, value] : *properties) {
      if (seen_properties_.insert(name).second && absl::StartsWith(name, "ge_cost_") &&
          name != cost_properties_[0] && std::ranges::count(wall_properties_, name) == 0) {
        warnings_.insert(
            absl::StrCat("ignored ", Quote(name), ": a cell costs the same from every side"));
      }
    }
  }
}

absl::StatusOr<Brush> Palette::BrushFor(const Layer& layer, const PlacedTile& placed,
                                        const Object* object) {
  static const Properties kNone;
  const Sources sources = {object != nullptr ? &object->properties : &kNone,
                           placed.tile != nullptr ? &placed.tile->properties : &kNone,
                           &layer.properties};
  NoteProperties(sources);
  Brush brush;
  brush.tile = placed;
  brush.sides = SidesOf(sources);
  if (std::string source = WallSource(layer, brush, sources); !source.empty()) {
    brush.wall = true;
    if (HintOf(layer) == LayerHint::kDoubtfulCollision && !HasWallOptions()) {
      warnings_.insert(absl::StrCat("layer ", Quote(PathOf(layer)),
                                    " is read as walls, though its name may deny that; name the "
                                    "wall layers with --wall-layer"));
    }
    brush.fence = source == kTileShapes && IsFence(document_, placed);
    wall_sources_.insert(std::move(source));
    return brush;
  }
  const auto* cost = options_.cost_property ? FindPropertyOrMember(cost_properties_[0], sources)
                                            : FindProperty(cost_properties_, sources);
  if (cost != nullptr) {
    ASSIGN_OR_RETURN(brush.cost, CostCell(*cost));
  }
  brush.bridge = FindWallProperty(sources, false) != nullptr;
  const bool is_point = placed.tile == nullptr && object->outline.points.empty();
  if (brush.bridge || brush.sides.any() || is_point || HasWallOptions()) return brush;
  brush.obstacle = HintOf(layer) == LayerHint::kWalls || HintOf(layer) == LayerHint::kObstacles;
  silent_classes_.insert(layer.class_name);
  if (object != nullptr) silent_classes_.insert(object->class_name);
  if (placed.tile != nullptr) silent_classes_.insert(placed.tile->class_name);
  return brush;
}

void Palette::Finish(GridFile& file) && {
  std::vector<std::string> named = LowerCased(options_.wall_properties);
  if (options_.cost_property) named.push_back(cost_properties_[0]);
  for (const std::string& name : named) {
    if (std::ranges::none_of(seen_properties_, [&](const std::string& seen) {
          return seen == name || seen.ends_with("." + name);
        })) {
      warnings_.insert("nothing on the map has the property " + Quote(name));
    }
  }
  silent_classes_.erase("");
  if (!document_.class_files.empty()) {
    file.notes.push_back("class defaults from " + absl::StrJoin(document_.class_files, ", "));
  } else if (!silent_classes_.empty()) {
    warnings_.insert(absl::StrCat("found no defaults for the classes ", ListQuoted(silent_classes_),
                                  "; if one marks walls, name their file with --tiled-project"));
  }
  warnings_.insert(document_.warnings.begin(), document_.warnings.end());
  file.contents =
      absl::StrCat("The layers are ", ListLayers(document_),
                   seen_properties_.empty() ? ", with no properties" : "; the properties are ",
                   ListQuoted(seen_properties_));
  if (file.map.barred.empty() && std::ranges::count(file.map.cells, kWall) == 0) {
    warnings_.insert("nothing marks a wall; use --wall-layer, --wall-property or --wall-value. " +
                     file.contents);
  } else if (!wall_sources_.empty()) {
    file.notes.push_back("walls from " + absl::StrJoin(wall_sources_, ", "));
  }
  NumberTerrains(file.map);
  file.warnings.insert(file.warnings.end(), warnings_.begin(), warnings_.end());
}

bool Palette::IsWallLayer(const Layer& layer) const {
  if (options_.wall_layers.empty()) return IsCollision(HintOf(layer));
  return std::ranges::any_of(options_.wall_layers,
                             [&](auto& name) { return HasName(layer, name); });
}

bool Palette::HasWallOptions() const {
  return !options_.wall_layers.empty() || !options_.wall_values.empty();
}

const std::string* Palette::FindWallProperty(Sources sources, bool wanted) const {
  for (const std::string& name : wall_properties_) {
    const auto* property = FindPropertyOrMember(name, sources);
    bool value = false;
    if (property != nullptr && absl::SimpleAtob(property->second, &value) && value == wanted) {
      return &property->first;
    }
  }
  return nullptr;
}

std::string Palette::WallSource(const Layer& layer, const Brush& brush, Sources sources) const {
  const PlacedTile& placed = brush.tile;
  const bool on_wall_layer = IsWallLayer(layer);
  if (!options_.wall_values.empty() && placed.tile != nullptr &&
      (on_wall_layer || !has_wall_layer_)) {
    const bool listed = std::ranges::count(options_.wall_values, placed.gid & kTileIdMask) > 0;
    if (listed || on_wall_layer) return listed ? "the tile IDs given" : "";
  }
  // Games keep their ledges among their walls, and mark them only by their sides.
  const bool one_sided = brush.sides.any();
  if (on_wall_layer && !one_sided) return "layer " + Quote(layer.names.back());
  if (const std::string* name = FindWallProperty(sources, true)) return "property " + Quote(*name);
  const bool denied = one_sided || FindWallProperty(sources, false) != nullptr;
  return !denied && placed.tile != nullptr && !placed.tile->shapes.empty() ? kTileShapes : "";
}

OneSidedRules Palette::SidesOf(Sources sources) {
  const OneSidedRules rules = ReadOneSidedRules(
      [&](const std::string& name) {
        const auto* property = FindProperty({name}, sources);
        return property != nullptr ? &property->second : nullptr;
      },
      warnings_);
  if (rules.any() && IsHexagonal(document_.layout)) {
    warnings_.insert("ignored one-sided properties, which name the sides of squares");
    return {};
  }
  if (rules.passage && ClosesEveryEntry(*rules.passage)) {
    wall_sources_.insert("an empty 'enter_from'");
  }
  return rules;
}

absl::StatusOr<std::optional<uint8_t>> Palette::CostCell(const Properties::value_type& property) {
  double cost = 0;
  if (!absl::SimpleAtod(property.second, &cost) || !(cost >= kLeastCost && cost <= kGreatestCost)) {
    warnings_.insert(absl::StrCat("ignored values of ", Quote(property.first),
                                  " that are not a number from 0.001 to 1000000"));
    return std::nullopt;
  }
  const size_t place = std::ranges::find(costs_, cost) - costs_.begin();
  if (place == kTerrainCount - kFirstCostCell)
    return Invalid("more than ", place, " different costs");
  if (place == costs_.size()) costs_.push_back(cost);
  return kFirstCostCell + place;
}

// A whole cost of 2 to 255 is the terrain of that number. Others take free numbers, with a rule.
void Palette::NumberTerrains(GridMap& map) const {
  std::array<uint8_t, kTerrainCount> terrain_of = {kOpen, kWall};
  int spare = kTerrainCount;
  for (size_t place = 0; place < costs_.size(); ++place) {
    int terrain = AsInt(costs_[place]).value_or(kTerrainCount);
    if (terrain >= kTerrainCount) {
      do {
        terrain = --spare;
      } while (std::ranges::count(costs_, spare) > 0);
      map.movement.terrain.push_back({static_cast<uint8_t>(terrain), costs_[place]});
    }
    terrain_of[kFirstCostCell + place] = costs_[place] == 1 ? kOpen : terrain;
  }
  for (char& cell : map.cells) cell = static_cast<char>(terrain_of[static_cast<uint8_t>(cell)]);
}

}  // namespace pathfinder::formats::tiled
