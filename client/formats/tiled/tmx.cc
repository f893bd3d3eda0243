#include "client/formats/tiled/tmx.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"
#include "pugixml.hpp"

namespace pathfinder::formats::tiled {
namespace {

constexpr int kMaxNesting = 64;
constexpr size_t kMaxNodes = 4'000'000;  // Each takes up to 300 bytes, over both trees.

// An upper bound on the tags, attributes and points: the last two each follow a space.
size_t CountNodes(absl::string_view text) {
  size_t nodes = 0;
  for (size_t i = 1; i < text.size(); ++i) {
    const bool starts_word = absl::ascii_isspace(text[i - 1]) && !absl::ascii_isspace(text[i]);
    if (text[i] == '<' || starts_word) ++nodes;
  }
  return nodes;
}

void CopyAttributes(pugi::xml_node element, Json& node) {
  for (const pugi::xml_attribute attribute : element.attributes()) {
    node[attribute.name()] = attribute.value();
  }
}

// Of a <data> or <chunk> element. A list of <tile> elements becomes CSV.
std::string TilesAsText(pugi::xml_node element, bool encoded) {
  if (encoded) return element.text().get();
  std::string gids;
  for (const pugi::xml_node tile : element.children("tile")) {
    absl::StrAppend(&gids, tile.attribute("gid").as_string("0"), ",");
  }
  return gids;
}

void CopyData(pugi::xml_node data, Json& layer) {
  for (const char* key : {"encoding", "compression"}) layer[key] = data.attribute(key).value();
  const bool encoded = !data.attribute("encoding").empty();
  if (!encoded) layer["encoding"] = "csv";
  for (const pugi::xml_node chunk : data.children("chunk")) {
    Json& node = layer["chunks"].emplace_back();
    CopyAttributes(chunk, node);
    node["data"] = TilesAsText(chunk, encoded);
  }
  if (!layer.contains("chunks")) layer["data"] = TilesAsText(data, encoded);
}

Json PointsAsJson(absl::string_view text) {
  Json points = Json::array();
  for (const absl::string_view pair : absl::StrSplit(text, ' ', absl::SkipWhitespace())) {
    const std::pair<std::string, std::string> point = absl::StrSplit(pair, ',');
    Json& node = points.emplace_back();
    node["x"] = point.first;
    node["y"] = point.second;
  }
  return points;
}

// As JSON lists them. A file of object types calls a value its default.
Json PropertiesAsJson(pugi::xml_node parent, int depth) {
  Json list = Json::array();
  for (const pugi::xml_node property : parent.children("property")) {
    Json& node = list.emplace_back();
    node["name"] = property.attribute("name").value();
    node["propertytype"] = property.attribute("propertytype").value();
    Json& value = node["value"];
    if (property.attribute("type").value() != absl::string_view("class")) {
      value = property.attribute("value").as_string(
          property.attribute("default").as_string(property.text().get()));
      continue;
    }
    value = Json::object();
    if (depth == kMaxNesting) continue;
    for (Json& member : PropertiesAsJson(property.child("properties"), depth + 1)) {
      value[TextOf(member, "name")] = std::move(member["value"]);
    }
  }
  return list;
}

absl::StatusOr<Json> ElementAsJson(pugi::xml_node element, int depth) {
  if (depth > kMaxNesting) return Invalid("elements are nested more than ", kMaxNesting, " deep");
  const absl::string_view parent = element.name();
  Json node = Json::object();
  CopyAttributes(element, node);
  for (const char* list :
       {"layers", "tilesets", "tiles", "objects", "properties", "chunks", "objecttypes"}) {
    node.erase(list);  // An attribute must not pose as a list of children.
  }
  for (const pugi::xml_node child : element.children()) {
    const std::string name = child.name();
    const bool is_layer = (parent == "map" || parent == "group") &&
                          (name == "layer" || name == "objectgroup" || name == "group");
    if (name == "properties") {
      node["properties"] = PropertiesAsJson(child, depth);
    } else if (name == "objecttype") {
      node["objecttypes"].push_back(
          {{"name", child.attribute("name").value()}, {"members", PropertiesAsJson(child, depth)}});
    } else if (name == "data" && parent == "layer") {
      CopyData(child, node);
    } else if (name == "polygon" || name == "polyline") {
      node[name] = PointsAsJson(child.attribute("points").value());
    } else if (name == "ellipse" || name == "capsule" || name == "point" || name == "text") {
      node[name] = true;
    } else if (name == "image" && parent == "tile") {
      node["imagewidth"] = child.attribute("width").as_int();
      node["imageheight"] = child.attribute("height").as_int();
    } else if (is_layer) {
      ASSIGN_OR_RETURN(node["layers"].emplace_back(), ElementAsJson(child, depth + 1));
    } else if (parent != "template" && (name == "tileset" || name == "tile" || name == "object")) {
      ASSIGN_OR_RETURN(node[name + "s"].emplace_back(), ElementAsJson(child, depth + 1));
    } else if (name == "tileset" || name == "object" || name == "objectgroup" ||
               name == "tileoffset" || name == "grid") {
      ASSIGN_OR_RETURN(node[name], ElementAsJson(child, depth + 1));
    }
  }
  if (depth == 0) node["type"] = std::string(parent);
  return node;
}

}  // namespace

absl::StatusOr<Json> ParseXmlOrJson(absl::string_view text) {
  if (!absl::StartsWith(absl::StripLeadingAsciiWhitespace(text), "<")) return ParseJson(text);
  if (CountNodes(text) > kMaxNodes) {
    return Invalid("holds too many XML elements; save its tile layers as CSV or base64");
  }
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    const bool at_end = result.offset + 2 >= std::ssize(absl::StripTrailingAsciiWhitespace(text));
    return Invalid(PlaceOfOffset(text, result.offset), ": ",
                   at_end ? "the XML ends early; is the file truncated?" : result.description());
  }
  return ElementAsJson(document.document_element(), 0);
}

}  // namespace pathfinder::formats::tiled
