// The heuristic on grids: the larger of the open-ground cost and the landmarks' bound.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_GRID_ESTIMATE_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_GRID_ESTIMATE_H_

#include <algorithm>
#include <array>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "server/engine/cells/index/grid_index.h"
#include "server/engine/cells/search/goal_set.h"
#include "server/engine/cells/tiles/kernels.h"

namespace pathfinder {

// Each bound is consistent, and so is the least over several targets. Borrows its view.
class GridEstimate {
 public:
  // Toward a rim, which is not empty. Uses the landmarks of `usable`, if it has any. With
  // `on_foot`, bounds only paths that take no link.
  GridEstimate(const GridView& view, std::span<const Goal> rim, const UsableIndexes& usable,
               bool on_foot = false);

  // Toward goals whose rim is not listed.
  GridEstimate(const GridView& view, const GoalSet& goals);

  // Encloses the goal cells.
  Box hull() const;

  double operator()(Cell cell) const {
    return landmarks_ ? (*this)(cell, landmarks_->At(cell))
                      : Least([&](const Target& target) { return OverOpenGround(target, cell); });
  }

  // Needs landmarks.
  double operator()(Cell cell, const Landmarks::Row& row) const {
    const double start_term = EndTerm(cell);
    return Least([&](const Target& target) {
      return std::max(OverOpenGround(target, cell),
                      target.bound.From(row) * landmark_unit_ + (target.end_term - start_term));
    });
  }

  // For a search that will soon ask about the cells beside `cell` too.
  double WithPrefetch(Cell cell) const {
    return landmarks_ ? (*this)(cell, landmarks_->AtWithPrefetch(cell)) : (*this)(cell);
  }

  // Together these write the bound at each lane of `side` that is `wanted`, and any finite one at
  // the others. The first starts loads from memory, so other work should come between them.
  void Survey(const Side& side, uint32_t wanted, SideGround& ground) const;
  void Along(const Side& side, uint32_t wanted, const SideGround& ground,
             const TileKernels& kernels, SideValues& bounds) const;

  bool has_landmarks() const { return landmarks_ != nullptr; }

 private:
  // More goals than this are lumped into one target.
  static constexpr size_t kMaxTargets = 8;

  struct Target {
    Box box;
    LandmarkBound bound;
    double end_term = kInfinity;  // The least of its goals'.

    // With links: a path leaves `levels` from within `exits`, and comes back for `after_link` at
    // least.
    Box levels;
    Box exits;
    double after_link = 0;
  };

  template <typename Bound>
  double Least(Bound bound) const {
    double least = bound(first_);
    for (const Target& target : others_) least = std::min(least, bound(target));
    return least;
  }

  double OverOpenGround(const Target& target, Cell cell) const {
    return simple_ ? cheapest_.ToBox(cell, target.box) : OverAnyGround(target, cell);
  }
  [[gnu::noinline]] double OverAnyGround(const Target& target, Cell cell) const;
  void BoundLinks(Target& target) const;

  // What TwoWaySteps leaves out of a path's cost is this at its goal less this at its start. The
  // bound stays consistent though the weights have risen since the landmarks were built.
  double EndTerm(Cell cell) const {
    return half_step_ == 0 ? 0 : half_step_ * view_.WeightAt(cell);
  }

  void AddTargets(std::span<const Goal> goals, int32_t reach);

  const GridView& view_;
  Target first_;
  std::vector<Target> others_;
  Metric cheapest_;
  const bool takes_links_ = !view_.grid().links().empty();
  const bool simple_ = view_.grid().tiling().has_diagonals() && !takes_links_;
  const CellLandmarks* landmarks_ = nullptr;
  double landmark_unit_ = 0;
  double half_step_ = 0;  // 0 where the ends' terms are not needed.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_GRID_ESTIMATE_H_
