#include "client/formats/tiled/document.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "client/formats/cells.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"
#include "client/formats/tiled/tile_data.h"
#include "client/formats/tiled/tmx.h"

namespace pathfinder::formats::tiled {
namespace {

constexpr size_t kMaxGroupDepth = 32;
constexpr size_t kMaxLayers = 10'000;

absl::StatusOr<Point> PointOf(const Json& node, const char* x_key, const char* y_key,
                              Point fallback = {}) {
  ASSIGN_OR_RETURN(const double x, NumberOf(node, x_key, fallback.x));
  ASSIGN_OR_RETURN(const double y, NumberOf(node, y_key, fallback.y));
  return Point{x, y};
}

// Of a tile or an object. Tiled 1.9 alone calls it "class".
const std::string& ClassOf(const Json& node) {
  return TextOf(node, node.contains("class") ? "class" : "type");
}

absl::StatusOr<Outline> OutlineOf(const Json& node, Point size) {
  if (Member(node, "point") == true || node.contains("text") || node.contains("gid"))
    return Outline();
  for (const char* kind : {"polygon", "polyline"}) {
    if (!node.contains(kind)) continue;
    Outline outline{{}, kind == absl::string_view("polygon")};
    for (const Json& point : Member(node, kind)) {
      ASSIGN_OR_RETURN(outline.points.emplace_back(), PointOf(point, "x", "y"));
    }
    return outline;
  }
  if (size.x == 0 && size.y == 0) return Outline();
  if (Member(node, "ellipse") == true) return RoundedBox(size, {size.x / 2, size.y / 2});
  const double radius = Member(node, "capsule") == true ? std::min(size.x, size.y) / 2 : 0;
  return RoundedBox(size, {radius, radius});
}

// What `node` leaves unsaid comes from `base`, which is its template or null.
absl::StatusOr<Object> ReadObject(const Json& node, const Json& base) {
  Object object;
  ASSIGN_OR_RETURN(object.position, PointOf(node, "x", "y"));
  ASSIGN_OR_RETURN(object.size, PointOf(base, "width", "height"));
  ASSIGN_OR_RETURN(object.size, PointOf(node, "width", "height", object.size));
  ASSIGN_OR_RETURN(object.rotation,
                   NumberOf(node.contains("rotation") ? node : base, "rotation", 0));
  const bool own_shape = base.is_null() || node.contains("polygon") || node.contains("polyline");
  ASSIGN_OR_RETURN(object.outline, OutlineOf(own_shape ? node : base, object.size));
  object.class_name = ClassOf(ClassOf(node).empty() ? base : node);
  return object;
}

absl::StatusOr<uint32_t> GidOf(const Json& node, const char* key) {
  ASSIGN_OR_RETURN(const double gid, NumberOf(node, key, 0));
  if (gid < INT32_MIN || gid > UINT32_MAX)
    return Invalid("'", key, "' is ", gid, ", not a tile ID");
  return static_cast<uint32_t>(static_cast<int64_t>(gid));
}

// `diamond` is the tileset's grid if that is isometric, or else 0. Its shapes are then drawn along
// the axes of a cell in the bottom left corner of the tile.
absl::Status ReadTile(const Json& node, Point diamond, PropertyReader& reader, Tile& tile) {
  tile.class_name = ClassOf(node);
  RETURN_IF_ERROR(reader.AddDefaults(tile.class_name, tile.properties));
  RETURN_IF_ERROR(reader.Add(Member(node, "properties"), tile.properties));
  ASSIGN_OR_RETURN(const Point image, PointOf(node, "imagewidth", "imageheight"));
  if (image.x > 0 && image.y > 0) tile.size = image;
  ASSIGN_OR_RETURN(tile.size, PointOf(node, "width", "height", tile.size));
  for (const Json& shape : Member(Member(node, "objectgroup"), "objects")) {
    ASSIGN_OR_RETURN(Object object, ReadObject(shape, Json()));
    for (Point& point : object.outline.points) {
      point = Turned(point, object.rotation);
      point = {point.x + object.position.x, point.y + object.position.y};
      if (diamond.y <= 0) continue;
      point = {(1 + (point.x - point.y) / diamond.y) * diamond.x / 2,
               (point.x + point.y) / 2 + tile.size.y - diamond.y};
    }
    if (!object.outline.points.empty()) tile.shapes.push_back(std::move(object.outline));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<const Tileset>> ReadTileset(const Json& node, Point grid_size,
                                                           PropertyReader& reader) {
  auto tileset = std::make_shared<Tileset>();
  ASSIGN_OR_RETURN(tileset->plain_tile.size, PointOf(node, "tilewidth", "tileheight", grid_size));
  ASSIGN_OR_RETURN(tileset->offset, PointOf(Member(node, "tileoffset"), "x", "y"));
  tileset->object_alignment = TextOf(node, "objectalignment");
  tileset->drawn_at_grid_size = TextOf(node, "tilerendersize") == "grid";
  Point diamond;
  if (const Json& grid = Member(node, "grid"); TextOf(grid, "orientation") == "isometric") {
    ASSIGN_OR_RETURN(diamond, PointOf(grid, "width", "height", grid_size));
  }
  const auto tile = [&](int id) -> Tile& {
    return tileset->tiles.try_emplace(id, tileset->plain_tile).first->second;
  };
  // Before Tiled 1.2, JSON kept tiles and their properties in two objects, by ID.
  for (const auto& item : Member(node, "tiles").items()) {
    ASSIGN_OR_RETURN(const int id, IntOf(item.value(), "id", ParseInt(item.key())));
    RETURN_IF_ERROR(
        At(absl::StrCat("tile ", id), ReadTile(item.value(), diamond, reader, tile(id))));
  }
  for (const auto& item : Member(node, "tileproperties").items()) {
    RETURN_IF_ERROR(reader.Add(item.value(), tile(ParseInt(item.key()).value_or(-1)).properties));
  }
  return tileset;
}

absl::StatusOr<CellBox> BoxOf(const Json& node) {
  constexpr int kFarthest = 1 << 28;  // Sums of coordinates must not overflow.
  ASSIGN_OR_RETURN(const int x, IntOf(node, "x", 0));
  ASSIGN_OR_RETURN(const int y, IntOf(node, "y", 0));
  ASSIGN_OR_RETURN(const int width, IntOf(node, "width"));
  ASSIGN_OR_RETURN(const int height, IntOf(node, "height"));
  RETURN_IF_ERROR(CheckGridSize(width, height));
  if (std::max(std::abs(x), std::abs(y)) > kFarthest)
    return Invalid("lies too far out, at ", x, ",", y);
  return CellBox{x, y, x + width, y + height};
}

absl::StatusOr<Json> LoadXmlOrJson(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const std::string text, ReadText(path));
  return ParseXmlOrJson(text);
}

size_t BytesOf(const Properties& properties) {
  constexpr size_t kEntryBytes = 100;
  size_t bytes = 0;
  for (const auto& [name, value] : properties) bytes += kEntryBytes + name.size() + value.size();
  return bytes;
}

absl::Status ReadHexagons(const Json& map, Document& document) {
  const std::string& axis = TextOf(map, "staggeraxis");
  const std::string& index = TextOf(map, "staggerindex");
  if (!axis.empty() && axis != "x" && axis != "y") {
    return Invalid("'staggeraxis' is ", Quote(axis), ", not x or y");
  }
  if (!index.empty() && index != "odd" && index != "even") {
    return Invalid("'staggerindex' is ", Quote(index), ", not odd or even");
  }
  if (axis == "x") {
    document.layout = index == "even" ? Layout::kHexEvenColumns : Layout::kHexOddColumns;
  } else {
    document.layout = index == "even" ? Layout::kHexEvenRows : Layout::kHexOddRows;
  }
  ASSIGN_OR_RETURN(document.hexagon_side, NumberOf(map, "hexsidelength", 0));
  if (document.hexagon_side < 0 || std::min(document.tile_size.x, document.tile_size.y) < 2) {
    return Invalid("hexagons must be at least 2 pixels each way, and 'hexsidelength' not negative");
  }
  return absl::OkStatus();
}

absl::Status ReadCellShape(const Json& map, Document& document) {
  const std::string& orientation = TextOf(map, "orientation");
  document.isometric = orientation == "isometric";
  if (!document.isometric && orientation != "orthogonal" && orientation != "hexagonal") {
    return Invalid("the map is ", Quote(orientation),
                   "; only orthogonal, isometric and hexagonal maps are read");
  }
  ASSIGN_OR_RETURN(document.tile_size, PointOf(map, "tilewidth", "tileheight"));
  if (document.tile_size.x < 1 || document.tile_size.y < 1) {
    return Invalid("'tilewidth' and 'tileheight' must be at least 1");
  }
  return orientation == "hexagonal" ? ReadHexagons(map, document) : absl::OkStatus();
}

class DocumentLoader {
 public:
  explicit DocumentLoader(std::filesystem::path path) : path_(std::move(path)), reader_(path_) {}

  absl::StatusOr<Document> Load(const Json& map, const ReadOptions& options) && {
    if (options.tiled_project) {
      RETURN_IF_ERROR(At("--tiled-project", reader_.LoadClasses(*options.tiled_project)));
    }
    RETURN_IF_ERROR(ReadCellShape(map, document_));
    infinite_ = Member(map, "infinite") == true || AsNumber(Member(map, "infinite")) == 1;
    for (const Json& node : Member(map, "tilesets")) {
      ASSIGN_OR_RETURN(const uint32_t first_gid, GidOf(node, "firstgid"));
      ASSIGN_OR_RETURN(document_.tilesets[first_gid], LoadTileset(node, path_));
    }
    RETURN_IF_ERROR(AddLayers(map, Layer()));
    ASSIGN_OR_RETURN(document_.bounds, FindBounds(map));
    document_.class_files = reader_.files();
    document_.warnings = reader_.warnings();
    return std::move(document_);
  }

 private:
  // Groups and templates are copied into each use, so a small file can describe a vast document.
  absl::Status Charge(size_t bytes) {
    constexpr size_t kMaxBytes = size_t{512} << 20;
    bytes_ += bytes;
    if (bytes_ <= kMaxBytes) return absl::OkStatus();
    return Invalid("the layers and objects would take over ", kMaxBytes >> 20, " MiB");
  }

  absl::StatusOr<std::shared_ptr<const Tileset>> LoadTileset(const Json& node,
                                                             const std::filesystem::path& from) {
    const std::string& source = TextOf(node, "source");
    if (source.empty()) {
      return At("tileset " + Quote(TextOf(node, "name")),
                ReadTileset(node, document_.tile_size, reader_));
    }
    return At("tileset " + Quote(source), LoadTilesetFile(source, from));
  }

  absl::StatusOr<std::shared_ptr<const Tileset>> LoadTilesetFile(
      const std::string& source, const std::filesystem::path& from) {
    ASSIGN_OR_RETURN(const std::filesystem::path path, ResolveReference(from, source));
    std::shared_ptr<const Tileset>& tileset = document_.tileset_files[path.lexically_normal()];
    if (tileset == nullptr) {
      ASSIGN_OR_RETURN(const Json node, LoadXmlOrJson(path));
      if (IsOtherThanTileset(node)) return Invalid("not a tileset");
      ASSIGN_OR_RETURN(tileset, ReadTileset(node, document_.tile_size, reader_));
    }
    return tileset;
  }

  static bool IsOtherThanTileset(const Json& node) {
    return node.contains("type") ? TextOf(node, "type") != "tileset" : !node.contains("tilewidth");
  }

  absl::StatusOr<Object> LoadInstance(const Json& node, const std::string& template_name) {
    ASSIGN_OR_RETURN(const std::filesystem::path path, ResolveReference(path_, template_name));
    Json& file = templates_[path];
    if (file.is_null()) {
      ASSIGN_OR_RETURN(file, LoadXmlOrJson(path));
    }
    const Json& base = Member(file, "object");
    ASSIGN_OR_RETURN(Object object, ReadObject(node, base));
    RETURN_IF_ERROR(reader_.Add(Member(base, "properties"), object.properties));
    // A template counts tile IDs by its own reference to the tileset.
    if (const Json& reference = Member(file, "tileset"); !TextOf(reference, "source").empty()) {
      ASSIGN_OR_RETURN(const auto tileset, LoadTileset(reference, path));
      ASSIGN_OR_RETURN(const uint32_t first_gid, GidOf(reference, "firstgid"));
      ASSIGN_OR_RETURN(const uint32_t gid, GidOf(base, "gid"));
      object.tile = {tileset.get(), &tileset->Find((gid & kTileIdMask) - first_gid), gid};
    }
    return object;
  }

  absl::StatusOr<Object> LoadObject(const Json& node) {
    const std::string& name = TextOf(node, "template");
    ASSIGN_OR_RETURN(Object object, name.empty()
                                        ? ReadObject(node, Json())
                                        : At("template " + Quote(name), LoadInstance(node, name)));
    ASSIGN_OR_RETURN(const uint32_t gid, GidOf(node, "gid"));
    object.node = &node;
    if (gid != 0) object.tile = document_.Place(gid);
    RETURN_IF_ERROR(reader_.Add(Member(node, "properties"), object.properties));
    // The properties of its tile hold over those of its class.
    Properties defaults;
    RETURN_IF_ERROR(reader_.AddDefaults(object.class_name, defaults));
    if (const Tile* tile = object.tile.tile) {
      std::erase_if(defaults, [&](auto& entry) { return tile->properties.contains(entry.first); });
    }
    object.properties.merge(defaults);
    RETURN_IF_ERROR(Charge(sizeof(Object) + object.class_name.size() + BytesOf(object.properties) +
                           object.outline.points.size() * sizeof(Point)));
    return object;
  }

  absl::Status AddLayers(const Json& parent, const Layer& group) {
    if (group.names.size() > kMaxGroupDepth) return Invalid("groups are nested too deep");
    for (const Json& node : Member(parent, "layers")) {
      RETURN_IF_ERROR(At("layer " + Quote(TextOf(node, "name")), AddLayer(node, group)));
    }
    return absl::OkStatus();
  }

  // `layer` comes with what it inherits.
  absl::Status AddLayer(const Json& node, Layer layer) {
    if (document_.layers.size() == kMaxLayers) return Invalid("more than ", kMaxLayers, " layers");
    if (TextOf(node, "type") == "imagelayer") return absl::OkStatus();
    layer.node = &node;
    layer.names.push_back(TextOf(node, "name"));
    ASSIGN_OR_RETURN(const Point offset, PointOf(node, "offsetx", "offsety"));
    layer.offset = {layer.offset.x + offset.x, layer.offset.y + offset.y};
    layer.class_name = TextOf(node, "class");
    RETURN_IF_ERROR(reader_.AddDefaults(layer.class_name, layer.properties));
    RETURN_IF_ERROR(reader_.Add(Member(node, "properties"), layer.properties));
    for (const std::string& name : layer.names) RETURN_IF_ERROR(Charge(name.size()));
    RETURN_IF_ERROR(Charge(BytesOf(layer.properties)));
    if (node.contains("layers")) return AddLayers(node, layer);

    for (const Json& chunk : Member(node, "chunks")) {
      ASSIGN_OR_RETURN(const CellBox box, BoxOf(chunk));
      layer.chunks.push_back({box, &Member(chunk, "data")});
    }
    const Json& data = Member(node, "data");
    const bool no_tiles =
        data.empty() ||
        (data.is_string() && absl::StripAsciiWhitespace(TextOf(node, "data")).empty());
    if (node.contains("data") && !(infinite_ && no_tiles)) {
      ASSIGN_OR_RETURN(const CellBox box, BoxOf(node));
      layer.chunks.push_back({box, &data});
    }
    for (const Json& object : Member(node, "objects")) {
      ASSIGN_OR_RETURN(layer.objects.emplace_back(),
                       At("object " + Describe(Member(object, "id")), LoadObject(object)));
    }
    document_.layers.push_back(std::move(layer));
    return absl::OkStatus();
  }

  // An infinite map's stated size means nothing: it extends as far as its chunks.
  absl::StatusOr<CellBox> FindBounds(const Json& map) const {
    std::optional<CellBox> bounds;
    for (const Layer& layer : document_.layers) {
      for (const auto& [box, data] : layer.chunks) {
        const CellBox old = bounds.value_or(box);
        bounds = {std::min(old.left, box.left), std::min(old.top, box.top),
                  std::max(old.right, box.right), std::max(old.bottom, box.bottom)};
      }
    }
    return infinite_ && bounds ? *bounds : BoxOf(map);
  }

  std::filesystem::path path_;
  PropertyReader reader_;
  Document document_;
  std::map<std::filesystem::path, Json> templates_;
  bool infinite_ = false;
  size_t bytes_ = 0;
};

}  // namespace

const Tile& Tileset::Find(uint32_t id) const {
  const auto found = tiles.find(id);
  return found == tiles.end() ? plain_tile : found->second;
}

PlacedTile Document::Place(uint32_t gid) const {
  static const Tileset kUnlisted;
  const uint32_t id = gid & kTileIdMask;
  if (id == 0) return {};
  const auto above = tilesets.upper_bound(id);
  if (above == tilesets.begin()) return {&kUnlisted, &kUnlisted.plain_tile, gid};
  const auto& [first_gid, tileset] = *std::prev(above);
  return {tileset.get(), &tileset->Find(id - first_gid), gid};
}

std::string PathOf(const Layer& layer) { return absl::StrJoin(layer.names, "/"); }

bool HasName(const Layer& layer, absl::string_view name) {
  return absl::EqualsIgnoreCase(PathOf(layer), name) ||
         std::ranges::any_of(layer.names,
                             [&](auto& own) { return absl::EqualsIgnoreCase(own, name); });
}

std::string ListLayers(const Document& document) {
  return absl::StrJoin(document.layers, ", ", [](std::string* out, const Layer& layer) {
    out->append(Quote(PathOf(layer)));
  });
}

absl::StatusOr<Document> LoadDocument(const Json& map, const std::filesystem::path& path,
                                      const ReadOptions& options) {
  return DocumentLoader(path).Load(map, options);
}

}  // namespace pathfinder::formats::tiled
