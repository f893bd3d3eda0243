#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_NETWORK_DISTANCE_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_NETWORK_DISTANCE_H_

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pathfinder::roads {

// Great-circle distance between two longitude and latitude pairs, in degrees.
inline double MetresBetween(double lon1, double lat1, double lon2, double lat2) {
  constexpr double kEarthRadius = 6'371'008.8;
  constexpr double kRadians = std::numbers::pi / 180;
  const double north = std::sin((lat2 - lat1) * kRadians / 2);
  const double east = std::sin((lon2 - lon1) * kRadians / 2);
  const double haversine =
      north * north + std::cos(lat1 * kRadians) * std::cos(lat2 * kRadians) * east * east;
  return 2 * kEarthRadius * std::asin(std::min(1.0, std::sqrt(haversine)));
}

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_NETWORK_DISTANCE_H_
