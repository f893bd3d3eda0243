#include "client/formats/roads/geojson.h"

#include <vector>

#include "gtest/gtest.h"
#include "nlohmann/json.hpp"

namespace pathfinder::roads {
namespace {

nlohmann::json Features(const std::vector<double>& x, const std::vector<double>& y) {
  return nlohmann::json::parse(RouteToGeoJson(x, y, {{"cost", 9}}))["features"];
}

TEST(GeoJsonTest, PutsLongitudeFirst) {
  EXPECT_EQ(Features({7.5, 7.25}, {43.5, 44})[0].dump(),
            R"({"geometry":{"coordinates":[[7.5,43.5],[7.25,44.0]],"type":"LineString"},)"
            R"("properties":{"cost":9.0},"type":"Feature"})");
}

TEST(GeoJsonTest, StaysValidForOnePlaceOrNone) {
  EXPECT_EQ(Features({1}, {2})[0]["geometry"]["coordinates"].dump(), "[[1.0,2.0],[1.0,2.0]]");
  EXPECT_EQ(Features({}, {}).dump(), "[]");
}

}  // namespace

}  // namespace pathfinder::roads
