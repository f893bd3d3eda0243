#include "server/engine/graph/edge_costs.h"

#include <algorithm>
#include <utility>

namespace pathfinder {

std::shared_ptr<const EdgeCosts> EdgeCosts::AsUploaded(std::shared_ptr<const Graph> graph) {
  std::vector<EdgeChange> closures;
  for (const uint32_t edge : graph->data().closed_edges)
    closures.push_back({edge, std::nullopt, true});
  return EdgeCosts(std::move(graph)).With(closures);
}

std::shared_ptr<const EdgeCosts> EdgeCosts::With(std::span<const EdgeChange> changes) const {
  auto next = std::make_shared<EdgeCosts>(*this);
  if (changes.empty()) return next;
  next->pages_.resize((graph_->edge_count() + kEdgesPerPage - 1) / kEdgesPerPage);
  std::vector<Page*> copies(next->pages_.size());
  for (const auto& [edge, cost, closed] : changes) {
    Page*& page = copies[edge / kEdgesPerPage];
    if (page == nullptr) {
      std::shared_ptr<Page> copy = CopyOfPage(edge / kEdgesPerPage);
      page = copy.get();
      next->pages_[edge / kEdgesPerPage] = std::move(copy);
    }
    if (cost) page->costs[edge % kEdgesPerPage] = *cost;
    page->closed[edge % kEdgesPerPage] = closed;
  }
  next->charge_ = MemoryCharge(graph_->meter(), BytesOf(next->pages_));
  next->bytes_ = next->charge_.bytes();
  for (const auto& page : next->pages_) next->bytes_ += page ? sizeof(Page) : 0;
  return next;
}

std::shared_ptr<EdgeCosts::Page> EdgeCosts::CopyOfPage(size_t index) const {
  if (const Page* page = PageAt(index)) return std::make_shared<Page>(*page);
  auto page = std::make_shared<Page>();
  const auto rest = std::span(graph_->data().costs).subspan(index * kEdgesPerPage);
  std::copy_n(rest.begin(), std::min<size_t>(rest.size(), kEdgesPerPage), page->costs.begin());
  page->charge = MemoryCharge(graph_->meter(), sizeof(Page));
  return page;
}

EdgeChange EdgeCosts::StateOf(uint32_t edge) const {
  const Page* page = PageAt(edge / kEdgesPerPage);
  if (page == nullptr) return {edge, graph_->data().costs[edge], false};
  return {edge, page->costs[edge % kEdgesPerPage], page->closed[edge % kEdgesPerPage]};
}

std::vector<EdgeChange> EdgeCosts::ChangesFrom(const EdgeCosts& other) const {
  std::vector<EdgeChange> changes;
  for (uint32_t first = 0; first < graph_->edge_count(); first += kEdgesPerPage) {
    if (graph_ == other.graph_ &&
        PageAt(first / kEdgesPerPage) == other.PageAt(first / kEdgesPerPage))
      continue;
    const uint32_t end = std::min(first + kEdgesPerPage, graph_->edge_count());
    for (uint32_t edge = first; edge < end; ++edge) {
      if (StateOf(edge) != other.StateOf(edge)) changes.push_back(StateOf(edge));
    }
  }
  return changes;
}

std::vector<double> EdgeCosts::ListCosts() const {
  std::vector<double> costs(graph_->edge_count());
  for (uint32_t edge = 0; edge < costs.size(); ++edge) costs[edge] = *StateOf(edge).cost;
  return costs;
}

std::vector<uint32_t> EdgeCosts::ListClosed() const {
  std::vector<uint32_t> closed;
  for (uint32_t edge = 0; edge < graph_->edge_count(); ++edge) {
    if (StateOf(edge).closed) closed.push_back(edge);
  }
  return closed;
}

size_t EdgeCosts::BytesSharedWith(const EdgeCosts& other) const {
  if (this == &other) return bytes_;
  size_t bytes = 0;
  for (size_t i = 0; i < std::min(pages_.size(), other.pages_.size()); ++i) {
    if (pages_[i] != nullptr && pages_[i] == other.pages_[i]) bytes += sizeof(Page);
  }
  return bytes;
}

}  // namespace pathfinder
