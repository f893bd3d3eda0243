#include "server/engine/cells/values/levels.h"

namespace pathfinder {

Levels::Levels(int32_t width, int32_t height, uint32_t count)
    : size_{0, 0, width, height}, count_(count), pitch_{(width + 2) & ~1, (height + 2) & ~1} {
  for (uint32_t across = 1; across <= count; ++across) {
    const int64_t right = int64_t{pitch_.x} * (across - 1) + width;
    const int64_t bottom = int64_t{pitch_.y} * ((count - 1) / across) + height;
    if (std::max(right, bottom) > kMaxSheetSide ||
        (!sheet_.empty() && right * bottom >= sheet_.area()))
      continue;
    across_ = across;
    sheet_ = {0, 0, static_cast<int32_t>(right), static_cast<int32_t>(bottom)};
  }
}

}  // namespace pathfinder
