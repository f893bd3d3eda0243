#include "client/picture/mesh_scene.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/strings/str_format.h"

namespace pathfinder::picture {
namespace {

// The least and the greatest corner.
std::pair<Spot, Spot> PlanBounds(const std::vector<MeshPoint>& points) {
  Spot least = {INFINITY, INFINITY};
  Spot most = {-INFINITY, -INFINITY};
  for (const MeshPoint& point : points) {
    least = {std::min(least.x, point.plan.x), std::min(least.y, point.plan.y)};
    most = {std::max(most.x, point.plan.x), std::max(most.y, point.plan.y)};
  }
  return {least, most};
}

// Of the plane that fits a polygon best, kept within the heights of its corners.
class Slope {
 public:
  Slope(const std::vector<Spot>& outline, const std::vector<double>& heights) {
    const auto count = static_cast<double>(outline.size());
    double area = 0;
    for (size_t i = 0; i < outline.size(); ++i) {
      const size_t next = (i + 1) % outline.size();
      const Spot a = outline[i];
      const Spot b = outline[next];
      const double height = heights[i] + heights[next];
      area += (a.x + b.x) * (b.y - a.y);
      rise_ = {rise_.x + height * (b.y - a.y), rise_.y - height * (b.x - a.x)};
      centre_ = {{centre_.plan.x + a.x / count, centre_.plan.y + a.y / count},
                 centre_.height + heights[i] / count};
    }
    rise_ = area == 0 ? Spot() : Spot{rise_.x / area, rise_.y / area};
    range_ = std::ranges::minmax(heights);
  }

  double HeightAt(double x, double y) const {
    return std::clamp(
        centre_.height + rise_.x * (x - centre_.plan.x) + rise_.y * (y - centre_.plan.y),
        range_.min, range_.max);
  }

 private:
  MeshPoint centre_;
  Spot rise_;
  std::ranges::minmax_result<double> range_ = {};
};

}  // namespace

MeshView::MeshView(const MeshScene& scene, int most_width, int most_height, double aspect)
    : scene_(scene) {
  for (const auto* points : {&scene.path, &scene.starts, &scene.goals, &scene.places, &scene.marks})
    answer_.insert(answer_.end(), points->begin(), points->end());
  Frame();
  const Spot size = {most_.x - least_.x, (most_.y - least_.y) / aspect};
  const double scale = std::min(most_width / size.x, most_height / size.y);
  width_ = std::max(1, static_cast<int>(std::lround(size.x * scale)));
  height_ = std::max(1, static_cast<int>(std::lround(size.y * scale)));
  pixels_.resize(static_cast<size_t>(width_) * height_);
  FillFloors();
  FillObstacles();
}

void MeshView::Frame() {
  constexpr double kLeastPolygonsInView = 1000;
  std::tie(least_, most_) = PlanBounds(scene_.vertices);
  if (!answer_.empty()) {
    auto [from, to] = PlanBounds(answer_);
    for (Spot* spot : {&from, &to})
      *spot = {std::clamp(spot->x, least_.x, most_.x), std::clamp(spot->y, least_.y, most_.y)};
    const double share = kLeastPolygonsInView / static_cast<double>(scene_.corner_counts.size());
    const double longer = std::max(most_.x - least_.x, most_.y - least_.y);
    const double margin = std::max(std::max(to.x - from.x, to.y - from.y) / 8,
                                   longer * (share >= 1 ? 1 : std::sqrt(share) / 2));
    least_ = {std::max(least_.x, from.x - margin), std::max(least_.y, from.y - margin)};
    most_ = {std::min(most_.x, to.x + margin), std::min(most_.y, to.y + margin)};
  }
  const double rim = std::max(most_.x - least_.x, most_.y - least_.y) / 50;
  least_ = {least_.x - rim, least_.y - rim};
  most_ = {most_.x + rim, most_.y + rim};
}

Spot MeshView::ToPixels(Spot plan) const {
  const double down = scene_.second_axis_up ? most_.y - plan.y : plan.y - least_.y;
  return {(plan.x - least_.x) / (most_.x - least_.x) * width_,
          down / (most_.y - least_.y) * height_};
}

std::string MeshView::Caption() const {
  const bool up = scene_.second_axis_up;
  return absl::StrFormat("x %.1f to %.1f, %c %.1f to %.1f", least_.x, most_.x, scene_.second_axis,
                         up ? most_.y : least_.y, up ? least_.y : most_.y);
}

template <typename Visit>
void MeshView::ForEachPixelIn(const std::vector<Spot>& outline, Visit visit) {
  const auto first_after = [](double position, int size) {
    return static_cast<int>(std::fmin(std::fmax(std::ceil(position - 0.5), 0), size));
  };
  const auto [top, bottom] = std::ranges::minmax(outline, {}, &Spot::y);
  for (int y = first_after(top.y, height_); y < first_after(bottom.y, height_); ++y) {
    double left = INFINITY;
    double right = -INFINITY;
    for (size_t i = 0; i < outline.size(); ++i) {
      // In one order for the polygons on both sides, so that no pixel falls between them.
      const auto [a, b] =
          std::ranges::minmax(outline[i], outline[(i + 1) % outline.size()], {}, &Spot::y);
      if (a.y > y + 0.5 || b.y <= y + 0.5) continue;
      const double x = a.x + (b.x - a.x) * (y + 0.5 - a.y) / (b.y - a.y);
      left = std::min(left, x);
      right = std::max(right, x);
    }
    for (int x = first_after(left, width_), end = first_after(right, width_); x < end; ++x)
      visit(x + 0.5, y + 0.5, pixels_[static_cast<size_t>(y) * width_ + x]);
  }
}

void MeshView::FillFloors() {
  constexpr double kHeadroom = 1;
  const double ceiling = answer_.empty()
                             ? INFINITY
                             : std::ranges::max(answer_, {}, &MeshPoint::height).height + kHeadroom;
  const auto rank = [&](double height) {
    return height <= ceiling ? std::pair(1, height) : std::pair(0, -height);
  };
  std::vector<Spot> outline;
  std::vector<double> heights;
  auto corner = scene_.corners.begin();
  for (uint32_t polygon = 0; polygon < scene_.corner_counts.size(); ++polygon) {
    outline.clear();
    heights.clear();
    for (uint32_t i = 0; i < scene_.corner_counts[polygon]; ++i, ++corner) {
      outline.push_back(ToPixels(scene_.vertices[*corner].plan));
      heights.push_back(scene_.vertices[*corner].height);
    }
    const Slope slope(outline, heights);
    ForEachPixelIn(outline, [&](double x, double y, Pixel& pixel) {
      const double height = slope.HeightAt(x, y);
      if (pixel.polygon == kNoFloor || rank(height) > rank(pixel.height))
        pixel = {polygon, static_cast<float>(height)};
    });
  }
}

void MeshView::FillObstacles() {
  for (const MeshObstacle& obstacle : scene_.obstacles) {
    std::vector<Spot> outline = obstacle.outline;
    for (Spot& spot : outline) spot = ToPixels(spot);
    ForEachPixelIn(outline, [&](double /*x*/, double /*y*/, Pixel& pixel) {
      pixel.obstructed |= pixel.polygon != kNoFloor &&
                          pixel.height >= static_cast<float>(obstacle.bottom) &&
                          pixel.height <= static_cast<float>(obstacle.top);
    });
  }
}

}  // namespace pathfinder::picture
