// The API of meshes, restated by brute force. It shares no code with the engine.

#ifndef PATHFINDER_TESTS_SERVER_ENGINE_MESH_ORACLE_H_
#define PATHFINDER_TESTS_SERVER_ENGINE_MESH_ORACLE_H_

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/engine/core/questions/path.h"
#include "server/engine/mesh/values/mesh_data.h"

namespace pathfinder::test {

// For small meshes with z up, whose obstacles stand on level polygons.
class MeshOracle {
 public:
  // The first is quicker, and enough on a mesh with no folds.
  enum class Turns { kAtWalls, kAtEveryVertex };

  MeshOracle(MeshData data, const Movement& movement, Turns turns = Turns::kAtWalls);

  bool IsOpen(Point point) const { return !PlaceAt(point).polygons.empty(); }
  bool IsAtAnObstaclesRim(Point point) const;
  bool CanWalk(Point from, Point to) const { return Sees(PlaceAt(from), PlaceAt(to)); }

  // By Dijkstra's algorithm on the graph of all that is in sight. Open terrains must cost alike.
  double CheapestCost(Point start, Point goal) const;
  // Over this many points on each edge, so a little too dear. There must be no obstacles.
  double CheapestWeightedCost(Point start, Point goal, int points_on_edge) const;

  // What is wrong with a path in the form CELLS, if anything.
  std::string FaultOf(const Path& path, Point start, Point goal) const;

 private:
  struct Place {
    Point at;
    std::set<size_t> polygons;
  };

  using Edge = std::pair<uint32_t, uint32_t>;

  double CostOfTerrain(uint32_t terrain) const;
  double CostOf(size_t polygon) const;
  Point Vertex(uint32_t index) const { return {data_.x[index], data_.y[index], data_.z[index]}; }
  std::vector<Point> RingOf(size_t polygon) const;
  bool IsOn(size_t polygon, Point point) const;
  bool IsObstructed(size_t polygon, Point from, Point to) const;
  Place PlaceAt(Point point) const;
  bool Sees(const Place& from, const Place& to) const;
  void AddPlaces(Turns turns);
  template <typename CostOfWalk>
  double Search(std::vector<Place> places, Point start, Point goal, CostOfWalk cost_of_walk) const;

  MeshData data_;
  Movement movement_;
  std::vector<std::vector<uint32_t>> polygons_;
  std::map<Edge, std::vector<size_t>> on_edge_;  // The open polygons.
  std::vector<Place> places_;                    // The ends of each link first.
  std::vector<std::vector<bool>> in_sight_;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SERVER_ENGINE_MESH_ORACLE_H_
