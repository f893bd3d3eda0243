// Filling a cost matrix a row at a time, for any space.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_MATRIX_ROWS_H_
#define PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_MATRIX_ROWS_H_

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "server/engine/core/geometry.h"
#include "server/engine/core/search/a_star.h"

namespace pathfinder {

// The places that a row needs, with their costs: infinity until they are found.
using MatrixRow = absl::flat_hash_map<Node, double>;

template <Space SpaceType, typename PlaceOfNode>
void FloodUntilFound(SpaceType& space, Node from, const SearchPlan& plan, PlaceOfNode place_of,
                     MatrixRow& wanted, InterruptibleWork& work) {
  auto missing = std::ranges::count(wanted, kInfinity, &MatrixRow::value_type::second);
  const Step seed = {from, 0};
  AStar(space, kNoHeuristic, {&seed, 1}, plan, work, [&](const Visit& visit) {
    const auto found = wanted.find(place_of(visit.node));
    if (found != wanted.end() && found->second == kInfinity) {
      found->second = visit.cost;
      --missing;
    }
    return missing == 0 ? Verdict::kStop : Verdict::kExpand;
  });
}

// Fills rows by a search for each place, until the searches so far suggest that a flood is less
// work. Work is counted in a flood's expansions.
class RowFiller {
 public:
  explicit RowFiller(InterruptibleWork& work) : work_(work) {}

  // `search` returns the cost to one place. `flood` finds all that are left, for about
  // `flood_work`.
  template <typename Search, typename Flood>
  void Fill(MatrixRow& wanted, double flood_work, Search search, Flood flood) {
    size_t left = wanted.size();
    for (auto& [place, cost] : wanted) {
      if (left-- * searches_cost_ / searches_ > flood_work) return flood();
      if (!work_.Spend(kWorkPerSearch)) return;
      const uint64_t before = work_.expanded();
      cost = search(place);
      searches_cost_ += kWorkPerSearch + kWorkPerExpansion * (work_.expanded() - before);
      ++searches_;
    }
  }

 private:
  static constexpr int64_t kWorkPerSearch = 20;
  static constexpr int64_t kWorkPerExpansion = 6;

  InterruptibleWork& work_;
  double searches_cost_ = kWorkPerSearch;
  double searches_ = 1;
};

inline double CostIn(const MatrixRow& row, Node place) {
  const auto found = row.find(place);
  return found == row.end() ? kInfinity : found->second;
}

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_MATRIX_ROWS_H_
