#include "server/engine/fleet/ground/step_graph.h"

#include <algorithm>

namespace pathfinder::fleet {

Place StepGraph::PlaceOf(Node node) {
  const auto [entry, is_new] = by_node_.try_emplace(node, nodes_.size());
  if (is_new) {
    nodes_.push_back(node);
    records_.emplace_back();
  }
  return entry->second;
}

[[gnu::noinline]] void StepGraph::ReadPatchAround(Place centre) {
  constexpr size_t kPatchSize = 128;
  std::vector<Place> patch = {centre};
  Read(centre);
  for (size_t i = 0; i < patch.size(); ++i) {
    for (const Place next : After(patch[i])) {
      if (patch.size() == kPatchSize) return;
      if (records_[next].lists != nullptr) continue;
      Read(next);
      patch.push_back(next);
    }
  }
}

void StepGraph::ListSteps(Node node, Way way, std::vector<Node>& steps) {
  steps.clear();
  places_.ListSteps(node, way, steps);
  std::ranges::sort(steps);
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
  std::erase(steps, node);
}

void StepGraph::Read(Place place) {
  constexpr size_t kPlacesPerList = 4096;
  const Node node = nodes_[place];
  ListSteps(node, Way::kForward, after_);
  ListSteps(node, Way::kBackward, before_);
  work_.Spend(1 + std::ssize(after_) + std::ssize(before_));
  const size_t most = 3 * after_.size() + before_.size() + 1;
  if (lists_.empty() || lists_.back().capacity() - lists_.back().size() < most)
    lists_.emplace_back().reserve(std::max(most, kPlacesPerList));
  Table<Place>& list = lists_.back();

  Record record;
  record.lists = list.data() + list.size();
  record.after = after_.size();
  record.before = before_.size();
  record.one_list = after_ == before_;
  record.has_crossings =
      std::ranges::any_of(after_, [&](Node to) { return places_.Across(node, to).has_value(); });
  has_crossings_ |= record.has_crossings != 0;
  for (const Node to : after_) list.push_back(PlaceOf(to));
  if (!record.one_list) {
    two_way_ = false;
    for (const Node from : before_) list.push_back(PlaceOf(from));
  }
  for (size_t i = 0; record.has_crossings && i < after_.size(); ++i) {
    const auto ends = places_.Across(node, after_[i]);
    for (const size_t end : {0, 1}) list.push_back(ends ? PlaceOf((*ends)[end]) : kNowhere);
  }
  records_[place] = record;
}

}  // namespace pathfinder::fleet
