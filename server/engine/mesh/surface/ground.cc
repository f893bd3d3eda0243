#include "server/engine/mesh/surface/ground.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/engine/core/search/disjoint_sets.h"
#include "server/engine/mesh/surface/convex_parts.h"
#include "server/engine/mesh/surface/outlines.h"

namespace pathfinder::mesh {
namespace {

constexpr size_t kMaxFolds = 20'000;

}  // namespace

struct Ground::NamedSide {
  uint64_t vertices;  // The lower, then the higher.
  uint32_t polygon;
  SideId id;
};

absl::StatusOr<std::shared_ptr<const Ground>> Ground::Create(Polygons polygons,
                                                             const std::string& terrain,
                                                             std::shared_ptr<MemoryMeter> meter) {
  auto ground = std::make_shared<Ground>(std::move(polygons), meter);
  ASSIGN_OR_RETURN(std::vector<NamedSide> sides, ground->LayOutFaces(terrain));
  RETURN_IF_ERROR(ground->JoinSides(std::move(sides)));
  if (ground->by_rank_.empty()) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "no polygon has an area in plan view, with %s up; is mesh.up the vertical axis?",
        ground->polygons_.data().z_is_up ? "z" : "y"));
  }
  ground->Survey();
  ground->charge_ = MemoryCharge(
      std::move(meter), sizeof(Ground) + ground->polygons_.bytes() + ground->tree_.bytes() +
                            ground->pockets_.bytes() + ground->across_folds_.bytes() +
                            BytesOf(ground->by_rank_, ground->by_polygon_, ground->first_face_,
                                    ground->folds_, ground->islands_));
  return ground;
}

// Faces that are near in space are near in memory, so a search or an edit touches few pages.
absl::StatusOr<std::vector<Ground::NamedSide>> Ground::LayOutFaces(const std::string& terrain) {
  std::vector<BoxTree::Item> items;
  std::vector<uint32_t> polygon_of;
  std::vector<uint32_t> first_corner = {0};
  std::vector<uint32_t> corners;
  std::vector<Vec2> points(polygons_.vertex_count());
  first_face_.assign(polygons_.count() + 1, 0);
  const bool is_whole = ForEachOutline(polygons_, [&](const Outline& outline) {
    Bounds whole;
    for (const uint32_t vertex : polygons_.CornersOf(outline.polygon))
      whole.Add(polygons_.Vertex(vertex));
    ForEachConvexPart(outline.points, [&](std::span<const uint32_t> part) {
      Bounds bounds;
      for (const uint32_t corner : part) {
        corners.push_back(outline.vertices[corner]);
        points[corners.back()] = outline.points[corner];
        bounds.Add(Position{outline.points[corner]});
      }
      bounds.low[2] = whole.low[2];
      bounds.high[2] = whole.high[2];
      items.push_back({bounds, static_cast<uint32_t>(items.size())});
      polygon_of.push_back(outline.polygon);
      first_corner.push_back(corners.size());
      ++first_face_[outline.polygon + 1];
    });
  });
  if (!is_whole) {
    return absl::InvalidArgumentError(
        "too many polygons with no area in plan view overlap along one line; is mesh.up wrong?");
  }
  std::partial_sum(first_face_.begin(), first_face_.end(), first_face_.begin());
  tree_ = BoxTree(items);

  std::vector<NamedSide> sides;
  sides.reserve(corners.size());
  by_rank_.reserve(items.size());
  by_polygon_.resize(items.size());
  std::vector<Vec2> ring;
  for (const BoxTree::Item& item : items) {
    const std::span vertices(corners.data() + first_corner[item.id],
                             corners.data() + first_corner[item.id + 1]);
    ring.clear();
    for (const uint32_t vertex : vertices) ring.push_back(points[vertex]);
    const uint32_t polygon = polygon_of[item.id];
    const FaceId face = faces_.Add(ring, polygon, static_cast<uint8_t>(terrain[polygon]));
    by_rank_.push_back(face);
    by_polygon_[item.id] = face;
    for (uint32_t i = 0; i < vertices.size(); ++i) {
      const auto [low, high] = std::minmax(vertices[i], vertices[(i + 1) % vertices.size()]);
      sides.push_back({uint64_t{low} << 32 | high, polygon, face + i});
    }
  }
  return sides;
}

absl::Status Ground::JoinSides(std::vector<NamedSide> sides) {
  std::ranges::sort(sides, [](const NamedSide& a, const NamedSide& b) {
    return std::tie(a.vertices, a.polygon, a.id) < std::tie(b.vertices, b.polygon, b.id);
  });
  std::vector<SparseLists::Entry> across;
  for (size_t i = 0; i < sides.size(); ++i) {
    for (size_t j = i + 1; j < sides.size() && sides[j].vertices == sides[i].vertices; ++j) {
      Side& one = faces_.Mutable(sides[i].id);
      Side& other = faces_.Mutable(sides[j].id);
      if (one.twin == kNone && other.twin == kNone && one.at != other.at) {
        one.twin = sides[j].id;
        other.twin = sides[i].id;
      } else if (folds_.size() < kMaxFolds) {
        folds_.push_back({{sides[i].id, sides[j].id}, {one.polygon, other.polygon}});
        if (one.at == other.at) continue;
        one.is_fold = other.is_fold = 1;
        across.insert(across.end(), {{sides[i].id, sides[j].id}, {sides[j].id, sides[i].id}});
      } else {
        return absl::InvalidArgumentError(absl::StrFormat(
            "more than %d pairs of polygons overlap at an edge that they share, such as %d and %d; "
            "allowed: up to that many. Is each polygon listed twice, or is mesh.up wrong?",
            kMaxFolds, folds_[0].polygons[0], folds_[0].polygons[1]));
      }
    }
  }
  across_folds_ = SparseLists(across);
  return absl::OkStatus();
}

void Ground::Survey() {
  DisjointSets islands(polygons_.count());
  for (const Fold& fold : folds_) islands.Join(fold.polygons[0], fold.polygons[1]);
  for (const FaceId face : by_rank_) {
    for (SideId id = face; id < face + faces_[face].count; ++id) {
      const Side& side = faces_[id];
      if (side.twin != kNone) {
        islands.Join(side.polygon, faces_[side.twin].polygon);
        corner_estimate_ += side.terrain < faces_[side.twin].terrain ? 1 : 0;
        continue;
      }
      const Faces::Fan fan = faces_.FanFrom(id, [](SideId twin) { return twin != kNone; });
      corner_estimate_ += fan.passes_half_turn ? 1 : 0;
      for (SideId spoke = id; fan.reaches_whole_turn && spoke != kNone;
           spoke = faces_[faces_.Previous(spoke)].twin) {
        faces_.Mutable(spoke).at_pole = 1;
      }
    }
  }
  Labels labels = std::move(islands).Label();
  islands_ = std::move(labels.of_item);
  island_count_ = labels.count;
  pockets_ =
      Pockets(polygons_.count(), [this](uint32_t polygon) { return FacesOf(polygon); }, faces_);
}

}  // namespace pathfinder::mesh
