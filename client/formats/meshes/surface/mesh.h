// A navigation mesh as plain values, as the API's Mesh message has it.

#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_MESH_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_MESH_H_

#include <cstdint>
#include <string>
#include <vector>

#include "client/formats/grid_map.h"

namespace pathfinder::meshes {

struct Vertex {
  double x = 0;
  double y = 0;
  double z = 0;

  friend bool operator==(const Vertex&, const Vertex&) = default;
};

struct Link {
  uint32_t id = 0;
  Vertex start = {};
  Vertex end = {};
  double cost = 0;
  uint8_t terrain = 0;
  bool two_way = false;

  friend bool operator==(const Link&, const Link&) = default;
};

// Polygons are exactly convex in plan view, or exactly upright. Two are neighbours where they share
// an edge's two indexes; vertices that only share a position join nothing.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<uint32_t> corners;        // Indexes of vertices, polygon after polygon.
  std::vector<uint32_t> corner_counts;  // One a polygon.
  std::string terrain;                  // One byte a polygon.
  std::vector<Link> links;
  std::vector<formats::TerrainRule> rules;
  bool z_up = false;
  double snap_height = 0;  // 0 means 2.

  friend bool operator==(const Mesh&, const Mesh&) = default;
};

// A mesh, and what its maker should be told of how it was read.
struct MeshFile {
  Mesh mesh;
  std::string format;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
};

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_MESH_H_
