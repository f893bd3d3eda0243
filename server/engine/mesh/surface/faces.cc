#include "server/engine/mesh/surface/faces.h"

#include <utility>

#include "server/engine/core/geometry.h"

namespace pathfinder::mesh {

bool Faces::Contains(FaceId face, Vec2 point) const {
  Vec2 from = SidesOf(face).back().at;
  for (const Side& side : SidesOf(face)) {
    if (Orient(std::exchange(from, side.at), side.at, point) < 0) return false;
  }
  return true;
}

Vec2 Faces::NearestIn(FaceId face, Vec2 point) const {
  if (Contains(face, point)) return point;
  Vec2 nearest;
  double least = kInfinity;
  Vec2 from = SidesOf(face).back().at;
  for (const Side& side : SidesOf(face)) {
    const Vec2 candidate = NearestOnSegment(std::exchange(from, side.at), side.at, point);
    if (const double squared = Dot(candidate - point, candidate - point); squared < least) {
      least = squared;
      nearest = candidate;
    }
  }
  return nearest;
}

bool Faces::IsWithin(double distance, FaceId face, Vec2 point) const {
  Vec2 from = SidesOf(face).back().at;
  double outside = -kInfinity;
  double outside_more = -kInfinity;  // Than `distance`, at least.
  for (const Side& side : SidesOf(face)) {
    const Vec2 along = side.at - from;
    const double off = Cross(point - from, along);
    const double margin = distance * (std::abs(along.x) + std::abs(along.y));
    outside = std::max(outside, off + margin);
    outside_more = std::max(outside_more, off - margin);
    from = side.at;
  }
  return outside_more <= 0 && (outside < 0 || Distance(NearestIn(face, point), point) <= distance);
}

FaceId Faces::Add(std::span<const Vec2> ring, uint32_t polygon, uint16_t terrain) {
  const auto count = static_cast<uint8_t>(ring.size());
  FaceId face = released_[count];
  if (face != kNone) {
    released_[count] = sides_[face].next_piece;
  } else {
    if (end_ + count > sides_.capacity()) {
      end_ = sides_.capacity();
      sides_.AddPage();
    }
    face = std::exchange(end_, end_ + count);
  }
  for (uint8_t place = 0; place < count; ++place)
    Mutable(face + place) = {ring[place], kNone, polygon, 0, 0, 0, kNone, place, count, terrain};
  return face;
}

void Faces::Release(FaceId face) {
  Side& first = Mutable(face);
  first.next_piece = std::exchange(released_[first.count], face);
}

}  // namespace pathfinder::mesh
