// How one version of a grid differs from another, to an agent.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_INDEX_DRIFT_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_INDEX_DRIFT_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "server/engine/cells/spaces/open_cells.h"
#include "server/engine/cells/values/grid.h"
#include "server/engine/cells/values/rules.h"

namespace pathfinder {

// A grid, and where the agent may stand on it.
struct GridVersion {
  std::shared_ptr<const Grid> grid;
  std::shared_ptr<const OpenCells> open;
};

// Boxes round every position where the agent's fit, cost, barred steps or links may differ between
// two versions of one upload. Together they are no larger than the map.
std::vector<Box> ChangedPositions(const Grid& one, const Grid& other, const Footprint& footprint);

// Counts the cells, steps and links that differ from a basis. One that is changed back no longer
// counts.
class Drift {
 public:
  Drift() = default;
  explicit Drift(GridVersion basis) : basis_(std::move(basis)) {}

  // From counting for `before` to counting for `after`, in time proportional to their difference.
  void Follow(const Rules& rules, const GridVersion& before, const GridVersion& after);

  const Grid& basis() const { return *basis_.grid; }
  int64_t total() const { return opened_ + closed_ + cheaper_ + dearer_; }
  bool has_same_steps() const { return opened_ + closed_ == 0; }

  // Whether some path may cost less than it did.
  bool has_gains() const { return opened_ + cheaper_ > 0; }

 private:
  // Each adds `sign` times the drift of some cells or links.
  void CountCosts(const Rules& rules, const Grid& grid, const Box& cells, int sign);
  void CountBarred(const Grid& grid, const Box& cells, int sign);
  void CountLinks(const Links& links, int sign);

  GridVersion basis_;
  int64_t opened_ = 0;
  int64_t closed_ = 0;
  int64_t cheaper_ = 0;
  int64_t dearer_ = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_INDEX_DRIFT_H_
