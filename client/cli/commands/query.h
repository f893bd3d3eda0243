#ifndef PATHFINDER_CLIENT_CLI_COMMANDS_QUERY_H_
#define PATHFINDER_CLIENT_CLI_COMMANDS_QUERY_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "client/cli/arguments/flags.h"
#include "client/cli/arguments/parse.h"
#include "client/cli/core/command.h"
#include "client/cli/maps/canvas.h"

namespace pathfinder::cli {

// The arguments that every PathService request starts with.
class QueryFlags {
 public:
  explicit QueryFlags(CLI::App& command);

  // Sets them in `request`, and reads `places` as the map's kind requires.
  template <typename Request>
  absl::StatusOr<std::vector<v1::Location>> Fill(const Session& session,
                                                 const std::vector<std::string>& places,
                                                 Request& request) {
    request.set_map_id(map_id_);
    request.set_min_version(min_version_);
    ASSIGN_OR_RETURN(const v1::Movement movement, movement_.Movement());
    if (movement.ByteSizeLong() > 0) *request.mutable_movement() = movement;
    for (const std::string& rect : avoid_) {
      ASSIGN_OR_RETURN(*request.add_avoid(), ParseRect("--avoid", rect));
    }
    ASSIGN_OR_RETURN(map_, FetchInfo(session, map_id_, min_version_));
    return ParsePlaces(places, map_, world_);
  }

  const v1::MapInfo& map() const { return map_; }  // Once Fill has run.

 private:
  std::string map_id_;
  bool world_ = false;
  std::vector<std::string> avoid_;
  uint64_t min_version_ = 0;
  MovementFlags movement_;
  v1::MapInfo map_;
};

// Warns of the first point that is over a kilometre from every node of a geographic graph. With no
// snap radius such a point still gets an answer, though it is most often LAT,LON.
void WarnOfFarPoint(const Session& session, const v1::MapInfo& map,
                    const std::vector<v1::Location>& places);

// The map as `request` saw it.
template <typename Request>
absl::StatusOr<std::unique_ptr<Canvas>> CanvasFor(const Session& session, const Request& request,
                                                  uint64_t version) {
  ASSIGN_OR_RETURN(v1::GetMapResponse map, FetchMap(session, request.map_id(), version));
  if (map.map().version() != version) {
    PrintWarning(absl::StrCat("the answer is for version ", version,
                              ", but the map shown is version ", map.map().version()));
  }
  auto canvas = std::make_unique<Canvas>(std::move(map), request.movement());
  for (const v1::Rect& rect : request.avoid()) canvas->grid_scene.avoid.push_back(ToPicture(rect));
  return canvas;
}

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_COMMANDS_QUERY_H_
