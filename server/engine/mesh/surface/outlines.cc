#include "server/engine/mesh/surface/outlines.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "server/engine/core/search/disjoint_sets.h"

namespace pathfinder::mesh {
namespace {

using VertexPair = std::pair<uint32_t, uint32_t>;

// Slivers that are joined edge to edge, and so lie along one line.
struct SliverRun {
  double KeyOf(Vec2 at) const { return along_x ? at.x : at.y; }

  std::vector<uint32_t> vertices;  // In order of their keys.
  bool along_x = false;
  double slack = 0;
};

class Outliner {
 public:
  explicit Outliner(const Polygons& polygons)
      : polygons_(polygons), clockwise_(polygons.count()), dissolved_(polygons.count()) {
    DisjointSets welds(polygons.vertex_count());
    std::vector<uint32_t> slivers;
    for (uint32_t polygon = 0; polygon < polygons.count(); ++polygon) {
      const RingShape shape = ShapeOf(polygon);
      clockwise_[polygon] = shape.is_clockwise;
      dissolved_[polygon] = shape.width <= 16 * polygons.tolerance();
      if (shape.is_thin || dissolved_[polygon]) slivers.push_back(polygon);
      ForEachEdge(polygon, [&](uint32_t from, uint32_t to) {
        if (At(from) == At(to)) welds.Join(from, to);
      });
    }
    if (!slivers.empty()) DissolveFolded(slivers);
    std::erase_if(slivers, [&](uint32_t polygon) { return !dissolved_[polygon]; });
    ListRuns(slivers, welds);
    welded_ = std::move(welds).Label().of_item;
  }

  bool Visit(absl::FunctionRef<void(const Outline&)> visit) {
    allowance_ = 16 * std::ssize(polygons_.data().corners);
    std::vector<uint32_t> vertices;
    const auto add = [&](uint32_t vertex) {
      if (!points_.empty() && points_.back() == At(vertex)) return;
      points_.push_back(At(vertex));
      vertices.push_back(welded_[vertex]);
    };
    for (uint32_t polygon = 0; polygon < polygons_.count(); ++polygon) {
      if (dissolved_[polygon]) continue;
      points_.clear();
      vertices.clear();
      ForEachEdge(polygon, [&](uint32_t from, uint32_t to) {
        add(from);
        for (const uint32_t vertex : VerticesBetween(from, to)) add(vertex);
      });
      const size_t count = points_.size() - (points_.front() == points_.back() ? 1 : 0);
      visit({polygon, {points_.data(), count}, {vertices.data(), count}});
      if (allowance_ < 0) return false;
    }
    return true;
  }

 private:
  Vec2 At(uint32_t vertex) const { return polygons_.Vertex(vertex).at; }

  RingShape ShapeOf(uint32_t polygon) {
    points_.clear();
    for (const uint32_t vertex : polygons_.CornersOf(polygon)) points_.push_back(At(vertex));
    return RingShape(points_);
  }

  // Anticlockwise.
  void ForEachEdge(uint32_t polygon, absl::FunctionRef<void(uint32_t, uint32_t)> visit) const {
    const std::span<const uint32_t> corners = polygons_.CornersOf(polygon);
    const size_t count = corners.size();
    const size_t step = clockwise_[polygon] ? count - 1 : 1;
    for (size_t i = 0; i < count; ++i)
      visit(corners[i * step % count], corners[(i + 1) * step % count]);
  }

  // Neighbours run along their edge in opposite directions, unless one lies over the other.
  void DissolveFolded(std::span<const uint32_t> slivers) {
    absl::flat_hash_map<VertexPair, int> uses;
    for (const uint32_t polygon : slivers)
      ForEachEdge(polygon, [&](uint32_t from, uint32_t to) { uses[{from, to}] = 0; });
    for (uint32_t polygon = 0; polygon < polygons_.count(); ++polygon) {
      if (dissolved_[polygon]) continue;
      ForEachEdge(polygon, [&](uint32_t from, uint32_t to) {
        if (const auto found = uses.find({from, to}); found != uses.end()) ++found->second;
      });
    }
    for (const uint32_t polygon : slivers) {
      ForEachEdge(polygon, [&](uint32_t from, uint32_t to) {
        if (uses[{from, to}] > 1 && At(from) != At(to)) dissolved_[polygon] = true;
      });
    }
  }

  void ListRuns(std::span<const uint32_t> slivers, DisjointSets& welds) {
    DisjointSets joined(slivers.size());
    for (uint32_t i = 0; i < slivers.size(); ++i) {
      ForEachEdge(slivers[i], [&](uint32_t from, uint32_t to) {
        if (At(from) != At(to))
          joined.Join(i, run_of_.try_emplace(std::minmax(from, to), i).first->second);
      });
    }
    const Labels labels = std::move(joined).Label();
    for (auto& [edge, run] : run_of_) run = labels.of_item[run];
    runs_.resize(labels.count);
    for (uint32_t i = 0; i < slivers.size(); ++i) {
      SliverRun& run = runs_[labels.of_item[i]];
      run.slack = std::max({run.slack, ShapeOf(slivers[i]).slack, 16 * polygons_.tolerance()});
      for (const uint32_t vertex : polygons_.CornersOf(slivers[i])) run.vertices.push_back(vertex);
    }
    for (SliverRun& run : runs_) {
      const auto span_of = [&](double Vec2::* axis) {
        const auto [low, high] =
            std::ranges::minmax(run.vertices, {}, [&](uint32_t v) { return At(v).*axis; });
        return At(high).*axis - At(low).*axis;
      };
      run.along_x = span_of(&Vec2::x) > span_of(&Vec2::y);
      std::ranges::sort(run.vertices, [&](uint32_t a, uint32_t b) {
        return std::pair(run.KeyOf(At(a)), At(a)) < std::pair(run.KeyOf(At(b)), At(b));
      });
      for (size_t i = 1; i < run.vertices.size(); ++i) {
        if (At(run.vertices[i - 1]) == At(run.vertices[i]))
          welds.Join(run.vertices[i - 1], run.vertices[i]);
      }
    }
  }

  // Those of a dissolved neighbour that lie along this edge.
  std::vector<uint32_t> VerticesBetween(uint32_t from, uint32_t to) {
    if (run_of_.empty()) return {};
    const auto found = run_of_.find(VertexPair(std::minmax(from, to)));
    if (found == run_of_.end()) return {};
    const SliverRun& run = runs_[found->second];
    const auto key = [&](uint32_t vertex) { return run.KeyOf(At(vertex)); };
    std::vector<uint32_t> between;
    for (auto next = std::ranges::upper_bound(run.vertices, std::min(key(from), key(to)), {}, key);
         next != run.vertices.end() && --allowance_ >= 0 &&
         key(*next) < std::max(key(from), key(to));
         ++next) {
      if (DistanceToSegment(At(from), At(to), At(*next)) <= 4 * run.slack) between.push_back(*next);
    }
    if (key(from) > key(to)) std::ranges::reverse(between);
    return between;
  }

  const Polygons& polygons_;
  std::vector<bool> clockwise_;
  std::vector<bool> dissolved_;
  std::vector<uint32_t> welded_;
  std::vector<SliverRun> runs_;
  absl::flat_hash_map<VertexPair, uint32_t> run_of_;
  std::vector<Vec2> points_;
  ptrdiff_t allowance_ = 0;
};

}  // namespace

bool ForEachOutline(const Polygons& polygons, absl::FunctionRef<void(const Outline&)> visit) {
  return Outliner(polygons).Visit(visit);
}

}  // namespace pathfinder::mesh
