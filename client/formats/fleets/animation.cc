#include "client/formats/fleets/animation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numbers>

#include "absl/strings/str_format.h"
#include "client/formats/lattice.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

using Track = std::vector<Point>;

struct Extent {
  void Include(Point point) {
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  }
  Extent Grown(double by) const {
    return {{least.x - by, least.y - by}, {most.x + by, most.y + by}};
  }
  bool Holds(Point point) const {
    return point.x >= least.x && point.x <= most.x && point.y >= least.y && point.y <= most.y;
  }
  double width() const { return most.x - least.x; }
  double height() const { return most.y - least.y; }

  Point least = {HUGE_VAL, HUGE_VAL};
  Point most = {-HUGE_VAL, -HUGE_VAL};
};

// Lists the ticks at which the agent turns, stops or starts.
void AppendMotion(const Track& track, size_t last_tick, double seconds, std::string& svg) {
  std::string values;
  std::string times;
  const auto add = [&](size_t tick, Point point) {
    absl::StrAppendFormat(&values, "%s%g %g", tick == 0 ? "" : ";", point.x, point.y);
    absl::StrAppendFormat(&times, "%s%g", tick == 0 ? "" : ";",
                          static_cast<double>(tick) / static_cast<double>(last_tick));
  };
  for (size_t tick = 0; tick < track.size(); ++tick) {
    const Point at = track[tick];
    if (tick == 0 || tick + 1 == track.size() ||
        std::hypot(track[tick - 1].x + track[tick + 1].x - 2 * at.x,
                   track[tick - 1].y + track[tick + 1].y - 2 * at.y) > 1e-6) {
      add(tick, at);
    }
  }
  add(last_tick, track.back());
  absl::StrAppendFormat(&svg,
                        R"(<animateTransform attributeName="transform" type="translate" )"
                        R"(values="%s" keyTimes="%s" dur="%gs" repeatCount="indefinite"/>)",
                        values, times, seconds);
}

// Neighbouring places are about 1 apart.
std::string Animate(const Extent& extent, const std::string& ground,
                    std::span<const Track> tracks) {
  constexpr double kPixels = 1000;
  constexpr double kMostPixelsPerPlace = 48;
  constexpr double kSecondsPerTick = 0.25;
  constexpr double kMostSeconds = 60;
  constexpr size_t kTicksAtRest = 4;
  const size_t last_tick =
      std::ranges::max_element(tracks, {}, &Track::size)->size() + kTicksAtRest;
  const double seconds = std::min(kSecondsPerTick * static_cast<double>(last_tick), kMostSeconds);
  const double scale =
      std::min(kPixels / std::max(extent.width(), extent.height()), kMostPixelsPerPlace);
  const double radius = std::max(0.35, 2 / scale);
  std::string svg = absl::StrFormat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="%g %g %g %g" )"
      "style=\"background:#fff\">\n%s",
      std::ceil(scale * extent.width()), std::ceil(scale * extent.height()), extent.least.x,
      extent.least.y, extent.width(), extent.height(), ground);
  // Hues a golden angle apart keep neighbours in the list unlike.
  const auto colour = [](size_t agent) {
    return absl::StrFormat("hsl(%d,70%%,45%%)", agent * 137 % 360);
  };
  for (size_t agent = 0; agent < tracks.size(); ++agent) {
    absl::StrAppendFormat(
        &svg,
        "<circle cx=\"%g\" cy=\"%g\" r=\"%g\" fill=\"none\" stroke=\"%s\" stroke-width=\"%g\"/>\n",
        tracks[agent].back().x, tracks[agent].back().y, 1.2 * radius, colour(agent), radius / 6);
  }
  for (size_t agent = 0; agent < tracks.size(); ++agent) {
    absl::StrAppendFormat(
        &svg,
        R"svg(<circle r="%g" fill="%s" transform="translate(%g %g)"><title>agent %d</title>)svg",
        radius, colour(agent), tracks[agent].front().x, tracks[agent].front().y, agent);
    AppendMotion(tracks[agent], last_tick, seconds, svg);
    svg += "</circle>\n";
  }
  return svg + "</svg>\n";
}

// The cells from `first` to `last` of a level, moved by `offset`: its floor, and then its walls.
std::string DrawLevel(const GridMap& map, Place first, Place last, Point offset) {
  const Lattice lattice = {.layout = map.layout};
  const TerrainCosts costs = CostsOf(map.movement);
  const auto is_wall = [&](int x, int y) { return !costs[map.At(x, y, first.level)]; };
  std::array<std::string, 2> outlines;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      std::string& outline = outlines[is_wall(x, y)];
      const Point centre = lattice.CentreOf(x, y);
      const Point at = {centre.x + offset.x, centre.y + offset.y};
      if (!IsHexagonal(map.layout)) {
        int run = 1;
        for (; x < last.x && is_wall(x + 1, y) == is_wall(x, y); ++x) ++run;
        absl::StrAppendFormat(&outline, "M%g %gh%dv1h-%dz", at.x - 0.5, at.y - 0.5, run, run);
      } else if (map.layout < Layout::kHexOddColumns) {
        absl::StrAppendFormat(&outline, "M%g %gl.5 .289v.577l-.5 .289-.5-.289v-.577z", at.x,
                              at.y - 0.577);
      } else {
        absl::StrAppendFormat(&outline, "M%g %gl.289 .5h.577l.289-.5-.289-.5h-.577z", at.x - 0.577,
                              at.y);
      }
    }
  }
  return absl::StrFormat(
      "<g><title>level %d</title><path fill=\"#f1efe8\" d=\"%s\"/><path fill=\"#3b3f46\" "
      "d=\"%s\"/></g>\n",
      first.level, outlines[0], outlines[1]);
}

}  // namespace

std::string AnimateOnGrid(const GridMap& map, std::span<const std::vector<Place>> walks) {
  constexpr int kLargestWholeSide = 256;
  constexpr int kMargin = 8;
  Extent used;
  std::map<int, Point> offsets;  // Of each level.
  for (const std::vector<Place>& walk : walks) {
    for (const Place place : walk) {
      used.Include({static_cast<double>(place.x), static_cast<double>(place.y)});
      offsets.try_emplace(place.level);
    }
  }
  used =
      used.Grown(std::max(map.width, map.height) > kLargestWholeSide ? kMargin : kLargestWholeSide);
  Place first = {std::max<int>(used.least.x, 0), std::max<int>(used.least.y, 0)};
  const Place last = {std::min<int>(used.most.x, map.width - 1),
                      std::min<int>(used.most.y, map.height - 1)};

  const Lattice lattice = {.layout = map.layout};
  const Extent panel =
      Extent{lattice.CentreOf(first.x, first.y), lattice.CentreOf(last.x, last.y)}.Grown(
          IsHexagonal(map.layout) ? 1.25 : 0.75);
  const auto across = static_cast<int>(std::ceil(std::sqrt(offsets.size())));
  Extent extent = panel;
  std::string ground;
  for (int i = 0; auto& [level, offset] : offsets) {
    const auto [row, column] = std::div(i++, across);
    offset = {column * (panel.width() + 1), row * (panel.height() + 1)};
    extent.Include({panel.most.x + offset.x, panel.most.y + offset.y});
    first.level = level;
    ground += DrawLevel(map, first, last, offset);
  }
  std::vector<Track> tracks;
  for (const std::vector<Place>& walk : walks) {
    Track& track = tracks.emplace_back();
    for (const Place place : walk) {
      const Point centre = lattice.CentreOf(place.x, place.y);
      track.push_back({centre.x + offsets[place.level].x, centre.y + offsets[place.level].y});
    }
  }
  return Animate(extent, ground, tracks);
}

absl::StatusOr<std::string> AnimateOnGraph(const DrawnGraph& graph,
                                           std::span<const std::vector<uint32_t>> walks) {
  constexpr double kMargin = 4;
  if (graph.x.empty()) return Invalid("a picture needs a graph with coordinates");
  const uint32_t origin = walks.front().front();
  const double x_scale = graph.geographic ? std::cos(graph.y[origin] * std::numbers::pi / 180) : 1;
  double unit = 1;
  const auto position = [&](uint32_t node) {
    return Point{(graph.x[node] - graph.x[origin]) * x_scale / unit,
                 (graph.y[origin] - graph.y[node]) / unit};
  };
  std::vector<double> lengths;
  for (size_t edge = 0; edge < graph.tails.size(); ++edge) {
    const Point from = position(graph.tails[edge]);
    const Point to = position(graph.heads[edge]);
    if (const double length = std::hypot(to.x - from.x, to.y - from.y); length > 0)
      lengths.push_back(length);
  }
  if (!lengths.empty()) {
    std::ranges::nth_element(lengths, lengths.begin() + std::ssize(lengths) / 2);
    unit = lengths[lengths.size() / 2] / 2;
  }

  Extent extent;
  std::vector<Track> tracks;
  for (const std::vector<uint32_t>& walk : walks) {
    Track& track = tracks.emplace_back();
    for (const uint32_t node : walk) extent.Include(track.emplace_back(position(node)));
  }
  extent = extent.Grown(kMargin);
  std::string ground = R"(<path stroke="#aaa" vector-effect="non-scaling-stroke" d=")";
  for (size_t edge = 0; edge < graph.tails.size(); ++edge) {
    const Point from = position(graph.tails[edge]);
    const Point to = position(graph.heads[edge]);
    if (extent.Holds(from) || extent.Holds(to))
      absl::StrAppendFormat(&ground, "M%g %gL%g %g", from.x, from.y, to.x, to.y);
  }
  return Animate(extent, ground + "\"/>\n", tracks);
}

}  // namespace pathfinder::formats
