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
  RETURN_IF_ERROR(CheckLevel(field, location.level, 1));
  RETURN_IF_ERROR(CheckNoZ(field, location));
  if (const auto* node = std::get_if<NodeId>(&location)) {
    if (*node < graph_.node_count()) return *node;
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
  // A lookup visits every node that ties, which may be all of them.
  if (!work_.Spend(InterruptibleWork::kWorkPerPoll)) return work_.Finish(NodeId{0});
  return index_.positions()->NearestTo(graph_.Embed(*point));
}

absl::StatusOr<std::vector<NodeId>> GraphQuery::LocateAll(const char* field,
                                                          std::span<const Location> locations) {
  std::vector<NodeId> nodes(locations.size());
  for (size_t i = 0; i < nodes.size(); ++i) {
    ASSIGN_OR_RETURN(nodes[i], Locate({field, i}, locations[i]));
  }
  return nodes;
}

}  // namespace pathfinder
