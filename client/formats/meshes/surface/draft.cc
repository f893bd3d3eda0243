#include "client/formats/meshes/surface/draft.h"

#include <cmath>
#include <limits>
#include <utility>

#include "absl/strings/str_format.h"

namespace pathfinder::meshes {

void ForEachEdge(const Faces& faces, absl::FunctionRef<void(std::span<const Side>)> visit) {
  std::vector<Side> sides;
  sides.reserve(faces.corners().size());
  for (uint32_t index = 0; index < faces.size(); ++index) {
    const Face face = faces[index];
    for (uint32_t i = 0; i < face.size(); ++i) {
      sides.push_back({face[i].vertex, face[(i + 1) % face.size()].vertex,
                       faces.first_corner(index) + i, index});
    }
  }
  const auto edge_of = [](const Side& side) {
    return uint64_t{std::min(side.from, side.to)} << 32 | std::max(side.from, side.to);
  };
  std::sort(sides.begin(), sides.end(), [&](const Side& a, const Side& b) {
    return edge_of(a) != edge_of(b) ? edge_of(a) < edge_of(b) : a.corner < b.corner;
  });
  for (auto first = sides.begin(); first != sides.end();) {
    const auto end = std::find_if(
        first, sides.end(), [&](const Side& side) { return edge_of(side) != edge_of(*first); });
    visit({first, end});
    first = end;
  }
}

Faces Inserted(const Faces& faces, std::span<const Insertion> insertions) {
  Faces result;
  std::vector<Corner> corners;
  auto next = insertions.begin();
  for (size_t face = 0; face < faces.size(); ++face) {
    corners.clear();
    uint32_t number = faces.first_corner(face);
    for (const Corner& corner : faces[face]) {
      corners.push_back(corner);
      for (; next != insertions.end() && next->corner == number; ++next)
        corners.push_back({next->vertex, corner.wall});
      ++number;
    }
    result.Add(corners, faces.terrain(face));
  }
  return result;
}

std::string VertexText(const Vertex& vertex) {
  return absl::StrFormat("%.7g,%.7g,%.7g", vertex.x, vertex.y, vertex.z);
}

absl::Status CheckVertex(const Vertex& vertex) {
  for (const double coordinate : {vertex.x, vertex.y, vertex.z}) {
    if (!(std::abs(coordinate) <= kMaxCoordinate))
      return Invalid("the point ", VertexText(vertex), " is not within ", kMaxCoordinate, " of 0");
  }
  return absl::OkStatus();
}

absl::Status Draft::AddVertex(const Vertex& vertex) {
  if (vertices.size() == kMaxVertices) return Invalid("over ", kMaxVertices, " vertices");
  RETURN_IF_ERROR(CheckVertex(vertex));
  vertices.push_back(vertex);
  return absl::OkStatus();
}

absl::Status Draft::AddFace(Face face, uint8_t terrain) {
  if (face.size() < 3 || face.size() > kMaxCornersOfFace) {
    return Invalid("a face has ", Count(face.size(), "corner"), ", not 3 to ", kMaxCornersOfFace);
  }
  if (faces.size() == kMaxFaces) return Invalid("over ", kMaxFaces, " faces");
  if (faces.corners().size() > kMaxCorners) return Invalid("over ", kMaxCorners, " corners");
  for (const Corner& corner : face) {
    if (corner.vertex >= vertices.size()) return Invalid("a face names a vertex that is missing");
  }
  faces.Add(face, terrain);
  return absl::OkStatus();
}

absl::Status Draft::AddLink(const Link& link) {
  if (links.size() == formats::kMaxLinks) return Invalid("over ", formats::kMaxLinks, " links");
  RETURN_IF_ERROR(CheckVertex(link.start));
  RETURN_IF_ERROR(CheckVertex(link.end));
  links.push_back(link);
  return absl::OkStatus();
}

void Draft::DropUnusedVertices() {
  std::vector<bool> used(vertices.size());
  for (const Corner& corner : faces.corners()) used[corner.vertex] = true;
  std::vector<uint32_t> renumbered(vertices.size());
  uint32_t kept = 0;
  for (size_t vertex = 0; vertex < vertices.size(); ++vertex) {
    renumbered[vertex] = kept;
    if (used[vertex]) vertices[kept++] = vertices[vertex];
  }
  vertices.resize(kept);
  for (Corner& corner : faces.corners()) corner.vertex = renumbered[corner.vertex];
}

void Draft::TurnZUpToY() {
  const auto turn = [](Vertex& vertex) { vertex = {vertex.x, vertex.z, -vertex.y}; };
  std::ranges::for_each(vertices, turn);
  for (Link& link : links) {
    turn(link.start);
    turn(link.end);
  }
}

double Draft::Rounding() const {
  double largest = 0;
  for (const Vertex& vertex : vertices)
    largest = std::max({largest, std::abs(vertex.x), std::abs(vertex.y), std::abs(vertex.z)});
  return 2 * largest * std::numeric_limits<float>::epsilon();
}

}  // namespace pathfinder::meshes
