#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "client/picture/canvas.h"
#include "client/picture/png.h"

namespace pathfinder::picture {
namespace {

// Fits some places on a graph into a picture, with a margin, north up and true to shape.
class Projection {
 public:
  Projection(const GraphScene& scene, const std::vector<Spot>& framed) : scene_(scene) {
    constexpr double kLongSidePixels = 1400;
    const auto [west, east] = std::ranges::minmax(framed, {}, &Spot::x);
    const auto [south, north] = std::ranges::minmax(framed, {}, &Spot::y);
    centre_ = {std::midpoint(west.x, east.x), std::midpoint(south.y, north.y)};
    const double squeeze = scene.geographic ? std::cos(centre_.y * std::numbers::pi / 180) : 1;
    const Spot extent = {(east.x - west.x) * squeeze, north.y - south.y};
    // A single node still gets some streets around it.
    double longer = std::max({extent.x, extent.y, scene.geographic ? 0.002 : 0});
    if (!std::isnormal(longer)) longer = 1;
    const auto pixels = [&](double length) {
      const double share = std::fmin(std::fmax(length / longer, 0.4), 1);
      return static_cast<int>(kLongSidePixels * (share + 0.2) / 1.2);
    };
    width = pixels(extent.x);
    height = pixels(extent.y);
    scale_.y = kLongSidePixels / 1.2 / longer;
    scale_.x = scale_.y * squeeze;
  }

  Spot operator()(Spot place) const {
    return {width / 2.0 + (place.x - centre_.x) * scale_.x,
            height / 2.0 - (place.y - centre_.y) * scale_.y};
  }
  Spot operator()(uint32_t node) const { return (*this)(Spot{scene_.x[node], scene_.y[node]}); }

  int width = 0;
  int height = 0;

 private:
  const GraphScene& scene_;
  Spot centre_;
  Spot scale_;
};

absl::Status CheckScene(const GraphScene& scene) {
  if (scene.x.empty()) return absl::FailedPreconditionError("the graph has no coordinates to draw");
  const auto all_nodes = [&](std::span<const uint32_t> nodes) {
    return std::ranges::all_of(nodes, [&](uint32_t node) { return node < scene.x.size(); });
  };
  if (scene.y.size() == scene.x.size() && scene.tails.size() == scene.heads.size() &&
      scene.range_nodes.size() == scene.range_costs.size() && all_nodes(scene.tails) &&
      all_nodes(scene.heads) && all_nodes(scene.route) && all_nodes(scene.range_nodes) &&
      all_nodes(scene.places)) {
    return absl::OkStatus();
  }
  return absl::FailedPreconditionError("the answer does not fit the graph; was the map replaced?");
}

void PaintGraphRange(const GraphScene& scene, const Projection& project, Canvas& canvas) {
  const double farthest = std::ranges::max(scene.range_costs);
  std::vector<double> shares(scene.x.size(), -1);
  for (size_t i = 0; i < scene.range_nodes.size(); ++i) {
    shares[scene.range_nodes[i]] = farthest > 0 ? scene.range_costs[i] / farthest : 0;
  }
  for (size_t edge = 0; edge < scene.tails.size(); ++edge) {
    const uint32_t tail = scene.tails[edge];
    const uint32_t head = scene.heads[edge];
    if (shares[tail] >= 0 && shares[head] >= 0)
      canvas.Line(project(tail), project(head), 3.5, RangeColour(shares[head]));
  }
  const size_t start = std::ranges::min_element(scene.range_costs) - scene.range_costs.begin();
  canvas.Marker(project(scene.range_nodes[start]), 16, kStartColour);
}

}  // namespace

absl::Status WritePng(const GraphScene& scene, const std::filesystem::path& path) {
  constexpr Colour kEdgeColour = {150, 154, 162};
  constexpr size_t kMostDottedNodes = 500;
  if (absl::Status status = CheckScene(scene); !status.ok()) return status;
  const auto add_nodes = [&](const std::vector<uint32_t>& nodes, std::vector<Spot>& spots) {
    for (const uint32_t node : nodes) spots.push_back({scene.x[node], scene.y[node]});
  };
  std::vector<Spot> route = scene.line;
  if (route.empty()) add_nodes(scene.route, route);
  std::vector<Spot> framed = route;
  if (route.empty()) add_nodes(scene.range_nodes, framed);
  add_nodes(scene.places, framed);
  // A waypoint network is small enough to see whole, node by node.
  const bool is_small = scene.x.size() <= kMostDottedNodes;
  if (framed.empty() || is_small) {
    framed.resize(scene.x.size());
    for (size_t node = 0; node < framed.size(); ++node)
      framed[node] = {scene.x[node], scene.y[node]};
  }
  const Projection project(scene, framed);
  Canvas canvas(project.width, project.height, kGroundColour);
  for (size_t edge = 0; edge < scene.tails.size(); ++edge) {
    canvas.Line(project(scene.tails[edge]), project(scene.heads[edge]), is_small ? 2 : 1,
                kEdgeColour);
  }
  if (is_small) {
    for (const Spot node : framed) canvas.Marker(project(node), 9, kEdgeColour);
  }
  if (!scene.range_nodes.empty()) PaintGraphRange(scene, project, canvas);
  for (const uint32_t node : scene.places) canvas.Marker(project(node), 12, kPlaceColour);
  if (!route.empty()) {
    std::vector<Spot> spots(route.size());
    std::ranges::transform(route, spots.begin(), project);
    canvas.Route(spots, 5);
    canvas.Marker(spots.back(), 16, kGoalColour);
    canvas.Marker(spots.front(), 16, kStartColour);
  }
  return canvas.WritePng(path);
}

}  // namespace pathfinder::picture
