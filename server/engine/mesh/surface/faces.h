// What searches run on. A face is a polygon or a part of one. It is exactly convex, has an area,
// and winds anticlockwise. Each of its sides is a wall, or the whole side of one face that lies
// beyond.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SURFACE_FACES_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SURFACE_FACES_H_

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "server/engine/mesh/values/paged.h"
#include "server/engine/mesh/values/plane.h"

namespace pathfinder::mesh {

using SideId = uint32_t;
using FaceId = SideId;  // Of its first side. The others follow it.

inline constexpr uint32_t kNone = ~uint32_t{0};
inline constexpr size_t kMaxSides = 64;
inline constexpr uint16_t kCovered = 256;  // The terrain of a face under an obstacle.

// Repeats what there is to know of its face, so that one cache line tells whether it can be
// entered.
struct Side {
  Vec2 at;  // Where it starts.
  SideId twin = kNone;
  uint32_t polygon : 29 = 0;
  // It starts at a vertex that faces wind round more than once, as at the pole of a spiral stair. A
  // route may turn there with no wall in sight.
  uint32_t at_pole : 1 = 0;
  uint32_t is_mouth : 1 = 0;  // Of a pocket, and no obstacle stands across it.
  uint32_t is_fold : 1 = 0;   // Another side than its twin lies opposite. No piece has one.
  // On a first side. It chains a cut face to the pieces that replace it.
  FaceId next_piece = kNone;
  uint8_t place = 0;  // Among the sides of its face.
  uint8_t count = 0;
  uint16_t terrain = 0;
};

// A copy shares all that it does not change.
class Faces {
 public:
  explicit Faces(std::shared_ptr<MemoryMeter> meter) : sides_(std::move(meter)) {
    released_.fill(kNone);
  }

  uint32_t id_limit() const { return end_; }

  const Side& operator[](SideId side) const { return sides_[side]; }
  Side& Mutable(SideId side) { return sides_.Mutable(side); }

  std::span<const Side> SidesOf(FaceId face) const { return {&sides_[face], sides_[face].count}; }
  FaceId FaceOf(SideId side) const { return side - sides_[side].place; }
  Vec2 EndOf(SideId side) const { return sides_[Next(side)].at; }

  SideId Next(SideId id) const {
    const Side& side = sides_[id];
    return side.place + 1 == side.count ? id - side.place : id + 1;
  }

  SideId Previous(SideId id) const {
    const Side& side = sides_[id];
    return side.place == 0 ? id + side.count - 1 : id - 1;
  }

  // Calls `visit` with a face of the ground, or with its pieces if obstacles have cut it.
  template <typename Visitor>
  void ForEachPiece(FaceId whole, Visitor visit) const {
    if (sides_[whole].next_piece == kNone) visit(whole);
    for (FaceId piece = whole; (piece = sides_[piece].next_piece) != kNone;) visit(piece);
  }

  // The faces round a vertex, from the wall that starts there.
  struct Fan {
    SideId wall_in;  // The wall that ends there.
    bool passes_half_turn = false;
    bool reaches_whole_turn = false;
  };

  template <typename IsOpen>
  Fan FanFrom(SideId wall_out, IsOpen is_open) const {
    Fan fan = {Previous(wall_out)};
    for (;; fan.wall_in = Previous(sides_[fan.wall_in].twin)) {
      const int turn = Orient(sides_[wall_out].at, EndOf(wall_out), sides_[fan.wall_in].at);
      fan.reaches_whole_turn |= fan.passes_half_turn && turn >= 0;
      fan.passes_half_turn |= turn < 0;
      if (!is_open(sides_[fan.wall_in].twin)) return fan;
    }
  }

  bool Contains(FaceId face, Vec2 point) const;  // Exactly, its sides included.
  Vec2 NearestIn(FaceId face, Vec2 point) const;
  bool IsWithin(double distance, FaceId face, Vec2 point) const;

  // With walls all round.
  FaceId Add(std::span<const Vec2> ring, uint32_t polygon, uint16_t terrain);
  void Release(FaceId face);

  size_t bytes() const { return sides_.bytes(); }
  size_t BytesSharedWith(const Faces& other, const Faces* but_not = nullptr) const {
    return sides_.BytesSharedWith(other.sides_, but_not ? &but_not->sides_ : nullptr);
  }

 private:
  Paged<Side, 512> sides_;  // No face lies on two pages.
  uint32_t end_ = 0;
  std::array<FaceId, kMaxSides + 1> released_;  // By number of sides, chained by next_piece.
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SURFACE_FACES_H_
