// A bound on the work of reading one map, since a small file can ask for a vast amount.

#ifndef PATHFINDER_CLIENT_FORMATS_TILED_BUDGET_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_BUDGET_H_

#include <cstddef>

#include "absl/status/status.h"
#include "client/formats/grid_map.h"
#include "client/formats/text.h"

namespace pathfinder::formats::tiled {

class Budget {
 public:
  // `work` is in cells painted.
  absl::Status Spend(size_t work) {
    spent_ += work;
    if (spent_ <= kMaxWork) return absl::OkStatus();
    return Invalid("the layers and shapes cover more than ", kMaxWork, " cells in all");
  }

 private:
  // Sixteen layers of the largest map.
  static constexpr size_t kMaxWork = size_t{16} * kMaxGridSide * kMaxGridSide;

  size_t spent_ = 0;
};

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_BUDGET_H_
