#ifndef PATHFINDER_CLIENT_PICTURE_FOOTPRINT_H_
#define PATHFINDER_CLIENT_PICTURE_FOOTPRINT_H_

#include <functional>

#include "client/picture/scene.h"

namespace pathfinder::picture {

// What the agent covers, in cells: a square from its cell, or a disc about that cell's centre.
struct Footprint {
  explicit Footprint(const formats::GridMap& map);

  int side = 1;
  double radius = 0;
};

// Visits, once each, the cells of `view` that the agent covers at its start or along its path.
// Visits none if the agent fits in one cell.
void ForEachSweptCell(const GridScene& scene, const Rect& view,
                      const std::function<void(Cell)>& visit);

}  // namespace pathfinder::picture

#endif  // PATHFINDER_CLIENT_PICTURE_FOOTPRINT_H_
