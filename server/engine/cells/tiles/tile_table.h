// A grid's tile matrices, which versions and forks share.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_TILES_TILE_TABLE_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_TILES_TILE_TABLE_H_

#include <memory>
#include <span>
#include <vector>

#include "server/engine/cells/spaces/grid_view.h"
#include "server/engine/cells/tiles/lattice.h"
#include "server/engine/cells/tiles/tile_matrix.h"
#include "server/engine/cells/values/edited_pages.h"

namespace pathfinder {

// A tile has no matrix if a link starts or ends in it, or if an edit has outdated it. Immutable.
class TileTable {
 public:
  explicit TileTable(GridView& view);

  // With no matrix for the tiles that hold any of `positions`.
  TileTable Without(std::span<const Box> positions) const;

  // With those tiles' matrices built anew for `view`.
  TileTable Mended(GridView& view, std::span<const Box> positions) const;

  // How many matrices Without has taken away.
  size_t outdated() const { return outdated_; }

  const TileLattice& lattice() const { return lattice_; }

  const TileMatrix& operator[](uint32_t index) const {
    const TileMatrix* edited = edited_.Find(index);
    return edited != nullptr ? *edited : original_->matrices[index];
  }

  size_t BytesSharedWith(const TileTable& other) const;

 private:
  struct Original {
    std::vector<TileMatrix> matrices;
    size_t matrix_bytes = 0;  // Each charges for itself.
    MemoryCharge charge;
  };

  void Replace(uint32_t index, TileMatrix matrix);

  TileLattice lattice_;
  std::shared_ptr<const Original> original_;
  EditedPages<TileMatrix> edited_;
  size_t edited_matrix_bytes_ = 0;
  size_t outdated_ = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_TILES_TILE_TABLE_H_
