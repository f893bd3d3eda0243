// Finds the nearest of many fixed points.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_SEARCH_POINT_INDEX_H_
#define PATHFINDER_SERVER_ENGINE_CORE_SEARCH_POINT_INDEX_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "server/engine/core/geometry.h"

namespace pathfinder {

// Immutable.
class PointIndex {
 public:
  // `points` is not empty.
  explicit PointIndex(std::vector<Vector3> points);
  PointIndex(const PointIndex&) = delete;
  PointIndex& operator=(const PointIndex&) = delete;
  ~PointIndex();

  const Vector3& operator[](uint32_t index) const { return points_[index]; }

  // The lowest index among equals. If none is within `radius`, which saves time, it is arbitrary.
  uint32_t NearestTo(const Vector3& point, double radius = kInfinity) const;

  size_t bytes() const;

 private:
  class Tree;

  const std::vector<Vector3> points_;
  std::unique_ptr<Tree> tree_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_SEARCH_POINT_INDEX_H_
