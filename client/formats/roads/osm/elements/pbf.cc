#include <algorithm>
#include <exception>

#include "client/formats/confinement.h"
#include "client/formats/roads/osm/elements/element.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"
#include "osmium/io/pbf_input.hpp"
#include "osmium/osm.hpp"

namespace pathfinder::roads {
namespace {

Element AsElement(const osmium::OSMObject& object) {
  const auto type_of = [](osmium::item_type type) {
    return ElementTypeNamed(osmium::item_type_to_name(type));
  };
  Element element = {type_of(object.type()), object.id(), object.version(), object.deleted()};
  for (const osmium::Tag& tag : object.tags()) {
    element.tags.Add(tag.key(), tag.value());
  }
  if (element.type == ElementType::kNode) {
    element.location = static_cast<const osmium::Node&>(object).location();
  } else if (element.type == ElementType::kWay) {
    for (const osmium::NodeRef& node : static_cast<const osmium::Way&>(object).nodes()) {
      element.nodes.push_back({node.ref(), node.location()});
    }
  } else {
    for (const auto& member : static_cast<const osmium::Relation&>(object).members()) {
      element.members.push_back({type_of(member.type()), member.ref(), member.role()});
    }
  }
  return element;
}

}  // namespace

absl::Status ReadPbfElements(const std::filesystem::path& path, const ElementPass& pass) {
  namespace kinds = osmium::osm_entity_bits;
  try {
    // libosmium downloads a name that looks like a URL.
    osmium::io::Reader reader(osmium::io::File(std::filesystem::absolute(path).string(), "pbf"),
                              pass.of_nodes ? kinds::node : kinds::way | kinds::relation);
    size_t unpacked = 0;
    while (const osmium::memory::Buffer buffer = reader.read()) {
      unpacked += buffer.committed();
      RETURN_IF_ERROR(formats::Confinement::Check(unpacked));
      for (const osmium::OSMObject& object : buffer.select<osmium::OSMObject>()) {
        RETURN_IF_ERROR(pass.visit(AsElement(object)));
      }
      pass.progress(static_cast<double>(reader.offset()) / std::max<size_t>(1, reader.file_size()));
    }
    reader.close();
    return absl::OkStatus();
  } catch (const std::exception& error) {
    return formats::Invalid(error.what());
  }
}

}  // namespace pathfinder::roads
