// All that is derived from one version of a grid under one movement.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_INDEX_GRID_INDEX_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_INDEX_GRID_INDEX_H_

#include <cstdint>
#include <memory>
#include <span>

#include "server/engine/cells/index/grid_tables.h"
#include "server/engine/cells/index/regions.h"
#include "server/engine/cells/spaces/open_cells.h"
#include "server/engine/cells/values/rules.h"
#include "server/engine/core/map.h"

namespace pathfinder {

// What some indexes offer a request. Anything may be null. Borrows from the indexes.
struct UsableIndexes {
  const OpenCells* open = nullptr;

  // Cells in different regions are never connected; those in the same one are, if exact.
  const Regions* regions = nullptr;
  bool regions_exact = false;

  const GridTables* tables = nullptr;
  double landmark_unit = 0;  // In the request's costs.
  const ShortcutTable* shortcuts = nullptr;
  const LinkHops* link_hops = nullptr;
};

// Its bitmaps are always current. Its regions and tables describe an earlier version, the basis,
// and are offered for as long as the edits since leave them true. Immutable.
class GridIndex final : public MapIndex, public std::enable_shared_from_this<GridIndex> {
 public:
  // Cells, steps and links that differ from the basis. One that is changed back no longer counts.
  struct Drift {
    int64_t opened = 0;
    int64_t closed = 0;
    int64_t cheaper = 0;
    int64_t dearer = 0;

    int64_t total() const { return opened + closed + cheaper + dearer; }
  };

  // Bitmaps and regions, with `grid` as the basis. Null if `work` is interrupted.
  static std::shared_ptr<const GridIndex> Create(std::shared_ptr<const Grid> grid,
                                                 const Rules& rules, InterruptibleWork& work);

  // With tables, and the current grid as the basis. Null if `work` is interrupted.
  std::shared_ptr<const GridIndex> Completed(InterruptibleWork& work) const;

  std::shared_ptr<const GridIndex> WithoutTables() const;

  // For another version of the same upload, in time proportional to the difference.
  std::shared_ptr<const GridIndex> MovedTo(std::shared_ptr<const Grid> grid) const;

  // `indexes` are all for one grid.
  static UsableIndexes FindUsable(std::span<const std::shared_ptr<const GridIndex>> indexes,
                                  const Rules& rules);

  const Grid& grid() const { return *current_.grid; }
  const Rules& rules() const { return *rules_; }
  const Drift& drift() const { return drift_; }
  bool has_landmarks() const { return tables_ && drift_.opened == 0 && drift_.cheaper == 0; }
  size_t bitmap_bytes() const { return current_.bitmaps->charge.bytes(); }
  size_t memory_bytes() const;
  size_t BytesSharedWith(const GridIndex& other) const;

 private:
  struct Bitmaps {
    OpenCells open;
    MemoryCharge charge;
  };
  struct Version {
    std::shared_ptr<const Grid> grid;
    std::shared_ptr<const Bitmaps> bitmaps;
  };

  GridIndex() = default;

  // Each adds `sign` times the drift within a box.
  void CountWallDrift(const OpenCells& open, const Box& blocks, int sign);
  void CountCostDrift(const Grid& grid, const Box& cells, int sign);
  void CountBarredDrift(const Grid& grid, const Box& cells, int sign);
  void CountLinkDrift(const Links& links, int sign);

  std::shared_ptr<const Rules> rules_;
  Version current_;
  Version basis_;
  Drift drift_;
  std::shared_ptr<const Regions> regions_;
  std::shared_ptr<const GridTables> tables_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_INDEX_GRID_INDEX_H_
