#ifndef PATHFINDER_TESTS_BENCH_MESH_TERRAIN_H_
#define PATHFINDER_TESTS_BENCH_MESH_TERRAIN_H_

#include "client/formats/meshes/detour/bake.h"

namespace pathfinder::test {

// Rolling hills, `side` metres square, with a tree, a rock or a house to each `area_each` square
// metres. A point sees far on it, which is the hard case for the index.
meshes::DetourTiles BakeOpenTerrain(int side, int area_each);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_MESH_TERRAIN_H_
