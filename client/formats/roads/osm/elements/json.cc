// As Overpass and the OpenStreetMap API write it.

#include "client/formats/json.h"

#include <algorithm>
#include <cmath>

#include "client/formats/roads/osm/elements/element.h"
#include "client/formats/roads/packing/packed_file.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::roads {
namespace {

using formats::Json;
using formats::Member;
using formats::TextOf;

// 0 if it is none.
int64_t WholeNumber(const Json& value) {
  if (value.is_number_integer()) return value.get<int64_t>();
  const double number = formats::AsNumber(value).value_or(0);
  return std::abs(number) < 1e18 ? static_cast<int64_t>(number) : 0;
}

osmium::Location LocationOf(const Json& node) {
  const std::optional<double> lon = formats::AsNumber(Member(node, "lon"));
  const std::optional<double> lat = formats::AsNumber(Member(node, "lat"));
  return lon && lat ? LocationAt(*lon, *lat) : osmium::Location();
}

Element AsElement(const Json& node) {
  Element element = {.type = ElementTypeNamed(TextOf(node, "type")),
                     .id = WholeNumber(Member(node, "id")),
                     .version = WholeNumber(Member(node, "version")),
                     .deleted = Member(node, "visible") == false,
                     .location = LocationOf(node)};
  for (const auto& [key, value] : Member(node, "tags").items()) {
    if (value.is_string()) element.tags.Add(key, value.get<std::string>());
  }
  for (const Json& id : Member(node, "nodes")) element.nodes.push_back({WholeNumber(id)});
  const Json& geometry = Member(node, "geometry");
  element.nodes.resize(std::max(element.nodes.size(), geometry.size()));
  auto way_node = element.nodes.begin();
  for (const Json& point : geometry) way_node++->location = LocationOf(point);
  for (const Json& member : Member(node, "members")) {
    element.members.push_back({ElementTypeNamed(TextOf(member, "type")),
                               WholeNumber(Member(member, "ref")), TextOf(member, "role")});
  }
  return element;
}

// Overpass also lists areas and counts, which have no position.
absl::Status CheckNode(const Json& node) {
  if (!node.contains("lat") && !node.contains("lon")) return absl::OkStatus();
  if (TextOf(node, "type") != "node") {
    return formats::Invalid("has a position, but its type is ",
                            formats::Describe(Member(node, "type")), ", not 'node'");
  }
  RETURN_IF_ERROR(formats::NumberOf(node, "lat").status());
  return formats::NumberOf(node, "lon").status();
}

}  // namespace

absl::Status ReadJsonElements(const std::filesystem::path& path, const ElementPass& pass) {
  ASSIGN_OR_RETURN(const std::string text, ReadUnpackedText(path));
  ASSIGN_OR_RETURN(const Json document, formats::ParseJson(text));
  RETURN_IF_ERROR(CheckRemark(TextOf(document, "remark")));
  for (const Json& node : Member(document, "elements")) {
    if (const absl::Status status = CheckNode(node); !status.ok()) {
      return formats::At("element " + formats::Describe(Member(node, "id")), status);
    }
    if (pass.Wants(ElementTypeNamed(TextOf(node, "type")))) {
      RETURN_IF_ERROR(pass.visit(AsElement(node)));
    }
  }
  pass.progress(1);
  return absl::OkStatus();
}

}  // namespace pathfinder::roads
