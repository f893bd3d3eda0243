#include "server/engine/mesh/index/sightings.h"

#include <numeric>
#include <utility>

namespace pathfinder::mesh {

void Sightings::LeadsFrom(const Spot& spot, std::vector<Lead>& leads) const {
  const Vec2 at = spot.at;
  const Vec2* const points = points_.data();
  leads.clear();
  for (const FaceId face : spot.faces) {
    const std::span entries(entries_.data() + first_[face], entries_.data() + first_[face + 1]);
    leads.resize(leads.size() + entries.size());
    Lead* next = leads.data() + leads.size() - entries.size();
    for (const auto [pass, right, left] : entries) {
      const Vec2 corner = points[pass / 2];
      *next = {pass, Distance(corner, at)};
      next += static_cast<int>(IsLeftOrOn(corner, points[right], at)) &
              static_cast<int>(IsLeftOrOn(corner, at, points[left]));
    }
    leads.resize(next - leads.data());
  }
}

Sightings::Builder::Builder(const Corners& corners) : corners_(corners) {
  for (uint32_t corner = 0; corner < corners.count(); ++corner) {
    numbers_.emplace(corners[corner].at, corner);
    points_.push_back(corners[corner].at);
  }
}

// One who passes a corner has both its walls on one hand, and so comes from behind the line of one.
void Sightings::Builder::Add(uint32_t corner, std::span<const Outlook::Part> parts) {
  const auto& [at, wall_in, wall_out, first_face, end] = corners_[corner];
  for (const auto& [face, wedge] : parts) {
    const auto [right, left] = wedge;
    if (corners_[corner].is_free()) {
      Add(face, 2 * corner, right, left);
    } else if (right == at) {
      Add(face, 2 * corner, wall_in, at);
      Add(face, 2 * corner + 1, at, wall_out);
    } else {
      if (Orient(at, wall_in, right) > 0) {
        Add(face, 2 * corner, right,
            Orient(at, wall_in, left) >= 0 ? left : FarAhead(wall_in, at, /*to_the_left=*/true));
      }
      if (Orient(at, wall_out, left) < 0) {
        Add(face, 2 * corner + 1,
            Orient(at, wall_out, right) <= 0 ? right
                                             : FarAhead(wall_out, at, /*to_the_left=*/false),
            left);
      }
    }
  }
}

void Sightings::Builder::Add(FaceId face, Pass pass, Vec2 right, Vec2 left) {
  entries_.push_back({face, {pass, NumberOf(right), NumberOf(left)}});
}

uint32_t Sightings::Builder::NumberOf(Vec2 point) {
  const auto [entry, is_new] = numbers_.try_emplace(point, points_.size());
  if (is_new) points_.push_back(point);
  return entry->second;
}

Sightings Sightings::Builder::Finish(const Faces& faces) && {
  Sightings sightings;
  sightings.points_ = points_;
  std::vector<uint32_t>& first = sightings.first_;
  first.resize(faces.id_limit() + 1);
  for (const auto& [face, entry] : entries_) ++first[face];
  std::partial_sum(first.begin(), first.end(), first.begin());
  sightings.entries_.resize(entries_.size());
  for (; !entries_.empty(); entries_.pop_back())
    sightings.entries_[--first[entries_.back().first]] = entries_.back().second;
  return sightings;
}

}  // namespace pathfinder::mesh
