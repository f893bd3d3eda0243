// The nodes, ways and relations of an OpenStreetMap file, in any of its encodings.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_OSM_ELEMENTS_ELEMENT_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_OSM_ELEMENTS_ELEMENT_H_

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"
#include "osmium/osm/location.hpp"

namespace pathfinder::roads {

struct Tags {
  // Every value that is read is a keyword, which mappers also type as "Private" or "no ".
  void Add(absl::string_view key, absl::string_view value) {
    pairs.emplace_back(key, absl::AsciiStrToLower(absl::StripAsciiWhitespace(value)));
  }

  // Empty if there is none.
  absl::string_view operator[](absl::string_view key) const {
    for (const auto& [name, value] : pairs) {
      if (name == key) return value;
    }
    return {};
  }

  std::vector<std::pair<std::string, std::string>> pairs;
};

enum class ElementType { kNode, kWay, kRelation, kOther };

struct Element {
  struct WayNode {
    int64_t id = 0;                                  // 0 if the file gives only the location.
    osmium::Location location = osmium::Location();  // Seldom given.
  };

  struct Member {
    ElementType type;
    int64_t id;
    std::string role;
  };

  ElementType type = ElementType::kOther;
  int64_t id = 0;
  int64_t version = 0;
  bool deleted = false;
  Tags tags = {};
  osmium::Location location = osmium::Location();
  std::vector<WayNode> nodes = {};
  std::vector<Member> members = {};
};

// One pass over a file. The first error from `visit` ends it.
struct ElementPass {
  bool Wants(ElementType type) const {
    return type != ElementType::kOther && (type == ElementType::kNode) == of_nodes;
  }

  bool of_nodes;  // Or else of ways and relations.
  absl::FunctionRef<absl::Status(const Element&)> visit;
  absl::FunctionRef<void(double share)> progress;
};

absl::Status ReadPbfElements(const std::filesystem::path& path, const ElementPass& pass);
absl::Status ReadXmlElements(const std::filesystem::path& path, const ElementPass& pass);
absl::Status ReadJsonElements(const std::filesystem::path& path, const ElementPass& pass);

// What the encodings share.
ElementType ElementTypeNamed(absl::string_view name);
osmium::Location LocationAt(double lon, double lat);  // Not valid if it is off the Earth.
absl::Status CheckRemark(absl::string_view remark);   // Overpass ends a failed reply with one.

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_OSM_ELEMENTS_ELEMENT_H_
