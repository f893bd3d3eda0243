// Cuts one face of the ground into pieces that are under an obstacle or clear of all.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SURFACE_CUTTING_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SURFACE_CUTTING_H_

#include <cstdint>
#include <span>
#include <vector>

#include "server/engine/mesh/surface/blocker.h"
#include "server/engine/mesh/surface/ground.h"

namespace pathfinder::mesh {

struct Piece {
  struct Corner {
    Vec2 at;
    uint32_t line;  // Of the side that starts here: a side of the whole face, or after those a cut.
  };

  std::vector<Corner> corners;
  bool is_covered = false;
};

// The result depends on the arguments alone, so an edit need not cut the faces that it does not
// touch.
class CutFace {
 public:
  CutFace(const Ground& ground, FaceId face, const std::vector<const Blocker*>& blockers);

  // Obstacles that cross each other could make as many pieces as the square of their number.
  size_t max_pieces() const { return max_pieces_; }
  bool gave_up() const { return pieces_.size() > max_pieces_; }

  // The corners that pieces have on one side of the whole face.
  std::span<const Vec2> PointsOn(uint32_t side) const { return points_[side]; }

  // The pieces, with corners added so that they meet side to side. `beyond` has the points of the
  // neighbour across each side of the whole face.
  std::vector<Piece> Conforming(std::span<const std::span<const Vec2>> beyond) const;

 private:
  struct Knife;

  std::vector<Knife> KnivesOf(const Blocker& blocker, const Piece& piece) const;
  // Leaves the part to the knife's left in `piece`, and returns the rest. Either may be empty.
  Piece Split(Piece& piece, const Knife& knife, uint32_t line) const;
  uint32_t NewLine(const Knife& knife);
  std::vector<Piece> PlanarParts(Piece whole, std::span<const Blocker* const> blockers);
  void Cut(Piece whole, std::vector<const Blocker*> blockers);

  const Polygons& polygons_;
  uint32_t polygon_;
  size_t max_pieces_ = 1024;
  std::vector<Piece> pieces_;
  std::vector<Vec2> directions_;           // Of each line.
  std::vector<std::vector<Vec2>> points_;  // On each line.
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SURFACE_CUTTING_H_
