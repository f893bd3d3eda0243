#include "server/engine/core/limits.h"

#include <cmath>

#include "absl/strings/str_format.h"

namespace pathfinder {

absl::Status CheckCount(absl::string_view field, size_t count, size_t min, size_t max) {
  if (count >= min && count <= max) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s has %d items; allowed: %d to %d", field, count, min, max));
}

absl::Status CheckRange(absl::string_view field, double value, double min, double max) {
  if (value >= min && value <= max) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is %.13g; allowed: %.13g to %.13g", field, value, min, max));
}

absl::Status CheckFinite(absl::string_view field, double value) {
  if (std::isfinite(value)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is %g; allowed: a finite number", field, value));
}

absl::Status CheckNotNegative(absl::string_view field, double value) {
  if (std::isfinite(value) && value >= 0) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is %.13g; allowed: a finite number, 0 or more", field, value));
}

absl::Status CheckInside(absl::string_view field, const Rect& rect, const Box& map) {
  const Box inside = map.Clip(rect);
  if (!inside.empty() &&
      static_cast<uint64_t>(inside.area()) == uint64_t{rect.width} * rect.height) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrFormat(
      "%s is %dx%d at (%d,%d); allowed: at least one cell, inside a map of width %d and height %d",
      field, rect.width, rect.height, rect.x, rect.y, map.width(), map.height()));
}

absl::Status CheckNoZ(const FieldName& field, const Location& location) {
  const auto* point = std::get_if<Point>(&location);
  if (point == nullptr || point->z == 0) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "%s.point.z is %.13g; allowed: 0, as the map is not a mesh", field.ToString(), point->z));
}

absl::Status CheckLevel(const FieldName& field, uint32_t level, uint32_t levels) {
  if (level < levels) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "%s.level is %d; allowed: %s", field.ToString(), level,
      levels == 1 ? "0, as the map has one level" : absl::StrFormat("0 to %d", levels - 1)));
}

}  // namespace pathfinder
