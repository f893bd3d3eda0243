#include "client/formats/tiled/tiled.h"

#include <algorithm>
#include <string>

#include "client/formats/status_macros.h"
#include "client/formats/text.h"
#include "client/formats/tiled/document.h"
#include "client/formats/tiled/painter.h"
#include "client/formats/tiled/placement.h"
#include "client/formats/tiled/warp_objects.h"

namespace pathfinder::formats::tiled {
namespace {

void SetFrame(const Document& document, const Json& map, GridFile& file) {
  const CellBox& bounds = document.bounds;
  file.editor = {bounds.left, bounds.top, PixelLattice(document)};
  if (IsHexagonal(document.layout)) {
    file.map.frame = file.editor.pixels.frame;
    return;
  }
  const Point cell = CellSize(document);
  file.map.frame = {cell.x, bounds.left * cell.x, bounds.top * cell.x, 0};
  if (cell.x != cell.y) {
    file.warnings.push_back(absl::StrCat("tiles are ", cell.x, " x ", cell.y,
                                         " but cells are square: "
                                         "multiply a pixel's y by ",
                                         cell.x / cell.y, " to get a point's"));
  }
  if (document.isometric) {
    const Point tile = document.tile_size;
    file.editor.isometry = {tile.x / tile.y, NumberOf(map, "height").value_or(0) * tile.x / 2};
    file.notes.emplace_back("isometric: points are object coordinates, not the screen's");
  }
}

}  // namespace

bool IsMap(const Json& document) {
  return TextOf(document, "type") == "map" ||
         (document.contains("layers") && document.contains("tilewidth"));
}

absl::StatusOr<GridFile> ReadGrid(const Json& map, const std::filesystem::path& path,
                                  const ReadOptions& options) {
  ASSIGN_OR_RETURN(const Document document, LoadDocument(map, path, options));
  std::vector<std::string> absent_layers = options.wall_layers;
  std::erase_if(absent_layers, [&](const std::string& name) {
    return std::ranges::any_of(document.layers, [&](auto& layer) { return HasName(layer, name); });
  });
  if (!absent_layers.empty() && !options.layers_may_be_absent) {
    return Invalid("no layer ", Quote(absent_layers[0]), "; the layers are ", ListLayers(document));
  }
  Budget budget;
  ASSIGN_OR_RETURN(GridFile file, Paint(document, options, budget));
  SetFrame(document, map, file);
  for (const std::string& name : absent_layers) file.warnings.push_back("no layer " + Quote(name));
  file.absent_layers = std::move(absent_layers);
  if (!options.no_warps) {
    RETURN_IF_ERROR(
        ReadWarps(document, options.warp_properties.value_or(WarpProperties()), budget, file));
  }
  return file;
}

}  // namespace pathfinder::formats::tiled
