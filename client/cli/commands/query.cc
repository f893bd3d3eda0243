#include "client/cli/commands/query.h"

#include <cmath>

#include "client/cli/core/output.h"
#include "client/formats/roads/network/distance.h"

namespace pathfinder::cli {

QueryFlags::QueryFlags(CLI::App& command) : movement_(command) {
  AddMapId(command, map_id_);
  AddWorldFlag(command, world_);
  AddRepeated(command, "--avoid", avoid_, "Cells that are walls for this request")
      ->type_name("X,Y[,W,H]");
  AddMinVersionFlag(command, min_version_);
}

void WarnOfFarPoint(const Session& session, const v1::MapInfo& map,
                    const std::vector<v1::Location>& places) {
  constexpr double kFar = 1000;
  if (map.node_count() == 0) return;
  for (const v1::Location& place : places) {
    if (!place.has_point()) continue;
    // A path from a point to itself shows where it snaps, without downloading the graph.
    v1::FindPathRequest probe;
    probe.set_map_id(map.map_id());
    *probe.mutable_start() = place;
    *probe.mutable_goal() = place;
    probe.set_snap_radius(kFar);
    const auto within = session.client.FindPath(probe);
    if (!within.ok()) return;
    if (within->outcome() == v1::OUTCOME_FOUND) continue;
    probe.clear_snap_radius();
    const auto anywhere = session.client.FindPath(probe);
    if (!anywhere.ok() || anywhere->path().world_x().empty()) return;
    const double x = place.point().x();
    const double y = place.point().y();
    const double node_x = anywhere->path().world_x(0);
    const double node_y = anywhere->path().world_y(0);
    // No two places are this many degrees apart, so the graph is flat and its unit unknown.
    if (std::hypot(node_x - x, node_y - y) >= kFar) return;
    PrintWarning(absl::StrCat(
        x, ",", y, " is ", Distance(roads::MetresBetween(x, y, node_x, node_y)),
        " from the nearest node, which is used instead; places are LON,LAT, longitude first"));
    return;
  }
}

}  // namespace pathfinder::cli
