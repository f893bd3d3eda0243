// All that is derived from one version of a grid under one movement.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_INDEX_GRID_INDEX_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_INDEX_GRID_INDEX_H_

#include <memory>
#include <optional>
#include <span>

#include "server/engine/cells/index/drift.h"
#include "server/engine/cells/index/grid_tables.h"
#include "server/engine/cells/index/regions.h"
#include "server/engine/cells/spaces/open_cells.h"
#include "server/engine/core/map.h"

namespace pathfinder {

// What some indexes offer a request. Anything may be null. Borrows from the indexes.
struct UsableIndexes {
  const OpenCells* open = nullptr;

  // Cells in different regions are never connected; those in the same one are, if exact.
  const Regions* regions = nullptr;
  bool regions_exact = false;

  const CellLandmarks* landmarks = nullptr;
  double landmark_unit = 0;                  // In the request's costs.
  const ShortcutTable* shortcuts = nullptr;  // Comes with the landmarks that it was built with.

  const TileTable* tiles = nullptr;
  const LinkHops* link_hops = nullptr;  // Comes with tiles.
  bool suits_shortcuts = false;  // Whether the tiles' version had any, before the edits since.
};

// Its bitmaps and regions are always current, and so are the tiles that it offers. Landmarks and
// shortcuts are offered for as long as edits leave them true. Immutable.
class GridIndex final : public MapIndex, public std::enable_shared_from_this<GridIndex> {
 public:
  // Bitmaps and regions. Meaningless if `work` is interrupted, as are the next two.
  GridIndex(std::shared_ptr<const Grid> grid, const Rules& rules, InterruptibleWork& work);

  // With new tables.
  std::shared_ptr<const GridIndex> Rebuilt(InterruptibleWork& work) const;

  // With what edits have damaged made good, sharing the rest. The state is kDamaged.
  std::shared_ptr<const GridIndex> Mended(InterruptibleWork& work) const;

  std::shared_ptr<const GridIndex> WithoutTables() const;

  // For another version of the same upload, in time proportional to the difference.
  std::shared_ptr<const GridIndex> MovedTo(std::shared_ptr<const Grid> grid) const;

  // `indexes` are all for one grid.
  static UsableIndexes FindUsable(std::span<const std::shared_ptr<const GridIndex>> indexes,
                                  const Rules& rules);

  const Grid& grid() const { return *version_.grid; }
  const Rules& rules() const { return *rules_; }
  IndexState state() const;
  bool has_tables() const { return tiles_ != nullptr; }

  // Whether this should replace `other`, which is for the same version and movement.
  bool Supersedes(const GridIndex& other) const;

  // What Mended may add to the meter. The state is kDamaged.
  size_t MaxBytesToMend() const;

  // An upper bound on GridTables::OccupiedCells.
  int64_t occupied_cells() const { return occupied_cells_; }
  size_t bitmap_bytes() const { return version_.open->bytes(); }

  size_t memory_bytes() const { return BytesSharedWith(*this); }
  size_t BytesSharedWith(const GridIndex& other) const;

 private:
  // What was made for an earlier version, and serves in full whenever edits lead back to that.
  struct Checkpoint {
    std::shared_ptr<const GridTables> tables;
    std::shared_ptr<const Regions> regions;
    int64_t occupied_cells = 0;
    Drift drift;
  };

  void KeepAsMended(GridTables tables);
  void OfferTables(const Rules& rules, UsableIndexes& usable, int& best_likeness) const;

  std::shared_ptr<const Rules> rules_;
  GridVersion version_;
  int64_t occupied_cells_ = 0;
  std::shared_ptr<const Regions> regions_;

  // Empty until the first build.
  Checkpoint built_;
  Checkpoint mended_;                       // The same as `built_` until it is first mended.
  std::shared_ptr<const TileTable> tiles_;  // Those of `mended_` that still hold.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_INDEX_GRID_INDEX_H_
