// The cells of a Tiled map that games read in different ways.

#ifndef PATHFINDER_CLIENT_FORMATS_TILED_DOUBTS_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_DOUBTS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "client/formats/grid_reader.h"
#include "client/formats/tiled/document.h"

namespace pathfinder::formats::tiled {

// Cells are given by their index in the map.
class Doubts {
 public:
  explicit Doubts(size_t cells) : tiled_(cells), bridged_(cells) {}

  void SetTiled(size_t cell) { tiled_[cell] = true; }

  // Whether the top thing on a wall says that it does not collide.
  void SetBridged(size_t cell, bool bridged) { bridged_[cell] = bridged; }

  // Something there is no wall, though its layer is named like walls.
  void SetObstacle(size_t cell, size_t layer);

  // Does as the options say, and warns of what they leave open.
  void Settle(const Document& document, const ReadOptions& options, GridFile& file) const;

 private:
  std::vector<bool> tiled_;
  std::vector<bool> bridged_;
  std::vector<uint16_t> obstacle_layers_;  // Counted from 1. Empty if there are none.
};

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_DOUBTS_H_
