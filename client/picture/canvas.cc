#include "client/picture/canvas.h"

#include <png.h>

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"

namespace pathfinder::picture {
namespace {

// The pixels from `low` to `high` on an axis of `size` pixels, as a half-open range.
std::pair<int, int> PixelSpan(double low, double high, int size) {
  const auto clip = [&](double value) {
    return static_cast<int>(std::fmin(std::fmax(value, 0), size));
  };
  return {clip(low), clip(high + 1)};
}

}  // namespace

Colour Mix(Colour from, Colour to, double share) {
  const auto mix = [&](int a, int b) {
    return static_cast<uint8_t>(std::lround(a + (b - a) * share));
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

Colour RangeColour(double share) {
  constexpr Colour kNear = {190, 230, 110};
  constexpr Colour kHalfway = {60, 185, 175};
  constexpr Colour kFar = {70, 110, 210};
  share = std::fmin(std::fmax(share, 0), 1);
  return share < 0.5 ? Mix(kNear, kHalfway, share * 2) : Mix(kHalfway, kFar, share * 2 - 1);
}

Canvas::Canvas(int width, int height, Colour background)
    : width_(width), height_(height), pixels_(static_cast<size_t>(width) * height, background) {}

void Canvas::Blend(int x, int y, Colour colour, double opacity) {
  if (x < 0 || y < 0 || x >= width_ || y >= height_) return;
  Colour& pixel = pixels_[static_cast<size_t>(y) * width_ + x];
  pixel = opacity >= 1 ? colour : Mix(pixel, colour, opacity);
}

void Canvas::Line(Spot from, Spot to, double thickness, Colour colour) {
  const double reach = thickness / 2 + 0.5;
  const double dx = to.x - from.x;
  const double dy = to.y - from.y;
  const double length_squared = std::max(dx * dx + dy * dy, 1e-12);
  const auto [top, bottom] =
      PixelSpan(std::min(from.y, to.y) - reach, std::max(from.y, to.y) + reach, height_);
  for (int y = top; y < bottom; ++y) {
    // Only the stretch of the line that passes near this row can touch it.
    const auto x_near = [&](double row, double if_level) {
      return from.x +
             dx * (std::abs(dy) < 1 ? if_level : std::clamp((row - from.y) / dy, 0.0, 1.0));
    };
    const double x_above = x_near(y - reach, 0);
    const double x_below = x_near(y + 1 + reach, 1);
    const auto [left, right] =
        PixelSpan(std::min(x_above, x_below) - reach, std::max(x_above, x_below) + reach, width_);
    for (int x = left; x < right; ++x) {
      const Spot pixel = {x + 0.5 - from.x, y + 0.5 - from.y};
      const double along = std::clamp((pixel.x * dx + pixel.y * dy) / length_squared, 0.0, 1.0);
      const double cover = reach - std::hypot(pixel.x - along * dx, pixel.y - along * dy);
      if (cover > 0) Blend(x, y, colour, cover);
    }
  }
}

void Canvas::Route(std::span<const Spot> spots, double thickness) {
  for (size_t i = 1; i < spots.size(); ++i) Line(spots[i - 1], spots[i], thickness + 2, kWhite);
  for (size_t i = 1; i < spots.size(); ++i) Line(spots[i - 1], spots[i], thickness, kPathColour);
}

void Canvas::Marker(Spot centre, double diameter, Colour colour) {
  Line(centre, centre, diameter + 4, kWhite);
  Line(centre, centre, diameter, colour);
}

absl::Status Canvas::WritePng(const std::filesystem::path& path) const {
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  image.width = width_;
  image.height = height_;
  image.format = PNG_FORMAT_RGB;
  if (png_image_write_to_file(&image, path.c_str(), 0, pixels_.data(), 0, nullptr) != 0) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrCat(path.string(), ": ", image.message));
}

}  // namespace pathfinder::picture
