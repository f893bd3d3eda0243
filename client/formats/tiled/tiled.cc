#include "client/formats/tiled/tiled.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "client/formats/cells.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"
#include "client/formats/tiled/document.h"
#include "client/formats/tiled/placement.h"
#include "client/formats/tiled/tile_data.h"

namespace pathfinder::formats::tiled {
namespace {

// In cells painted: sixteen layers of the largest map. A small file can ask for far more.
constexpr size_t kMaxWork = size_t{16} * kMaxGridSide * kMaxGridSide;
constexpr double kLeastCost = 0.001;
constexpr double kGreatestCost = 1e6;

// What a tile or an object does to the cells under it.
struct Brush {
  bool wall = false;
  std::optional<uint8_t> cost;  // A place in the list of costs.
  PlacedTile tile;

  bool paints() const { return wall || cost; }
};

std::vector<std::string> LowerCased(std::vector<std::string> names) {
  for (std::string& name : names) absl::AsciiStrToLower(&name);
  return names;
}

bool HasName(const Layer& layer, absl::string_view name) {
  return absl::EqualsIgnoreCase(absl::StrJoin(layer.names, "/"), name) ||
         std::ranges::any_of(layer.names,
                             [&](auto& own) { return absl::EqualsIgnoreCase(own, name); });
}

std::string ListLayers(const Document& document) {
  return absl::StrJoin(document.layers, ", ", [](std::string* out, const Layer& layer) {
    out->append(Quote(absl::StrJoin(layer.names, "/")));
  });
}

bool IsDirectional(absl::string_view property) {
  return absl::StartsWith(property, "ge_collide_") || absl::StartsWith(property, "ge_cost_") ||
         property == "enter_from" || property == "exit_from";
}

// Paints layers from the bottom up. A wall on any layer stays; of costs, the top one holds.
class Painter {
 public:
  Painter(const Document& document, const ReadOptions& options, GridMap blank)
      : document_(document), options_(options), map_(std::move(blank)) {
    if (!options.wall_properties.empty()) wall_properties_ = LowerCased(options.wall_properties);
    if (options.cost_property) cost_properties_ = LowerCased({*options.cost_property});
    has_wall_layer_ =
        std::ranges::any_of(document.layers, [&](auto& layer) { return IsWallLayer(layer); });
  }

  absl::Status Paint(const Layer& layer) {
    std::unordered_map<uint32_t, Brush> brushes;
    for (const Chunk& chunk : layer.chunks) RETURN_IF_ERROR(PaintChunk(layer, chunk, brushes));
    for (const Object& object : layer.objects) {
      ASSIGN_OR_RETURN(const Brush brush, BrushFor(layer, object.tile, object.properties));
      if (!brush.paints()) continue;
      const std::vector<Outline> outlines = ObjectOutlines(document_, layer, object);
      ASSIGN_OR_RETURN(const bool covered, PaintOutlines(outlines, brush));
      if (brush.wall && !covered) ++idle_shapes_;
    }
    return absl::OkStatus();
  }

  absl::StatusOr<GridFile> Finish() && {
    std::vector<std::string> named = LowerCased(options_.wall_properties);
    if (options_.cost_property) named.push_back(cost_properties_[0]);
    for (const std::string& name : named) {
      if (!seen_properties_.contains(name))
        warnings_.insert("nothing on the map has the property " + Quote(name));
    }
    GridFile file;
    const size_t walls = std::ranges::count(map_.cells, kWall);
    if (walls == 0) {
      warnings_.insert(
          absl::StrCat("nothing marks a wall; use --wall-layer, --wall-property or "
                       "--wall-value. The layers are ",
                       ListLayers(document_)));
    } else {
      file.notes.push_back("walls from " + absl::StrJoin(wall_sources_, ", "));
    }
    if (idle_segments_ > 0) {
      warnings_.insert(
          absl::StrCat("no cell lies under ", Count(idle_segments_, "segment"),
                       " of wall lines; move a line off the edge between cells to block them"));
    }
    if (idle_shapes_ > 0) {
      warnings_.insert(absl::StrCat("no cell lies under ", Count(idle_shapes_, "wall object"),
                                    ": points, lines between cells, or outside the map"));
    }
    NumberTerrains();
    file.map = std::move(map_);
    file.warnings.assign(warnings_.begin(), warnings_.end());
    return file;
  }

 private:
  // While painting, a cell with a cost holds this plus the cost's place in `costs_`.
  static constexpr int kFirstCostCell = kWall + 1;

  bool IsWallLayer(const Layer& layer) const {
    if (options_.wall_layers.empty()) return std::ranges::any_of(layer.names, IsCollisionName);
    return std::ranges::any_of(options_.wall_layers,
                               [&](auto& name) { return HasName(layer, name); });
  }

  // The first of `names` in the first of `sources` that has one.
  const Properties::value_type* Find(const std::vector<std::string>& names,
                                     std::initializer_list<const Properties*> sources) const {
    for (const Properties* properties : sources) {
      for (const std::string& name : names) {
        if (const auto found = properties->find(name); found != properties->end()) return &*found;
      }
    }
    return nullptr;
  }

  // Why this is a wall; empty if it is none.
  std::string WallSource(const Layer& layer, const PlacedTile& placed,
                         std::initializer_list<const Properties*> sources) const {
    const bool on_wall_layer = IsWallLayer(layer);
    if (!options_.wall_values.empty() && placed.tile != nullptr &&
        (on_wall_layer || !has_wall_layer_)) {
      const bool listed = std::ranges::count(options_.wall_values, placed.gid & kTileIdMask) > 0;
      if (listed || on_wall_layer) return listed ? "the tile IDs given" : "";
    }
    bool denied = false;
    for (const std::string& name : wall_properties_) {
      const auto* property = Find({name}, sources);
      bool is_true = false;
      if (property == nullptr || !absl::SimpleAtob(property->second, &is_true)) continue;
      if (is_true && !on_wall_layer) return "property " + Quote(name);
      denied = denied || !is_true;
    }
    if (on_wall_layer) return "layer " + Quote(layer.names.back());
    return !denied && placed.tile != nullptr && !placed.tile->shapes.empty()
               ? "tile collision shapes"
               : "";
  }

  absl::StatusOr<std::optional<uint8_t>> CostPlace(const Properties::value_type& property) {
    double cost = 0;
    if (!absl::SimpleAtod(property.second, &cost) ||
        !(cost >= kLeastCost && cost <= kGreatestCost)) {
      warnings_.insert(absl::StrCat("ignored values of ", Quote(property.first),
                                    " that are not a number from 0.001 to 1000000"));
      return std::nullopt;
    }
    const size_t place = std::ranges::find(costs_, cost) - costs_.begin();
    if (place == kTerrainCount - kFirstCostCell)
      return Invalid("more than ", place, " different costs");
    if (place == costs_.size()) costs_.push_back(cost);
    return place;
  }

  absl::StatusOr<Brush> BrushFor(const Layer& layer, const PlacedTile& placed,
                                 const Properties& own) {
    const std::initializer_list<const Properties*> sources = {
        &own, placed.tile != nullptr ? &placed.tile->properties : &own, &layer.properties};
    for (const Properties* properties : sources) {
      for (const auto& [name, value] : *properties) {
        if (seen_properties_.insert(name).second && IsDirectional(name) &&
            std::ranges::count(wall_properties_, name) +
                    std::ranges::count(cost_properties_, name) ==
                0) {
          warnings_.insert(
              absl::StrCat("ignored ", Quote(name), ": a cell is the same from every side"));
        }
      }
    }
    Brush brush;
    brush.tile = placed;
    if (std::string source = WallSource(layer, placed, sources); !source.empty()) {
      brush.wall = true;
      wall_sources_.insert(std::move(source));
    } else if (const auto* property = Find(cost_properties_, sources)) {
      ASSIGN_OR_RETURN(brush.cost, CostPlace(*property));
    }
    return brush;
  }

  absl::Status Spend(size_t work) {
    work_ += work;
    if (work_ <= kMaxWork) return absl::OkStatus();
    return Invalid("the layers and shapes cover more than ", kMaxWork, " cells in all");
  }

  void PaintCell(int x, int y, const Brush& brush) {
    if (map_.At(x, y) != kWall) map_.Set(x, y, brush.wall ? kWall : kFirstCostCell + *brush.cost);
  }

  // Returns whether they cover any cell.
  absl::StatusOr<bool> PaintOutlines(const std::vector<Outline>& outlines, const Brush& brush) {
    size_t covered = 0;
    size_t on_edges = 0;
    for (const Outline& outline : outlines) {
      const auto [highest, lowest] = std::ranges::minmax(outline.points, {}, &Point::y);
      const double rows = std::fmin(lowest.y - highest.y + 2, map_.height);
      RETURN_IF_ERROR(Spend(outline.points.size() * static_cast<size_t>(std::fmax(rows, 1))));
      absl::Status within_budget;
      ForEachCoveredRun(outline, {0, 0, map_.width, map_.height}, [&](int y, int from, int to) {
        covered += to - from + 1;
        if (within_budget.ok()) within_budget = Spend(to - from + 1);
        for (int x = from; x <= to && within_budget.ok(); ++x) PaintCell(x, y, brush);
      });
      RETURN_IF_ERROR(within_budget);
      on_edges += CountSegmentsOnEdges(outline);
    }
    // An object that covers nothing is counted whole.
    if (brush.wall && covered > 0) idle_segments_ += on_edges;
    return covered > 0;
  }

  absl::Status PaintChunk(const Layer& layer, const Chunk& chunk,
                          std::unordered_map<uint32_t, Brush>& brushes) {
    constexpr size_t kRememberedBrushes = 1 << 16;
    const size_t width = chunk.box.right - chunk.box.left;
    const size_t count = width * (chunk.box.bottom - chunk.box.top);
    RETURN_IF_ERROR(Spend(count));
    ASSIGN_OR_RETURN(const std::vector<uint32_t> gids,
                     DecodeTiles(*layer.node, *chunk.data, count));
    const Point origin = LayerOrigin(document_, layer);
    for (size_t i = 0; i < count; ++i) {
      if ((gids[i] & kTileIdMask) == 0) continue;
      if (brushes.size() > kRememberedBrushes) brushes.clear();
      const auto [entry, is_new] = brushes.try_emplace(gids[i]);
      Brush& brush = entry->second;
      if (is_new) {
        ASSIGN_OR_RETURN(brush, BrushFor(layer, document_.Place(gids[i]), {}));
      }
      if (!brush.paints()) continue;
      const size_t row = i / width;
      const Point cell = {origin.x + chunk.box.left + static_cast<double>(i % width),
                          origin.y + chunk.box.top + static_cast<double>(row)};
      if (brush.wall && Overhangs(document_, brush.tile)) {
        RETURN_IF_ERROR(PaintOutlines(TileOutlines(document_, brush.tile, cell), brush).status());
      } else if (cell.x >= -0.5 && cell.y >= -0.5 && cell.x < map_.width - 0.5 &&
                 cell.y < map_.height - 0.5) {
        PaintCell(static_cast<int>(std::floor(cell.x + 0.5)),
                  static_cast<int>(std::floor(cell.y + 0.5)), brush);
      }
    }
    return absl::OkStatus();
  }

  // A whole cost of 2 to 255 is the terrain of that number. Others take free numbers, with a rule.
  void NumberTerrains() {
    std::array<uint8_t, kTerrainCount> terrain_of = {kOpen, kWall};
    int spare = kTerrainCount;
    for (size_t place = 0; place < costs_.size(); ++place) {
      int terrain = AsInt(costs_[place]).value_or(kTerrainCount);
      if (terrain >= kTerrainCount) {
        do {
          terrain = --spare;
        } while (std::ranges::count(costs_, spare) > 0);
        map_.movement.terrain.push_back({static_cast<uint8_t>(terrain), costs_[place]});
      }
      terrain_of[kFirstCostCell + place] = costs_[place] == 1 ? kOpen : terrain;
    }
    for (char& cell : map_.cells) cell = static_cast<char>(terrain_of[static_cast<uint8_t>(cell)]);
  }

  const Document& document_;
  const ReadOptions& options_;
  GridMap map_;
  std::vector<std::string> wall_properties_ = {"collides", "ge_collide"};
  std::vector<std::string> cost_properties_ = {"cost", "ge_cost"};
  bool has_wall_layer_ = false;
  std::vector<double> costs_;
  std::set<std::string> seen_properties_;
  std::set<std::string> wall_sources_;
  std::set<std::string> warnings_;
  size_t idle_shapes_ = 0;
  size_t idle_segments_ = 0;
  size_t work_ = 0;
};

void SetFrame(const Document& document, GridFile& file) {
  const Point cell = CellSize(document);
  const CellBox& bounds = document.bounds;
  file.map.frame = {cell.x, bounds.left * cell.x, bounds.top * cell.x, 0};
  if (cell.x != cell.y) {
    file.warnings.push_back(absl::StrCat("tiles are ", cell.x, " x ", cell.y,
                                         " but cells are square: "
                                         "multiply a pixel's y by ",
                                         cell.x / cell.y, " to get a point's"));
  }
  if (bounds.left != 0 || bounds.top != 0) {
    file.notes.push_back(absl::StrCat("cell 0,0 is Tiled's tile ", bounds.left, ",", bounds.top));
  }
  if (document.isometric)
    file.notes.emplace_back("isometric: points are object coordinates, not the screen's");
}

}  // namespace

bool IsMap(const Json& document) {
  return TextOf(document, "type") == "map" ||
         (document.contains("layers") && document.contains("tilewidth"));
}

absl::StatusOr<GridFile> ReadGrid(const Json& map, const std::filesystem::path& path,
                                  const ReadOptions& options) {
  ASSIGN_OR_RETURN(const Document document, LoadDocument(map, path));
  for (const std::string& name : options.wall_layers) {
    if (std::ranges::none_of(document.layers, [&](auto& layer) { return HasName(layer, name); })) {
      return Invalid("no layer ", Quote(name), "; the layers are ", ListLayers(document));
    }
  }
  const CellBox& bounds = document.bounds;
  ASSIGN_OR_RETURN(GridMap blank,
                   BlankGrid(bounds.right - bounds.left, bounds.bottom - bounds.top));
  Painter painter(document, options, std::move(blank));
  for (const Layer& layer : document.layers) {
    RETURN_IF_ERROR(At("layer " + Quote(layer.names.back()), painter.Paint(layer)));
  }
  ASSIGN_OR_RETURN(GridFile file, std::move(painter).Finish());
  SetFrame(document, file);
  return file;
}

}  // namespace pathfinder::formats::tiled
