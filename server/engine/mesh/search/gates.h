// Where a search may cross a border, which is a side between two open terrains of different cost.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_GATES_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_GATES_H_

#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/engine/mesh/search/route.h"
#include "server/engine/mesh/search/view.h"

namespace pathfinder::mesh {

// The first search has gates all along each border. Each later one keeps to the faces of the route
// before it, and has closer gates round the points where that crossed.
class GatePlan {
 public:
  static constexpr int kRefinements = 4;

  GatePlan(const View& view, Vec2 start, std::span<const Spot> goals);
  // `round` counts from 1.
  GatePlan(const View& view, const Route& before, int round);

  bool Allows(SideId side) const {
    return round_ == 0 || corridor_.contains(view_.faces.FaceOf(side));
  }

  // Rising shares of the way along `side`, with neither 0 nor 1. The search came to it from `root`,
  // and knows that the whole route costs at least `estimate`.
  std::vector<double> SharesOn(SideId side, Vec2 root, double estimate) const;

 private:
  const View& view_;
  Vec2 start_;
  std::vector<Vec2> goals_;  // If they are few.
  int round_ = 0;
  double cost_before_ = 0;
  absl::flat_hash_map<FaceId, std::vector<Vec2>> corridor_;  // The ends of the legs over each face.
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_GATES_H_
