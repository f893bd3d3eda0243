// For each face, the corners that a route from it may pass first, and where in it each is in sight.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_INDEX_SIGHTINGS_H_
#define PATHFINDER_SERVER_ENGINE_MESH_INDEX_SIGHTINGS_H_

#include <cstdint>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/engine/mesh/index/sweep.h"

namespace pathfinder::mesh {

// A corner that one end of a route sees.
struct Lead {
  Pass pass;
  double length;
};

// Immutable.
class Sightings {
 public:
  class Builder;

  // Replaces `leads`. They may have repeats.
  void LeadsFrom(const Spot& spot, std::vector<Lead>& leads) const;
  // As the corner has it, but close to the others in memory.
  Vec2 At(Pass pass) const { return points_[pass / 2]; }

  size_t bytes() const { return BytesOf(points_, first_, entries_); }
  static constexpr size_t kBytesPerEntry = 12;

 private:
  struct Entry {
    Pass pass;
    uint32_t right;  // The points that bound its wedge.
    uint32_t left;
  };

  static_assert(sizeof(Entry) == kBytesPerEntry);

  std::vector<Vec2> points_;     // Those of the corners come first.
  std::vector<uint32_t> first_;  // By face.
  std::vector<Entry> entries_;
};

class Sightings::Builder {
 public:
  explicit Builder(const Corners& corners);

  void Add(uint32_t corner, std::span<const Outlook::Part> parts);
  size_t bytes() const { return entries_.size() * sizeof(Entry) + points_.size() * sizeof(Vec2); }
  Sightings Finish(const Faces& faces) &&;

 private:
  void Add(FaceId face, Pass pass, Vec2 right, Vec2 left);
  uint32_t NumberOf(Vec2 point);

  const Corners& corners_;
  std::vector<Vec2> points_;
  absl::flat_hash_map<Vec2, uint32_t> numbers_;
  std::deque<std::pair<FaceId, Entry>> entries_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_INDEX_SIGHTINGS_H_
