#include "server/engine/core/search/point_index.h"

#include <nanoflann.hpp>

#include "server/engine/core/memory_meter.h"

namespace pathfinder {
namespace kd_tree {

// The members of these two are named as nanoflann requires.
struct PointCloud {
  size_t kdtree_get_point_count() const { return points.size(); }
  double kdtree_get_pt(size_t index, size_t axis) const { return points[index][axis]; }
  template <typename Bounds>
  bool kdtree_get_bbox(Bounds& /*bounds*/) const {
    return false;
  }

  const std::vector<Vector3>& points;
};

struct LowestNearest {
  bool addPoint(double squared_distance, uint32_t index) {
    if (std::pair(squared_distance, index) < best) best = {squared_distance, index};
    return true;
  }
  // A little generous, so that equals are offered too.
  double worstDist() const { return best.first * (1 + 1e-12) + 1e-300; }
  static bool full() { return true; }

  std::pair<double, uint32_t> best;
};

using KdTree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, PointCloud>,
                                                   PointCloud, 3>;

}  // namespace kd_tree

class PointIndex::Tree {
 public:
  explicit Tree(const std::vector<Vector3>& points)
      : cloud_{points},
        tree_(3, cloud_, nanoflann::KDTreeSingleIndexAdaptorParams(kPointsPerLeaf)),
        bytes_(tree_.usedMemory(tree_)) {}

  uint32_t NearestTo(const Vector3& point, double radius) const {
    kd_tree::LowestNearest nearest = {{radius * radius, 0}};
    tree_.findNeighbors(nearest, point.data(), {});
    return nearest.best.second;
  }

  size_t bytes() const { return bytes_; }

 private:
  static constexpr size_t kPointsPerLeaf = 24;

  kd_tree::PointCloud cloud_;
  kd_tree::KdTree tree_;
  size_t bytes_;
};

PointIndex::PointIndex(std::vector<Vector3> points)
    : points_(std::move(points)), tree_(std::make_unique<Tree>(points_)) {}

PointIndex::~PointIndex() = default;

uint32_t PointIndex::NearestTo(const Vector3& point, double radius) const {
  return tree_->NearestTo(point, radius);
}

size_t PointIndex::bytes() const { return BytesOf(points_) + tree_->bytes(); }

}  // namespace pathfinder
