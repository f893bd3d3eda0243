// A graph's nodes as Places.

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/engine/core/places.h"
#include "server/engine/graph/graph_map.h"
#include "server/engine/graph/search/graph_query.h"

namespace pathfinder {
namespace {

class GraphPlaces final : public Places {
 public:
  GraphPlaces(const GraphMap& map, const QueryContext& context, const Traveller& traveller)
      : query_(map, context), graph_(map.graph()), traveller_(traveller) {}

  absl::Status Admit() { return query_.Admit(traveller_); }

  InterruptibleWork& work() override { return query_.work(); }

  absl::StatusOr<Node> Locate(const FieldName& field, const Location& location) override {
    return query_.Locate(field, location);
  }

  Location LocationOf(Node place) const override { return place; }
  bool CanEnter(Node /*place*/) override { return true; }

  std::vector<Node> SpreadFrom(Node first, size_t count) override {
    const OpenArcs& arcs = query_.arcs();
    std::vector<Node> places;
    absl::flat_hash_set<NodeId> taken;  // Forbidden turns make a search come to a node again.
    const Step seed = {first, 0};
    AStar(arcs, kNoHeuristic, {&seed, 1}, {.bucket_width = arcs.bucket_width()}, work(),
          [&](const Visit& visit) {
            const NodeId node = arcs.NodeOf(visit.node);
            if (taken.insert(node).second) places.push_back(node);
            return places.size() < count ? Verdict::kExpand : Verdict::kStop;
          });
    return places;
  }

  absl::Status CheckStepwise() const override {
    if (graph_.data().no_turn_from.empty()) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrFormat("the map has %d forbidden turns (no_turn_from); allowed for a fleet: none",
                        graph_.data().no_turn_from.size()));
  }

  size_t count() const override { return graph_.node_count(); }
  bool CanStartAt(Node /*place*/) const override { return true; }

  void ListSteps(Node place, Way way, std::vector<Node>& steps) override {
    (way == Way::kForward ? query_.arcs() : Reversed())
        .ForEachSuccessor(place, kNoNode, [&](Node to, double /*cost*/) { steps.push_back(to); });
  }

  Path PathThrough(std::span<const Node> places, bool with_world_points) override {
    Path path;
    path.nodes.assign(places.begin(), places.end());
    if (!graph_.has_positions()) return path;
    const PointIndex& positions = *query_.index().positions();
    for (size_t i = 0; i < places.size(); ++i) {
      if (i > 0) path.length += graph_.Distance(positions[places[i - 1]], positions[places[i]]);
      if (!with_world_points) continue;
      path.world_x.push_back(graph_.PositionOf(places[i]).x);
      path.world_y.push_back(graph_.PositionOf(places[i]).y);
    }
    return path;
  }

 private:
  const OpenArcs& Reversed() {
    if (!open_reversed_) {
      reversed_ = Arcs::IgnoringTurns(graph_, Way::kBackward);
      open_reversed_.emplace(*reversed_, query_.index().costs());
      for (const uint32_t edge : traveller_.avoid_edges) open_reversed_->Avoid(edge);
    }
    return *open_reversed_;
  }

  GraphQuery query_;
  const Graph& graph_;
  const Traveller& traveller_;
  std::optional<Arcs> reversed_;
  std::optional<OpenArcs> open_reversed_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Places>> GraphMap::PlacesFor(const QueryContext& context,
                                                            const Traveller& traveller) const {
  auto places = std::make_unique<GraphPlaces>(*this, context, traveller);
  RETURN_IF_ERROR(places->Admit());
  return places;
}

}  // namespace pathfinder
