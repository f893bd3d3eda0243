#include "client/formats/meshes/surface/finish.h"

#include <numeric>
#include <set>
#include <utility>

#include "client/formats/meshes/surface/convex.h"
#include "client/formats/meshes/surface/plan.h"
#include "client/formats/meshes/surface/weld.h"

namespace pathfinder::meshes {
namespace {

// Things of one kind that went wrong, and where to look for the first.
class Faults {
 public:
  void Add(const Vertex& place) {
    if (count_++ == 0) first_ = place;
  }

  void Report(absl::string_view verb, absl::string_view noun, absl::string_view what,
              std::vector<std::string>& warnings) const {
    if (count_ == 0) return;
    warnings.push_back(absl::StrCat(verb, " ", Count(count_, noun), " ", what,
                                    count_ > 1 ? ", the first at " : ", at ", VertexText(first_)));
  }

 private:
  size_t count_ = 0;
  Vertex first_;
};

class Finisher {
 public:
  Finisher(Draft draft, bool z_up) : draft_(std::move(draft)), z_up_(z_up) {}

  absl::StatusOr<MeshFile> Run(Joining joining) && {
    draft_.DropUnusedVertices();
    // Below this, a coordinate divided by the tolerance would overflow.
    joining.seams.tolerance = std::max(joining.seams.tolerance, 1e-9);
    if (joining.weld) Weld(draft_, joining.seams.tolerance);
    // So thin that stitching still bridges the gap that several leave side by side.
    Tidy(joining.weld ? joining.seams.tolerance / 4 : 0);
    if (joining.weld) DropRepeats();
    ASSIGN_OR_RETURN(const Stitching stitching, Stitch(draft_, joining.seams));
    const size_t seams = stitching.seams;
    if (seams > 0) Tidy(0);
    Split();
    if (Separate()) Split();
    if (draft_.faces.size() == 0) return Invalid("holds no face that can be walked on");
    AddRisers(stitching);
    draft_.DropUnusedVertices();

    if (seams > 0) draft_.notes.push_back(absl::StrCat("stitched ", Count(seams, "seam")));
    if (split_ > 0)
      draft_.notes.push_back(absl::StrCat("split ", Count(split_, "face"), " into convex parts"));
    if (!joining.slivers_are_normal)
      flat_.Report("dropped", "face", "with no area from above", draft_.warnings);
    repeated_.Report("dropped", "face", "that the file repeats", draft_.warnings);
    tangled_.Report("dropped", "face", "whose outline crosses itself", draft_.warnings);
    crowded_.Report("closed", "edge", "where overlapping faces meet", draft_.warnings);
    NumberAndPriceLinks();
    return Result();
  }

 private:
  // In the file's own coordinates.
  Vertex Restored(const Vertex& vertex) const {
    return z_up_ ? Vertex{vertex.x, 0 - vertex.z, vertex.y} : vertex;
  }
  Vertex PlaceOf(const Corner& corner) const { return Restored(draft_.vertices[corner.vertex]); }

  // Leaves faces that turn left, have no edge of no length, and are wider than `least_width`.
  void Tidy(double least_width) {
    Faces tidy;
    std::vector<Corner> corners;
    for (size_t index = 0; index < draft_.faces.size(); ++index) {
      const Face face = draft_.faces[index];
      corners.clear();
      double perimeter = 0;
      for (size_t i = 0; i < face.size(); ++i) {
        const Vertex& from = draft_.vertices[face[i].vertex];
        const Vertex& to = draft_.vertices[face[(i + 1) % face.size()].vertex];
        if (!SameInPlan(from, to)) corners.push_back(face[i]);
        perimeter += PlanLength(to - from);
      }
      const double area = -AreaVector(draft_.vertices, corners).y;
      if (4 * std::abs(area) <= least_width * perimeter) {
        flat_.Add(PlaceOf(face[0]));
        continue;
      }
      if (area < 0) Reverse(corners);
      tidy.Add(corners, draft_.faces.terrain(index));
    }
    draft_.faces = std::move(tidy);
  }

  // From the same first corner, so that a face that is not flat keeps its shape.
  static void Reverse(std::vector<Corner>& corners) {
    std::reverse(corners.begin() + 1, corners.end());
    const bool first_wall = corners[0].wall;
    for (size_t i = 0; i < corners.size(); ++i)
      corners[i].wall = i + 1 < corners.size() ? corners[i + 1].wall : first_wall;
  }

  // As the back of a two-sided surface is.
  void DropRepeats() {
    const Faces& faces = draft_.faces;
    std::vector<uint32_t> sorted;
    sorted.reserve(faces.corners().size());
    for (size_t face = 0; face < faces.size(); ++face) {
      for (const Corner& corner : faces[face]) sorted.push_back(corner.vertex);
      std::sort(sorted.begin() + faces.first_corner(face), sorted.end());
    }
    const auto precedes = [&](uint32_t a, uint32_t b) {
      const auto at = [&](uint32_t face) { return sorted.begin() + faces.first_corner(face); };
      return std::lexicographical_compare(at(a), at(a + 1), at(b), at(b + 1));
    };
    std::vector<uint32_t> order(faces.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(
        order, [&](uint32_t a, uint32_t b) { return a < b ? !precedes(b, a) : precedes(a, b); });
    std::vector<bool> is_repeat(faces.size());
    for (size_t i = 1; i < order.size(); ++i)
      is_repeat[order[i]] = !precedes(order[i - 1], order[i]);
    Faces kept;
    for (size_t face = 0; face < faces.size(); ++face) {
      is_repeat[face] ? repeated_.Add(PlaceOf(faces[face][0]))
                      : kept.Add(faces[face], faces.terrain(face));
    }
    draft_.faces = std::move(kept);
  }

  void Split() {
    Faces convex;
    for (size_t index = 0; index < draft_.faces.size(); ++index) {
      const Face face = draft_.faces[index];
      if (face.size() <= kMaxCornersOfFace && IsConvex(draft_.vertices, face)) {
        convex.Add(face, draft_.faces.terrain(index));
        continue;
      }
      const std::vector<std::vector<Corner>> parts = ConvexParts(draft_.vertices, face);
      if (parts.empty()) tangled_.Add(PlaceOf(face[0]));
      split_ += parts.empty() ? 0 : 1;
      for (const std::vector<Corner>& part : parts) convex.Add(part, draft_.faces.terrain(index));
    }
    draft_.faces = std::move(convex);
  }

  // Leaves an edge to one face on each side, and a wall to one face. Any other gets a vertex of
  // its own in the middle, and so no longer shares the edge. False if none did.
  bool Separate() {
    std::vector<Insertion> middles;
    ForEachEdge(draft_.faces, [&](std::span<const Side> sides) {
      const auto is_wall = [&](const Side& side) {
        return draft_.faces.corners()[side.corner].wall;
      };
      bool is_free = !is_wall(sides[0]);
      for (const Side& side : sides.subspan(1)) {
        if (is_free && side.from == sides[0].to && !is_wall(side)) {
          is_free = false;
          continue;
        }
        const Vertex& from = draft_.vertices[side.from];
        const Vertex& to = draft_.vertices[side.to];
        const Vertex middle = {(from.x + to.x) / 2, (from.y + to.y) / 2, (from.z + to.z) / 2};
        if (!is_wall(side) && !is_wall(sides[0])) crowded_.Add(Restored(middle));
        middles.push_back({side.corner, 0, static_cast<uint32_t>(draft_.vertices.size())});
        draft_.vertices.push_back(middle);
      }
    });
    if (middles.empty()) return false;
    std::ranges::sort(middles);
    draft_.faces = Inserted(draft_.faces, middles);
    return true;
  }

  void NumberAndPriceLinks() {
    std::set<uint32_t> ids;
    for (const Link& link : draft_.links) ids.insert(link.id);
    for (uint32_t i = 0; i < draft_.links.size(); ++i) {
      Link& link = draft_.links[i];
      if (ids.size() < draft_.links.size()) link.id = i;
      const double length = Length(link.end - link.start);
      link.cost = length < 0.001 ? 0 : length;  // The API has no cost between them.
    }
  }

  void AddRisers(const Stitching& stitching) {
    const Faces& risers = stitching.risers;
    for (size_t i = 0; i < risers.size(); ++i) draft_.faces.Add(risers[i], risers.terrain(i));
    if (risers.size() > 0) {
      draft_.notes.push_back(absl::StrCat("the last ", Count(risers.size(), "polygon"),
                                          " stand upright, to join floors of different heights"));
    }
    Faults open;
    for (const Vertex& place : stitching.left_open) open.Add(Restored(place));
    open.Report("could not join", "seam", "where three floors meet", draft_.warnings);
  }

  MeshFile Result() {
    MeshFile file = {{}, "", std::move(draft_.notes), std::move(draft_.warnings)};
    Mesh& mesh = file.mesh;
    mesh.vertices = std::move(draft_.vertices);
    for (Vertex& vertex : mesh.vertices) vertex = Restored(vertex);
    for (const Corner& corner : draft_.faces.corners()) mesh.corners.push_back(corner.vertex);
    for (size_t face = 0; face < draft_.faces.size(); ++face) {
      mesh.corner_counts.push_back(draft_.faces[face].size());
      mesh.terrain.push_back(static_cast<char>(draft_.faces.terrain(face)));
    }
    mesh.links = std::move(draft_.links);
    for (Link& link : mesh.links) {
      link.start = Restored(link.start);
      link.end = Restored(link.end);
    }
    mesh.rules = std::move(draft_.rules);
    mesh.z_up = z_up_;
    mesh.snap_height = draft_.snap_height;
    return file;
  }

  Draft draft_;
  bool z_up_;
  size_t split_ = 0;
  Faults flat_;
  Faults repeated_;
  Faults tangled_;
  Faults crowded_;
};

}  // namespace

absl::StatusOr<MeshFile> Finish(Draft draft, const Joining& joining, bool z_up) {
  return Finisher(std::move(draft), z_up).Run(joining);
}

}  // namespace pathfinder::meshes
