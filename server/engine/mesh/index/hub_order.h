// Picks the corners that most routes pass, from a sample of trees of cheapest routes.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_INDEX_HUB_ORDER_H_
#define PATHFINDER_SERVER_ENGINE_MESH_INDEX_HUB_ORDER_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "server/engine/mesh/surface/faces.h"

namespace pathfinder::mesh {

class HubOrder {
 public:
  struct Branch {
    uint32_t corner;
    uint32_t parent;  // Its index in the tree, which is lower. kNone for the root.
  };

  explicit HubOrder(uint32_t corners) : scores_(corners), last_twig_(corners, kNone) {}

  void AddTree(std::span<const Branch> tree);
  size_t size() const { return twigs_.size(); }

  // The corner on most routes that no earlier one is on. kNone once too few are left to judge by.
  uint32_t TakeBest();

  static constexpr size_t kBytesPerBranch = 2 * 20;

 private:
  // Each is followed by its descendants.
  struct Twig {
    uint32_t corner;
    uint32_t parent;
    uint32_t extent;   // With those descendants.
    uint32_t routes;   // That pass it, and are still uncovered.
    uint32_t sibling;  // The same corner in an earlier tree.
  };

  void Cover(uint32_t twig);

  std::vector<Twig> twigs_;
  std::vector<uint64_t> scores_;
  std::vector<uint32_t> last_twig_;
  std::vector<std::pair<uint64_t, uint32_t>> heap_;  // Scores may have fallen since.
  size_t uncovered_ = 0;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_INDEX_HUB_ORDER_H_
