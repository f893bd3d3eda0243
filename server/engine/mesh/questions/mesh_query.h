// One question's view of a mesh, and its choice between the index and a search.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_QUESTIONS_MESH_QUERY_H_
#define PATHFINDER_SERVER_ENGINE_MESH_QUESTIONS_MESH_QUERY_H_

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "server/engine/mesh/index/mesh_index.h"
#include "server/engine/mesh/mesh_map.h"
#include "server/engine/mesh/search/cheapest_route.h"

namespace pathfinder::mesh {

class MeshQuery {
 public:
  static absl::Status Check(const Traveller& traveller) {
    return ValidateMovement(traveller.movement, /*cell_size=*/0);
  }

  // `traveller` has passed Check.
  MeshQuery(const MeshMap& map, const QueryContext& context, const Traveller& traveller);
  MeshQuery(const MeshQuery&) = delete;
  MeshQuery& operator=(const MeshQuery&) = delete;

  const View& view() const { return view_; }
  InterruptibleWork& work() { return work_; }
  std::string_view method() const { return method_; }  // Of the last Find.

  // The index whose costs are this movement's exactly, if there is one and it has labels.
  const MeshIndex* exact_labels() const {
    return is_exact_ && index_->has_labels() ? index_ : nullptr;
  }
  void DropIndex() {
    index_ = nullptr;
    is_exact_ = false;
  }

  absl::StatusOr<std::vector<Position>> PositionsIn(const char* field,
                                                    std::span<const Location> locations) const;

  struct Finding {
    Outcome outcome;  // Found, no path, or limit reached.
    RouteToGoal best = {};
  };

  // `start` is not blocked.
  Finding Find(const Spot& start, std::span<const Spot> goals, const ConePlan& plan = {});

 private:
  // Nothing if the index cannot tell.
  std::optional<Finding> LookUp(const Spot& start, std::span<const Spot> goals);
  bool MoveOntoView(Route& route, const Spot& start, const Spot& goal) const;

  InterruptibleWork work_;
  const TerrainCosts costs_;
  const View view_;
  const MeshIndex* index_ = nullptr;  // Its costs are at least lower bounds.
  bool is_exact_ = false;
  std::string_view method_ = "none";
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_QUESTIONS_MESH_QUERY_H_
