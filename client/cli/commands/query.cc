#include "client/cli/commands/query.h"

#include <cmath>
#include <utility>

#include "client/cli/core/output.h"
#include "client/formats/roads/network/distance.h"

namespace pathfinder::cli {

QueryFlags::QueryFlags(CLI::App& command) : movement_(command), ground_(command) {
  AddMapId(command, map_id_);
  AddWorldFlag(command, world_);
  AddMinVersionFlag(command, min_version_);
}

absl::StatusOr<std::unique_ptr<Canvas>> QueryFlags::FetchCanvas(const Session& session,
                                                                const v1::Movement& movement,
                                                                uint64_t version) const {
  ASSIGN_OR_RETURN(v1::GetMapResponse map, FetchMap(session, map_id_, version));
  if (map.map().version() != version) {
    PrintWarning(absl::StrCat("the answer is for version ", version,
                              ", but the map shown is version ", map.map().version()));
  }
  return std::make_unique<Canvas>(std::move(map), movement);
}

void QueryFlags::WarnOfShortRadius(absl::string_view flag, double radius) const {
  const double cell_size = map_.cell_size();
  if (!in_cells_ || cell_size <= 1 || radius <= 0 || radius >= cell_size) return;
  PrintWarning(absl::StrCat(flag, " ", radius, " is in world units, and a cell is ", cell_size,
                            " of them, so it ends within one cell; to count in cells, write ",
                            radius * cell_size));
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
