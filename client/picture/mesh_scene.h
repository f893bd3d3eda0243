// A navigation mesh from above, and what to draw on it.

#ifndef PATHFINDER_CLIENT_PICTURE_MESH_SCENE_H_
#define PATHFINDER_CLIENT_PICTURE_MESH_SCENE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "client/formats/grid_map.h"
#include "client/picture/geometry.h"

namespace pathfinder::picture {

struct MeshPoint {
  Spot plan;  // x, and whichever of y and z is not up.
  double height = 0;
};

struct MeshLink {
  MeshPoint start;
  MeshPoint end;
  uint8_t terrain = 0;
  bool two_way = false;
};

struct MeshObstacle {
  std::vector<Spot> outline;
  double bottom = 0;
  double top = 0;
};

// The mesh must be one that a server has accepted. Any of the answers may be left empty.
struct MeshScene {
  std::vector<MeshPoint> vertices;
  std::vector<uint32_t> corners;
  std::vector<uint32_t> corner_counts;  // One a polygon.
  std::string terrain;                  // One byte a polygon.
  formats::Movement movement;
  std::vector<MeshLink> links;
  std::vector<MeshObstacle> obstacles;
  char second_axis = 'z';
  bool second_axis_up = false;

  std::vector<MeshPoint> path;
  std::vector<size_t> link_steps;  // Where in `path` a link starts, in order.
  std::vector<MeshPoint> starts;
  std::vector<MeshPoint> goals;
  std::vector<MeshPoint> places;  // Picked at random.
  std::vector<MeshPoint> marks;   // Where a walk is blocked.
};

// The floor that is seen at each pixel: the highest, but not one above the whole answer if there
// is another. A large mesh is cropped to the answer.
class MeshView {
 public:
  static constexpr uint32_t kNoFloor = UINT32_MAX;

  struct Pixel {
    uint32_t polygon = kNoFloor;
    float height = 0;
    bool obstructed = false;
  };

  // At most this size. A pixel is `aspect` times as tall as it is wide.
  MeshView(const MeshScene& scene, int most_width, int most_height, double aspect);

  int width() const { return width_; }
  int height() const { return height_; }
  const Pixel& At(int x, int y) const { return pixels_[static_cast<size_t>(y) * width_ + x]; }

  Spot ToPixels(Spot plan) const;

  // "x 0 to 40, z 0 to 20", from left to right and from top to bottom.
  std::string Caption() const;

 private:
  void Frame();
  void FillFloors();
  void FillObstacles();

  // Visits the pixels whose centres are in a convex outline, which is in pixels.
  template <typename Visit>
  void ForEachPixelIn(const std::vector<Spot>& outline, Visit visit);

  const MeshScene& scene_;
  std::vector<MeshPoint> answer_;
  Spot least_;
  Spot most_;
  int width_ = 0;
  int height_ = 0;
  std::vector<Pixel> pixels_;
};

}  // namespace pathfinder::picture

#endif  // PATHFINDER_CLIENT_PICTURE_MESH_SCENE_H_
