#include "client/formats/roads/geojson.h"

#include "client/formats/json.h"

namespace pathfinder::roads {

std::string RouteToGeoJson(std::span<const double> x, std::span<const double> y,
                           const std::map<std::string, double>& properties) {
  Json line = Json::array();
  for (size_t i = 0; i < x.size(); ++i) line.push_back({x[i], y[i]});
  if (line.size() == 1) line.push_back({x[0], y[0]});  // A LineString needs two positions.
  Json features = Json::array();
  if (!line.empty()) {
    features.push_back({{"type", "Feature"},
                        {"properties", properties},
                        {"geometry", {{"type", "LineString"}, {"coordinates", line}}}});
  }
  return Json{{"type", "FeatureCollection"}, {"features", features}}.dump() + "\n";
}

}  // namespace pathfinder::roads
