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
    RETURN_IF_ERROR(ground_.AddTo(request));
    ASSIGN_OR_RETURN(map_, FetchInfo(session, map_id_, min_version_));
    ASSIGN_OR_RETURN(std::vector<v1::Location> parsed, ParsePlaces(places, map_, world_));
    in_cells_ = parsed.front().has_cell();
    // From half a cell up, an agent's radius keeps it off walls.
    if (movement.agent_radius() <= map_.cell_size() / 2)
      WarnOfShortRadius("--agent-radius", movement.agent_radius());
    return parsed;
  }

  // The map as `request` saw it.
  template <typename Request>
  absl::StatusOr<std::unique_ptr<Canvas>> CanvasFor(const Session& session, const Request& request,
                                                    uint64_t version) const {
    ASSIGN_OR_RETURN(auto canvas, FetchCanvas(session, request.movement(), version));
    picture::GridScene& scene = canvas->grid_scene;
    for (const v1::Rect& rect : request.avoid()) scene.avoid.push_back(ToPicture(rect));
    for (const v1::Penalty& penalty : request.penalties())
      scene.penalties.push_back(ToPicture(penalty.region()));
    return canvas;
  }

  // Once Fill has run.
  const v1::MapInfo& map() const { return map_; }

  // Radii are in world units even when places are cells. Warns of one that is under a cell because
  // of that, as it was most likely meant in cells.
  void WarnOfShortRadius(absl::string_view flag, double radius) const;

 private:
  absl::StatusOr<std::unique_ptr<Canvas>> FetchCanvas(const Session& session,
                                                      const v1::Movement& movement,
                                                      uint64_t version) const;

  std::string map_id_;
  bool world_ = false;
  uint64_t min_version_ = 0;
  MovementFlags movement_;
  GroundFlags ground_;
  v1::MapInfo map_;
  bool in_cells_ = false;
};

// Warns of the first point that is over a kilometre from every node of a geographic graph. With no
// snap radius such a point still gets an answer, though it is most often LAT,LON.
void WarnOfFarPoint(const Session& session, const v1::MapInfo& map,
                    const std::vector<v1::Location>& places);

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_COMMANDS_QUERY_H_
