#include "client/formats/roads/osm/elements/element.h"

#include <cmath>

#include "absl/strings/match.h"
#include "client/formats/text.h"

namespace pathfinder::roads {

ElementType ElementTypeNamed(absl::string_view name) {
  if (name == "node") return ElementType::kNode;
  if (name == "way") return ElementType::kWay;
  return name == "relation" ? ElementType::kRelation : ElementType::kOther;
}

osmium::Location LocationAt(double lon, double lat) {
  return std::abs(lon) <= 180 && std::abs(lat) <= 90 ? osmium::Location(lon, lat)
                                                     : osmium::Location();
}

absl::Status CheckRemark(absl::string_view remark) {
  if (!absl::StrContains(remark, "runtime error")) return absl::OkStatus();
  return formats::Invalid(
      "Overpass cut this extract short, as its remark of a runtime error says; fetch it again");
}

}  // namespace pathfinder::roads
