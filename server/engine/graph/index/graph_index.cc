#include "server/engine/graph/index/graph_index.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace pathfinder {
namespace {

Labels LabelRegions(const GraphData& graph) {
  DisjointSets sets(graph.node_count);
  for (size_t i = 0; i < graph.tails.size(); ++i) sets.Join(graph.tails[i], graph.heads[i]);
  return std::move(sets).Label();
}

std::unique_ptr<const PointIndex> IndexPositions(const Graph& graph) {
  if (!graph.has_positions()) return nullptr;
  std::vector<Vector3> points(graph.node_count());
  for (NodeId node = 0; node < points.size(); ++node) {
    points[node] = graph.Embed(graph.PositionOf(node));
  }
  return std::make_unique<const PointIndex>(std::move(points));
}

}  // namespace

GraphIndex::GraphIndex(std::shared_ptr<const Graph> graph)
    : costs_(EdgeCosts::AsUploaded(std::move(graph))) {
  const Graph& uploaded = costs_->graph();
  Quick quick = {
      Arcs::WithTurns(uploaded), LabelRegions(uploaded.data()), IndexPositions(uploaded), {}, {}};
  size_t bytes = quick.arcs.bytes() + BytesOf(quick.regions.of_item);
  if (quick.positions) {
    straight_line_ = StraightLineBound(*costs_, *quick.positions);
    quick.edges = std::make_unique<const EdgeIndex>(uploaded, *quick.positions);
    bytes += quick.positions->bytes() + quick.edges->bytes();
  }
  quick.charge = MemoryCharge(uploaded.meter(), bytes);
  quick_ = std::make_shared<const Quick>(std::move(quick));
}

IndexStatus GraphIndex::status() const {
  const Graph& graph = costs_->graph();
  const HierarchyBudget budget(graph);
  // Landmarks take less than a hierarchy. Their floods and the search for separators, METIS's
  // memory included, need more than these working bytes, but have the hierarchy's room too.
  IndexStatus status = {.bytes = budget.bytes(), .working_bytes = 32 * budget.size};
  // With many dearer edges, the bounds are too loose to be worth keeping.
  if (tables_ == nullptr || dearer_edges_ > 64 + graph.edge_count() / 64) return status;
  const bool is_unpruned = hierarchy() != nullptr && hierarchy()->pruned == nullptr;
  status.state = has_dearer_edges() || is_unpruned ? IndexState::kBorrowed : IndexState::kComplete;
  return status;
}

std::shared_ptr<const GraphIndex> GraphIndex::Completed(InterruptibleWork& work) const {
  std::shared_ptr<const Contraction> contraction = hierarchy() ? hierarchy()->contraction : nullptr;
  if (contraction == nullptr && !lacks_separators_)
    contraction = Contraction::Build(costs_->graph(), arcs(), work);
  auto tables = std::make_shared<const GraphTables>(arcs(), quick_->regions, costs_,
                                                    std::move(contraction), work);
  if (work.interrupted()) return nullptr;
  auto index = std::make_shared<GraphIndex>(*this);
  index->Adopt(std::move(tables));
  return index;
}

std::shared_ptr<const GraphIndex> GraphIndex::Edited(std::span<const EdgeChange> changes) const {
  auto index = std::make_shared<GraphIndex>(*this);
  index->costs_ = costs_->With(changes);
  if (positions() != nullptr)
    index->straight_line_ = straight_line_.After(changes, *index->costs_, *positions());
  index->Adopt(tables_);
  return index;
}

std::shared_ptr<const GraphIndex> GraphIndex::WithTablesOf(const GraphIndex& other) const {
  auto index = std::make_shared<GraphIndex>(*this);
  index->Adopt(other.tables_);
  return index;
}

std::shared_ptr<const GraphIndex> GraphIndex::WithoutTables() const {
  auto index = std::make_shared<GraphIndex>(*this);
  index->Adopt(nullptr);
  return index;
}

void GraphIndex::Adopt(std::shared_ptr<const GraphTables> tables) {
  tables_ = std::move(tables);
  dearer_edges_ = old_cost_bytes_ = 0;
  if (tables_ == nullptr) return;
  lacks_separators_ = hierarchy() == nullptr;
  std::vector<EdgeChange> cheaper;
  for (const EdgeChange& change : costs_->ChangesFrom(tables_->costs())) {
    const double before = tables_->costs().Of(change.edge);
    if (costs_->Of(change.edge) < before) cheaper.push_back(change);
    if (costs_->Of(change.edge) > before) ++dearer_edges_;
  }
  if (!cheaper.empty()) tables_ = tables_->Lowered(arcs(), cheaper);
  if (tables_ == nullptr) return;
  old_cost_bytes_ = tables_->costs().bytes() - tables_->costs().BytesSharedWith(*costs_);
}

size_t GraphIndex::BytesSharedWith(const GraphIndex& other) const {
  if (quick_ != other.quick_) return 0;
  size_t bytes = quick_->charge.bytes() + costs_->BytesSharedWith(*other.costs_);
  if (tables_ && other.tables_) bytes += tables_->BytesSharedWith(*other.tables_);
  if (tables_ == other.tables_) bytes += std::min(old_cost_bytes_, other.old_cost_bytes_);
  return bytes;
}

}  // namespace pathfinder
