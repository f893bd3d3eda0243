#include "client/cli/maps/mesh_scene.h"

#include <utility>

#include "client/cli/maps/convert.h"

namespace pathfinder::cli {
namespace {

picture::MeshPoint VertexFromAbove(const meshes::Vertex& vertex, v1::Up up) {
  return up == v1::UP_Z ? picture::MeshPoint{{vertex.x, vertex.y}, vertex.z}
                        : picture::MeshPoint{{vertex.x, vertex.z}, vertex.y};
}

}  // namespace

picture::MeshPoint SeenFromAbove(const v1::Point& point, v1::Up up) {
  return VertexFromAbove({point.x(), point.y(), point.z()}, up);
}

picture::MeshScene SceneOf(const v1::Mesh& mesh, const v1::Movement& movement) {
  meshes::Mesh plain = FromMessage(mesh);
  const v1::Up up = mesh.up();
  picture::MeshScene scene;
  for (const meshes::Vertex& vertex : plain.vertices)
    scene.vertices.push_back(VertexFromAbove(vertex, up));
  scene.corners = std::move(plain.corners);
  scene.corner_counts = std::move(plain.corner_counts);
  scene.terrain = std::move(plain.terrain);
  Override(mesh.movement(), scene.movement);
  Override(movement, scene.movement);
  for (const meshes::Link& link : plain.links) {
    scene.links.push_back({VertexFromAbove(link.start, up), VertexFromAbove(link.end, up),
                           link.terrain, link.two_way});
  }
  for (const v1::Obstacle& obstacle : mesh.obstacles()) {
    scene.obstacles.push_back({{}, obstacle.bottom(), obstacle.top()});
    for (const v1::Point& point : obstacle.outline())
      scene.obstacles.back().outline.push_back(SeenFromAbove(point, up).plan);
  }
  // As right-handed coordinates are seen from above.
  scene.second_axis = up == v1::UP_Z ? 'y' : 'z';
  scene.second_axis_up = up == v1::UP_Z;
  return scene;
}

}  // namespace pathfinder::cli
