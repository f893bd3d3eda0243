#include "server/engine/core/geometry.h"

#include <cmath>

namespace pathfinder {

FrameTransform::FrameTransform(const Frame& frame)
    : origin_(frame.origin),
      scale_(frame.scale()),
      y_scale_(frame.y_scale == 0 ? scale_ : scale_ * frame.y_scale),
      cos_(std::cos(frame.yaw)),
      sin_(std::sin(frame.yaw)) {}

Point FrameTransform::ToWorld(Point on_grid) const {
  const double x = on_grid.x * scale_;
  const double y = on_grid.y * y_scale_;
  return {origin_.x + x * cos_ - y * sin_, origin_.y + x * sin_ + y * cos_};
}

Point FrameTransform::ToGrid(Point world) const {
  const double x = world.x - origin_.x;
  const double y = world.y - origin_.y;
  return {(x * cos_ + y * sin_) / scale_, (y * cos_ - x * sin_) / y_scale_};
}

}  // namespace pathfinder
