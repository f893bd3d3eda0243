#include "client/formats/meshes/summary.h"

#include <functional>
#include <map>

#include "absl/strings/str_format.h"
#include "client/formats/meshes/surface/disjoint_sets.h"
#include "client/formats/meshes/surface/plan.h"

namespace pathfinder::meshes {

std::vector<size_t> IslandSizes(const Mesh& mesh) {
  Faces faces;
  std::vector<Corner> corners;
  auto next = mesh.corners.begin();
  for (const uint32_t count : mesh.corner_counts) {
    corners.clear();
    while (corners.size() < count && next != mesh.corners.end()) corners.push_back({*next++});
    faces.Add(corners, 0);
  }
  DisjointSets islands(faces.size());
  ForEachEdge(faces, [&](std::span<const Side> sides) {
    for (const Side& side : sides) islands.Join(sides[0].face, side.face);
  });
  std::vector<size_t> sizes(faces.size());
  for (uint32_t face = 0; face < faces.size(); ++face) ++sizes[islands.Find(face)];
  std::erase(sizes, 0);
  std::ranges::sort(sizes, std::greater());
  return sizes;
}

std::string Summarize(const MeshFile& file) {
  const Mesh& mesh = file.mesh;
  const std::vector<size_t> islands = IslandSizes(mesh);
  std::string text =
      absl::StrCat(file.format, ": ", Count(mesh.corner_counts.size(), "polygon"), ", ",
                   Count(islands.size(), "island"), ", ", Count(mesh.links.size(), "link"), "\n");
  const Box box = BoxOf(mesh.vertices);
  absl::StrAppendFormat(&text, "  x %.7g to %.7g, y %.7g to %.7g, z %.7g to %.7g; %s is up\n",
                        box.least.x, box.most.x, box.least.y, box.most.y, box.least.z, box.most.z,
                        mesh.z_up ? "z" : "y");
  if (islands.size() > 1)
    absl::StrAppend(&text, "  the largest island has ", Count(islands[0], "polygon"), "\n");
  std::map<int, size_t> terrains;
  for (const char terrain : mesh.terrain) ++terrains[static_cast<uint8_t>(terrain)];
  formats::Movement movement;
  movement.terrain = mesh.rules;
  const formats::TerrainCosts costs = formats::CostsOf(movement);
  for (const auto& [terrain, count] : terrains) {
    if (terrains.size() == 1 && terrain == formats::kOpen && costs[terrain] == 1) break;
    absl::StrAppend(&text, "  terrain ", terrain, ": ", Count(count, "polygon"), ", ",
                    costs[terrain] ? absl::StrCat("cost ", *costs[terrain]) : "blocked", "\n");
  }
  for (const std::string& note : file.notes) absl::StrAppend(&text, "  ", note, "\n");
  return text;
}

}  // namespace pathfinder::meshes
