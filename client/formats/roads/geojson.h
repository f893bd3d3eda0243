#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_GEOJSON_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_GEOJSON_H_

#include <map>
#include <span>
#include <string>

namespace pathfinder::roads {

// A FeatureCollection that holds the route as one LineString.
std::string RouteToGeoJson(std::span<const double> x, std::span<const double> y,
                           const std::map<std::string, double>& properties);

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_GEOJSON_H_
