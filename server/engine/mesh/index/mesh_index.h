// The cheapest routes of one version of a mesh, were all its open ground to cost the least.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_INDEX_MESH_INDEX_H_
#define PATHFINDER_SERVER_ENGINE_MESH_INDEX_MESH_INDEX_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "server/engine/core/map.h"
#include "server/engine/mesh/index/hub_labels.h"
#include "server/engine/mesh/search/route.h"

namespace pathfinder::mesh {

// Immutable. Where ground is dearer or has since been blocked, its routes' costs are lower bounds.
class MeshIndex final : public MapIndex {
 public:
  MeshIndex(std::shared_ptr<const Surface> surface, std::shared_ptr<const Passages> passages,
            const TerrainCosts& costs, InterruptibleWork& work);

  // All but the state.
  static IndexStatus StatusFor(const Surface& surface, const Passages& passages,
                               const TerrainCosts& costs);

  const Surface& surface() const { return *surface_; }

  const TerrainCosts& costs() const { return costs_; }
  View ViewFor(InterruptibleWork& work) const { return {*surface_, *passages_, costs_, work}; }

  // False if they would have passed the budget. Such an index answers nothing.
  bool has_sightings() const { return sightings_.has_value(); }
  // Without them it searches the graph of corners.
  bool has_labels() const { return labels_.has_value(); }
  // Whether `costs` open the same ground and price links alike, or else only make routes dearer.
  bool Suits(const TerrainCosts& costs) const;
  bool IsBoundFor(const TerrainCosts& costs) const;
  // Whether a few edits that open no ground lead to that version.
  bool IsBoundFor(const Surface& surface, const Passages& passages) const;

  // `view` has this index's surface and passages, and costs that it suits.
  std::optional<Route> RouteBetween(const View& view, const Spot& start, const Spot& goal) const;
  // A row for each source. It needs labels.
  std::vector<double> CostsBetween(const View& view, std::span<const Spot> sources,
                                   std::span<const Spot> targets) const;

  size_t bytes() const { return charge_.bytes(); }

 private:
  void Build(const View& view, size_t max_bytes);

  // These append the corners of the cheapest route by any, if that is shorter than `limit`.
  void FollowHubs(const View& view, const Spot& start, const Spot& goal, double limit,
                  std::vector<Waypoint>& way) const;
  void SearchGraph(const View& view, const Spot& start, const Spot& goal, double limit,
                   std::vector<Waypoint>& way) const;

  std::shared_ptr<const Surface> surface_;
  std::shared_ptr<const Passages> passages_;
  TerrainCosts costs_;
  std::optional<Corners> corners_;
  std::optional<Sightings> sightings_;
  std::optional<HubLabels> labels_;
  std::optional<CornerGraph> graph_;  // Kept where there are no labels.
  double least_cost_per_length_ = 1;  // Less than 1 if a link is a shortcut.
  MemoryCharge charge_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_INDEX_MESH_INDEX_H_
