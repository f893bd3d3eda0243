#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/engine/mesh/questions/mesh_query.h"
#include "server/engine/mesh/search/locating.h"
#include "server/engine/mesh/search/reach.h"

namespace pathfinder {

namespace mesh {
namespace {

std::string WhyBlocked(const View& view, const char* end, const Position& position) {
  const TerrainCosts all_open = TerrainCosts::AllOpen();
  const View everywhere = {view.surface, view.passages, all_open, view.work};
  const std::optional<Spot> over = SpotOver(everywhere, position);
  if (over && !over->is_blocked()) {
    const Side& face = view.faces[over->faces[0]];
    if (face.terrain == kCovered)
      return absl::StrFormat("The %s is on polygon %d, under an obstacle.", end, face.polygon);
    return absl::StrFormat("The %s is on polygon %d, whose terrain %d is blocked.", end,
                           face.polygon, face.terrain);
  }
  const Spot nearest = Locate(view, position);
  if (nearest.is_blocked()) return "No polygon is open.";
  return absl::StrFormat("The %s is off the mesh, %.6g from the nearest open spot.", end,
                         Distance(view.PositionOf(nearest), position));
}

size_t PolygonsReachedFrom(const View& view, const Spot& start) {
  absl::flat_hash_set<uint32_t> polygons;
  for (const FaceId face : FacesReachedFrom(view, start)) polygons.insert(view.faces[face].polygon);
  return polygons.size();
}

}  // namespace
}  // namespace mesh

absl::StatusOr<std::vector<std::string>> MeshMap::Remarks(const QueryContext& context,
                                                          const PathRequest& request,
                                                          Outcome outcome) const {
  mesh::MeshQuery query(*this, context, request.traveller);
  const mesh::View& view = query.view();
  std::vector<std::string> remarks;
  for (const bool is_start : {true, false}) {
    const char* end = is_start ? "start" : request.goals.size() == 1 ? "goal" : "first goal";
    ASSIGN_OR_RETURN(
        const mesh::Position position,
        PositionIn(view.polygons(), {end}, is_start ? request.start : request.goals[0]));
    const mesh::Spot spot = Locate(view, position, request.snap_radius);
    if (spot.is_blocked()) {
      remarks.push_back(mesh::WhyBlocked(view, end, position));
      continue;
    }
    if (const double moved = Distance(view.PositionOf(spot), position);
        moved > view.polygons().snap_height()) {
      remarks.push_back(absl::StrFormat(
          "The %s is %.6g from the nearest open spot, and moved there; %s is up on this mesh.", end,
          moved, view.polygons().data().z_is_up ? "z" : "y"));
    }
    if (outcome == Outcome::kNoPath) {
      remarks.push_back(absl::StrFormat(
          "The %s is on polygon %d, from which %d of the %d polygons can be reached.", end,
          view.faces[spot.faces[0]].polygon, mesh::PolygonsReachedFrom(view, spot),
          view.polygons().count()));
    }
  }
  return query.work().Finish(std::move(remarks));
}

}  // namespace pathfinder
