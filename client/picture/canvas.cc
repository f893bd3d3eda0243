#include "client/picture/canvas.h"

#include <png.h>

#include <algorithm>
#include <array>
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

void Canvas::Dashes(Spot from, Spot to, double thickness, Colour colour) {
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  const double angle = std::atan2(to.y - from.y, to.x - from.x);
  const double dash = thickness * 2.5;
  for (int i = 0; i * 2 * dash < length; ++i) {
    Line(Toward(from, angle, i * 2 * dash),
         Toward(from, angle, std::min((i * 2 + 1) * dash, length)), thickness, colour);
  }
}

void Canvas::Ring(Spot centre, double radius, double thickness, Colour colour) {
  const double reach = thickness / 2 + 0.5;
  const auto [top, bottom] =
      PixelSpan(centre.y - radius - reach, centre.y + radius + reach, height_);
  const auto [left, right] =
      PixelSpan(centre.x - radius - reach, centre.x + radius + reach, width_);
  Rect{left, top, right - left, bottom - top}.ForEachCell([&](Cell pixel) {
    const double distance = std::hypot(pixel.x + 0.5 - centre.x, pixel.y + 0.5 - centre.y);
    const double cover = reach - std::abs(distance - radius);
    if (cover > 0) Blend(pixel.x, pixel.y, colour, cover);
  });
}

void Canvas::ArrowHead(Spot tip, double angle, double length, double thickness, Colour colour) {
  for (const double barb : {-0.5, 0.5})
    Line(Toward(tip, angle + barb, -length), tip, thickness, colour);
}

void Canvas::Paste(const Canvas& other, int left, int top) {
  Rect{0, 0, other.width_, other.height_}.ForEachCell([&](Cell pixel) {
    Blend(left + pixel.x, top + pixel.y,
          other.pixels_[static_cast<size_t>(pixel.y) * other.width_ + pixel.x], 1);
  });
}

void Canvas::Write(absl::string_view text, Spot centre, int dot, Colour colour) {
  constexpr absl::string_view kCharacters = "0123456789+LEVMOR";
  // An octal digit is a row of three dots.
  constexpr std::array<int, kCharacters.size()> kShapes = {
      075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111, 075757,
      075717, 002720, 044447, 074647, 055552, 057755, 025552, 065655};
  const int left = static_cast<int>(centre.x) - (static_cast<int>(text.size()) * 4 - 1) * dot / 2;
  const int top = static_cast<int>(centre.y) - 5 * dot / 2;
  for (int i = 0; i < std::ssize(text); ++i) {
    const size_t shape = kCharacters.find(text[i]);
    if (shape == absl::string_view::npos) continue;
    Rect{0, 0, 3 * dot, 5 * dot}.ForEachCell([&](Cell pixel) {
      if ((kShapes[shape] >> (14 - pixel.y / dot * 3 - pixel.x / dot)) & 1)
        Blend(left + i * 4 * dot + pixel.x, top + pixel.y, colour, 1);
    });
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
