#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_SUMMARY_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_SUMMARY_H_

#include <cstddef>
#include <string>
#include <vector>

#include "client/formats/meshes/surface/mesh.h"

namespace pathfinder::meshes {

// The polygons in each part that shared edges hold together, largest first. Links, terrain and
// obstacles play no part.
std::vector<size_t> IslandSizes(const Mesh& mesh);

// Whole lines: the counts, the bounds, the terrains and the notes.
std::string Summarize(const MeshFile& file);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_SUMMARY_H_
