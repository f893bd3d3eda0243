// A grid's links, found by the cells that they join.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_VALUES_LINKS_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_VALUES_LINKS_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "server/engine/cells/values/cell_nodes.h"
#include "server/engine/core/memory_meter.h"
#include "server/engine/core/search/a_star.h"

namespace pathfinder {

// A Link whose ends are cells of the sheet.
struct CellLink {
  uint32_t id;
  Node start;
  Node end;
  uint8_t terrain;
  bool two_way;
  double cost;

  friend bool operator==(const CellLink&, const CellLink&) = default;
};

// Immutable.
class Links {
 public:
  // One direction of a link, as a search meets it: going backward, `here` is where it leads.
  struct Arc {
    Node here;
    Node there;
    uint32_t link;  // In all().

    friend auto operator<=>(const Arc&, const Arc&) = default;
  };

  // `links` is in order of ID.
  Links(std::vector<CellLink> links, std::shared_ptr<MemoryMeter> meter);

  const std::vector<CellLink>& all() const { return links_; }
  bool empty() const { return links_.empty(); }
  bool Contains(const CellLink& link) const {
    const auto found = std::ranges::lower_bound(links_, link.id, {}, &CellLink::id);
    return found != links_.end() && *found == link;
  }
  bool all_two_way() const { return arcs_[0].size() == 2 * links_.size(); }
  const std::vector<uint8_t>& terrains() const { return terrains_; }

  // False proves that no link starts or ends at `node`.
  bool MayTouch(Node node) const {
    const uint32_t bit = FilterBit(node);
    return (filter_[bit / 64] >> (bit % 64) & 1) != 0;
  }

  std::span<const Arc> At(Node node, Way way) const { return Between(node, node + 1, way); }

  // Those whose `here` is in the rows of `box`, in any column.
  std::span<const Arc> InRowsOf(const Box& box, Way way) const {
    return Between(NodeAt({0, std::max(box.top, 0)}), NodeAt({0, std::max(box.bottom, 0)}), way);
  }

  size_t bytes() const { return charge_.bytes(); }

 private:
  uint32_t FilterBit(Node node) const { return node * 0x9E37'79B1U >> filter_shift_; }
  std::span<const Arc> Between(Node first, Node end, Way way) const;

  std::vector<CellLink> links_;
  std::array<std::vector<Arc>, 2> arcs_;  // By Way, each sorted.
  std::vector<uint8_t> terrains_;
  std::vector<uint64_t> filter_;
  int filter_shift_;
  MemoryCharge charge_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_VALUES_LINKS_H_
