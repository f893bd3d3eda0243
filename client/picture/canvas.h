// Pixels with smooth lines and discs on them, and the colours that all pictures share.

#ifndef PATHFINDER_CLIENT_PICTURE_CANVAS_H_
#define PATHFINDER_CLIENT_PICTURE_CANVAS_H_

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "client/picture/geometry.h"

namespace pathfinder::picture {

struct Colour {
  uint8_t red = 0;
  uint8_t green = 0;
  uint8_t blue = 0;
};

inline constexpr Colour kWhite = {255, 255, 255};
inline constexpr Colour kGroundColour = {247, 245, 239};
inline constexpr Colour kPathColour = {0, 102, 230};
inline constexpr Colour kStartColour = {0, 158, 96};
inline constexpr Colour kGoalColour = {220, 45, 45};
inline constexpr Colour kPlaceColour = {0, 160, 190};
inline constexpr Colour kMarkColour = {255, 140, 0};
inline constexpr Colour kLinkColour = {130, 70, 220};
inline constexpr Colour kBarredColour = {170, 20, 40};
inline constexpr Colour kWallColour = {48, 52, 63};

// `from` at a share of 0, `to` at 1.
Colour Mix(Colour from, Colour to, double share);

// From green at 0, for what is near, to blue at 1.
Colour RangeColour(double share);

// Whatever is drawn outside it is clipped.
class Canvas {
 public:
  Canvas(int width, int height, Colour background);

  int width() const { return width_; }
  int height() const { return height_; }

  void Blend(int x, int y, Colour colour, double opacity);
  void Line(Spot from, Spot to, double thickness, Colour colour);
  void Dashes(Spot from, Spot to, double thickness, Colour colour);
  void Ring(Spot centre, double radius, double thickness, Colour colour);
  void ArrowHead(Spot tip, double angle, double length, double thickness, Colour colour);
  void Paste(const Canvas& other, int left, int top);

  // Digits, '+' and the capitals of "LEVEL" and "MORE", in dots of `dot` pixels, 3 across and 5
  // down. Any other character is a space.
  void Write(absl::string_view text, Spot centre, int dot, Colour colour);

  // These have a white rim, to show on any ground.
  void Route(std::span<const Spot> spots, double thickness);
  void Marker(Spot centre, double diameter, Colour colour);

  absl::Status WritePng(const std::filesystem::path& path) const;

 private:
  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace pathfinder::picture

#endif  // PATHFINDER_CLIENT_PICTURE_CANVAS_H_
