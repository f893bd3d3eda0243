// Values as people type them. `what` names the argument in an error.

#ifndef PATHFINDER_CLIENT_CLI_ARGUMENTS_PARSE_H_
#define PATHFINDER_CLIENT_CLI_ARGUMENTS_PARSE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "google/protobuf/duration.pb.h"
#include "pathfinder/client.h"

namespace pathfinder::cli {

// "90s", "10m", "1h30m", or a number of seconds. Always positive.
absl::StatusOr<absl::Duration> ParseTime(absl::string_view what, absl::string_view text);
absl::StatusOr<google::protobuf::Duration> ParseDuration(absl::string_view what,
                                                         absl::string_view text);
absl::StatusOr<google::protobuf::Duration> ParseTtl(absl::string_view text);

// "X,Y" for one cell, or "X,Y,WIDTH,HEIGHT", and then "@LEVEL" unless that is 0.
absl::StatusOr<v1::Rect> ParseRect(absl::string_view what, absl::string_view text);

// As ParseRect, or "@LEVEL" for all of one level.
absl::StatusOr<v1::Rect> ParseRegion(absl::string_view what, absl::string_view text,
                                     const v1::MapInfo& map);

// "RECTANGLE=COST".
absl::StatusOr<v1::Penalty> ParsePenalty(absl::string_view text);

absl::Status CheckLevel(absl::string_view what, uint32_t level, const v1::MapInfo& map);

// 0 to 255, "open" or "wall".
absl::StatusOr<uint32_t> ParseTerrain(absl::string_view what, absl::string_view text);

// The index of an edge of a graph.
absl::StatusOr<uint32_t> ParseEdge(absl::string_view what, absl::string_view text);

// "TERRAIN=COST" or "TERRAIN=blocked".
absl::StatusOr<v1::TerrainRule> ParseTerrainRule(absl::string_view what, absl::string_view text);

// "X,Y,Z".
absl::StatusOr<v1::Location> ParseMeshPoint(absl::string_view text);

// On a mesh, "X,Y,Z" is a point. On a graph, "N" is a node and "X,Y" a point. On a grid "X,Y" is a
// cell, unless `world` is set or any of the places has a decimal point: then all are points. Either
// may end in "@LEVEL".
absl::StatusOr<std::vector<v1::Location>> ParsePlaces(const std::vector<std::string>& texts,
                                                      const v1::MapInfo& map, bool world);

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_ARGUMENTS_PARSE_H_
