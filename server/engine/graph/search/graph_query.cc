#include "server/engine/graph/search/graph_query.h"

#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"

namespace pathfinder {

absl::Status GraphQuery::Admit(const Traveller& traveller) {
  for (size_t i = 0; i < traveller.avoid_edges.size(); ++i) {
    RETURN_IF_ERROR(CheckEdge({"avoid_edges", i}, traveller.avoid_edges[i], graph_));
    arcs_.Avoid(traveller.avoid_edges[i]);
  }
  return absl::OkStatus();
}

absl::StatusOr<NodeId> GraphQuery::Locate(const FieldName& field, const Location& location) {
  ASSIGN_OR_RETURN(const std::optional<Spot> spot, Snap(field, location, /*to_edges=*/false));
  return spot->from;
}

absl::StatusOr<std::optional<Spot>> GraphQuery::Snap(const FieldName& field,
                                                     const Location& location, bool to_edges) {
  RETURN_IF_ERROR(CheckLevel(field, location.level, 1));
  RETURN_IF_ERROR(CheckNoZ(field, location));
  if (const auto* node = std::get_if<NodeId>(&location)) {
    if (*node < graph_.node_count()) return Spot::At(*node);
    return absl::InvalidArgumentError(
        absl::StrFormat("%s is node %d; allowed: 0 to %d, as the map has %d nodes",
                        field.ToString(), *node, graph_.node_count() - 1, graph_.node_count()));
  }
  const auto* point = std::get_if<Point>(&location);
  if (point == nullptr) return Unsupported(field.ToString() + ".cell", kGraphKind);
  if (!graph_.has_positions()) {
    return absl::InvalidArgumentError(absl::StrCat(
        field.ToString(), " is a point, but the graph has no coordinates; allowed: a node"));
  }
  RETURN_IF_ERROR(CheckPosition(field.ToString(), *point, graph_.data().geographic));
  const Vector3 wanted = graph_.Embed(*point);
  if (to_edges) return work_.Finish(NearestOnEdges(wanted, [](const Arc&) { return true; }));
  // A lookup visits every node that ties, which may be all of them.
  if (!work_.Spend(InterruptibleWork::kWorkPerPoll)) return work_.Finish(std::optional<Spot>());
  const NodeId nearest = index_.positions()->NearestTo(wanted);
  return Spot{nearest, nearest, 0, (*index_.positions())[nearest]};
}

std::optional<Spot> GraphQuery::NearestOnEdges(const Vector3& point, EdgeIndex::Filter accept) {
  const auto is_usable = [&](const Arc& arc) {
    return arcs_.CostOf(arc) != kInfinity && accept(arc);
  };
  return index_.edges()->NearestTo(point, index_.arcs(), is_usable, work_);
}

}  // namespace pathfinder
