// Faces as a file gives them, before they are made into a mesh. y is up.

#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_DRAFT_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_DRAFT_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "client/formats/meshes/surface/mesh.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::meshes {

using formats::At;
using formats::Count;
using formats::Invalid;
using formats::Quote;

inline constexpr size_t kMaxFaces = 8'000'000;
inline constexpr size_t kMaxCorners = 32'000'000;
inline constexpr size_t kMaxVertices = 24'000'000;
inline constexpr size_t kMaxCornersOfFace = 1000;
inline constexpr double kMaxCoordinate = 1e9;

struct Corner {
  uint32_t vertex = 0;
  bool wall = false;  // The file says that the edge to the next corner leads nowhere.
};

using Face = std::span<const Corner>;

class Faces {
 public:
  size_t size() const { return terrain_.size(); }
  Face operator[](size_t face) const {
    return Face(corners_).subspan(starts_[face], starts_[face + 1] - starts_[face]);
  }
  uint8_t terrain(size_t face) const { return terrain_[face]; }
  std::span<uint8_t> terrains() { return terrain_; }

  // Corners are numbered through all faces.
  uint32_t first_corner(size_t face) const { return starts_[face]; }
  std::span<Corner> corners() { return corners_; }
  std::span<const Corner> corners() const { return corners_; }

  void Add(Face face, uint8_t terrain) {
    corners_.insert(corners_.end(), face.begin(), face.end());
    starts_.push_back(corners_.size());
    terrain_.push_back(terrain);
  }

 private:
  std::vector<Corner> corners_;
  std::vector<uint32_t> starts_ = {0};
  std::vector<uint8_t> terrain_;
};

// One face's side of an edge.
struct Side {
  uint32_t from = 0;
  uint32_t to = 0;
  uint32_t corner = 0;
  uint32_t face = 0;
};

// Visits each pair of vertices that some face has as an edge, with all its sides in face order.
void ForEachEdge(const Faces& faces, absl::FunctionRef<void(std::span<const Side>)> visit);

// A vertex to put into the edge that leaves a corner.
struct Insertion {
  uint32_t corner = 0;
  double along = 0;
  uint32_t vertex = 0;

  friend auto operator<=>(const Insertion&, const Insertion&) = default;
};

// `insertions` must be sorted.
Faces Inserted(const Faces& faces, std::span<const Insertion> insertions);

absl::Status CheckVertex(const Vertex& vertex);

// "1.5,0,-3".
std::string VertexText(const Vertex& vertex);

struct Draft {
  // These refuse what is out of range or past a limit.
  absl::Status AddVertex(const Vertex& vertex);
  absl::Status AddFace(Face face, uint8_t terrain = 0);
  absl::Status AddLink(const Link& link);

  void DropUnusedVertices();

  // For a file whose z is up.
  void TurnZUpToY();

  // How far rounding to 32 bits can have moved two vertices apart.
  double Rounding() const;

  std::vector<Vertex> vertices;
  Faces faces;
  std::vector<Link> links;
  std::vector<formats::TerrainRule> rules;
  double snap_height = 0;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
};

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_DRAFT_H_
