#include "client/formats/tiled/warp_objects.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "client/formats/cells.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"
#include "client/formats/tiled/centres.h"
#include "client/formats/tiled/placement.h"

namespace pathfinder::formats::tiled {
namespace {

// The object's own, or else its tile's.
const std::string* PropertyOf(const Object& object, const std::string& name) {
  const Tile* tile = object.tile.tile;
  for (const Properties* properties : {&object.properties, tile ? &tile->properties : nullptr}) {
    if (properties == nullptr) continue;
    const auto found = properties->find(absl::AsciiStrToLower(name));
    if (found != properties->end()) return &found->second;
  }
  return nullptr;
}

std::optional<double> CoordinateOf(const Object& object, const std::string& name) {
  const std::string* text = PropertyOf(object, name);
  return text != nullptr ? AsNumber(*text) : std::nullopt;
}

// By its ID, which the editor can search for, or in old files by its name.
std::string LabelOf(const Object& object) {
  const std::optional<double> id = AsNumber(Member(*object.node, "id"));
  return "object " + (id ? absl::StrCat(*id) : Quote(TextOf(*object.node, "name")));
}

}  // namespace

absl::Status ReadWarps(const Document& document, const WarpProperties& names, Budget& budget,
                       GridFile& file) {
  const Centres centres(PixelLattice(document), file.map.width, file.map.height, budget);
  std::vector<std::string> aimless;
  size_t start_count = 0;
  for (const Layer& layer : document.layers) {
    for (const Object& object : layer.objects) {
      const std::string* map = PropertyOf(object, names.map);
      if (map == nullptr) continue;
      const std::optional<double> x = CoordinateOf(object, names.x);
      const std::optional<double> y = CoordinateOf(object, names.y);
      if (!x || !y) {
        aimless.push_back(LabelOf(object));
        continue;
      }
      Warp warp = {LabelOf(object), {}, std::string(absl::StripAsciiWhitespace(*map)), {*x, *y}};
      std::vector<Outline> outlines = ObjectOutlines(document, layer, object);
      if (outlines.empty()) outlines.push_back({{ObjectPosition(document, layer, object)}});
      for (const Outline& outline : outlines) {
        RETURN_IF_ERROR(centres.ForEachInside(outline, [&](int column, int row) {
          if (++start_count <= kMaxLinks) warp.starts.push_back({column, row});
        }));
        RETURN_IF_ERROR(At("warps", CheckLinkCount(start_count)));
      }
      file.warps.push_back(std::move(warp));
    }
  }
  if (!aimless.empty()) {
    file.warnings.push_back(absl::StrCat("left out ", Count(aimless.size(), "warp"),
                                         " without numbers in ", Quote(names.x), " and ",
                                         Quote(names.y), ": ", ListSome(aimless)));
  }
  return absl::OkStatus();
}

}  // namespace pathfinder::formats::tiled
