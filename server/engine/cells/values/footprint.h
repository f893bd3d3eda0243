// The cells under an agent, as offsets from its own cell.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_VALUES_FOOTPRINT_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_VALUES_FOOTPRINT_H_

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "server/engine/core/geometry.h"

namespace pathfinder {

// No row is wider than one nearer to row 0, so in each column the nearest wall blocks the most.
class Footprint {
 public:
  Footprint() = default;  // One cell.

  static Footprint Square(int32_t side);

  // The cells of which some part is closer than `radius` cells to the centre of cell (0,0).
  static Footprint Disc(double radius);

  const Box& bounds() const { return bounds_; }
  bool is_one_cell() const { return bounds_.area() == 1; }

  // `dy` is within the bounds.
  Box Row(int32_t dy) const {
    if (half_widths_.empty()) return {bounds_.left, dy, bounds_.right, dy + 1};
    const int32_t half = half_widths_[std::abs(dy)];
    return {-half, dy, half + 1, dy + 1};
  }

  // How far the footprint's centre lies from the corner of the agent's cell, along each axis.
  double centre() const { return (bounds_.left + bounds_.right) / 2.0; }

  bool Covers(const Footprint& other) const;

  // Encloses the positions at which the agent overlaps `cells`.
  Box PositionsOver(const Box& cells) const { return Overlaps(cells, bounds_); }

  // Calls `visit` with boxes whose union is exactly those positions.
  template <typename Visitor>
  void ForEachPositionOver(const Box& cells, Visitor visit) const {
    if (half_widths_.empty()) return visit(PositionsOver(cells));
    visit(Overlaps(cells, Row(0)));
    for (int32_t dy = 1; dy < bounds_.bottom; ++dy) {
      visit(Overlaps({cells.left, cells.top, cells.right, cells.top + 1}, Row(dy)));
      visit(Overlaps({cells.left, cells.bottom - 1, cells.right, cells.bottom}, Row(-dy)));
    }
  }

  friend bool operator==(const Footprint&, const Footprint&) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Footprint& footprint) {
    return Hash::combine(std::move(hash), footprint.bounds_.right, footprint.half_widths_);
  }

 private:
  static Box Overlaps(const Box& cells, const Box& offsets) {
    return {cells.left - offsets.right + 1, cells.top - offsets.bottom + 1,
            cells.right - offsets.left, cells.bottom - offsets.top};
  }

  Box bounds_ = {0, 0, 1, 1};
  absl::InlinedVector<int16_t, 16> half_widths_;  // A disc's, by |dy|. Empty for a square.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_VALUES_FOOTPRINT_H_
