#include "server/engine/mesh/index/sweep.h"

#include <algorithm>
#include <utility>

namespace pathfinder::mesh {
namespace {

// `outlook` is as Tidy leaves it.
bool Covers(const Outlook& outlook, Vec2 root, const Outlook::Part& part) {
  return std::ranges::any_of(
      std::ranges::equal_range(outlook.parts, part.face, {}, &Outlook::Part::face),
      [&](const Outlook::Part& other) {
        return Orient(root, other.wedge.right, part.wedge.right) >= 0 &&
               Orient(root, other.wedge.left, part.wedge.left) <= 0;
      });
}

template <typename T, typename Stays>
void MoveUnless(std::vector<T>& from, std::vector<T>& to, Stays stays) {
  const auto moved = std::ranges::partition(from, stays);
  to.insert(to.end(), moved.begin(), moved.end());
  from.erase(moved.begin(), moved.end());
}

}  // namespace

// A turn at a fold only changes floors. So it is of no use to go to what is in sight on each of
// them, and on floors that are joined at every tile's border that is nearly everything.
Outlook Sweep::From(uint32_t corner) {
  Outlook all = Run(corner);
  const EndId end = corners_[corner].end;
  if (end == kNone || view_.passages.IsLink(end) || view_.passages.FoldTurnOf(end).is_loop)
    return all;
  Outlook useful;
  ForEachRival(corner, [&](const Outlook& rival) {
    MoveUnless(all.passes, useful.passes,
               [&](Pass pass) { return std::ranges::binary_search(rival.passes, pass); });
    MoveUnless(all.parts, useful.parts,
               [&](const Outlook::Part& part) { return Covers(rival, corners_[corner].at, part); });
  });
  std::ranges::sort(useful.passes);
  return useful;
}

// What is in sight from the far end of a crossing, or by each floor alone beyond a pivot's folds.
void Sweep::ForEachRival(uint32_t corner, absl::FunctionRef<void(const Outlook&)> visit) {
  if (const uint32_t far = corners_.Across(corner); far != kNone) visit(Run(far));
  for (const SideId fold : view_.passages.FoldTurnOf(corners_[corner].end).folds) {
    std::vector<SideId> floors;
    view_.ForEachBeyond(fold, [&](SideId side) { floors.push_back(side); });
    for (size_t i = 0; i < floors.size() && view_.work.Spend(); ++i) {
      std::swap(floors[0], floors[i]);
      visit(Run(corner, std::span(floors).subspan(1)));
    }
  }
}

Outlook Sweep::Run(uint32_t corner, std::span<const SideId> shut) {
  const Corners::Corner& from = corners_[corner];
  root_ = from.at;
  shut_ = shut;
  seen_.passes.clear();
  seen_.parts.clear();
  waiting_.clear();
  fold_cones_.Clear();
  FaceMarks last_parts(view_);
  for (const FaceId face : corners_.SpotOf(view_, corner).faces) {
    Enter(face, {root_, root_}, last_parts);
    SpreadWithin(view_.faces, root_, face, {root_, root_}, *this);
  }
  while (!waiting_.empty() && view_.work.Spend()) {
    const Cone cone = waiting_.back();
    waiting_.pop_back();
    // A line that leaves between the two walls' extensions heads into the wall.
    if (!from.is_free() && Orient(root_, from.wall_out, cone.wedge.left) > 0 &&
        Orient(root_, from.wall_in, cone.wedge.right) < 0) {
      continue;
    }
    Enter(view_.faces.FaceOf(cone.entry), cone.wedge, last_parts);
    SpreadAcross(view_.faces, root_, cone, *this);
  }
  Tidy();
  return seen_;
}

void Sweep::Enter(FaceId face, const Wedge& wedge, FaceMarks& last_parts) {
  for (const auto [key, corner] : places_.ends_by_face.At(face)) {
    if (wedge.Contains(root_, corners_[corner].at)) seen_.passes.push_back(2 * corner);
  }
  // Cones come from left to right, so most join the last, and leave Tidy less to sort.
  const uint32_t last = last_parts[face];
  if (last != kNone && seen_.parts[last].wedge.right == wedge.left) {
    seen_.parts[last].wedge.right = wedge.right;
  } else {
    last_parts.Set(face, seen_.parts.size());
    seen_.parts.push_back({face, wedge});
  }
}

void Sweep::Meet(SideId side, Vec2 /*start*/, Vec2 /*end*/, const Wedge& wedge, bool sees_start,
                 bool sees_end) {
  if (sees_start) See(places_.by_side[side].at_start, false);
  if (sees_end) See(places_.by_side[side].at_end, true);
  view_.ForEachBeyond(side, [&](SideId entry) {
    if (std::ranges::count(shut_, entry) > 0) return;
    if (!view_.faces[entry].is_fold) return waiting_.push_back({wedge, entry});
    fold_cones_.Admit(0, root_, side, {wedge, entry},
                      [&](const Cone& part) { waiting_.push_back(part); });
  });
}

void Sweep::Graze(SideId side, bool toward_end) {
  See(toward_end ? places_.by_side[side].at_end : places_.by_side[side].at_start, toward_end);
}

void Sweep::See(uint32_t corner, bool on_the_right) {
  if (corner == kNone) return;
  const Corners::Corner& place = corners_[corner];
  if (place.is_free()) return seen_.passes.push_back(2 * corner);
  if (on_the_right ? Orient(root_, place.at, place.wall_out) <= 0
                   : Orient(root_, place.at, place.wall_in) >= 0) {
    seen_.passes.push_back(2 * corner + (on_the_right ? 1 : 0));
  }
}

void Sweep::Tidy() {
  auto& [passes, parts] = seen_;
  std::ranges::sort(passes);
  passes.erase(std::unique(passes.begin(), passes.end()), passes.end());
  std::ranges::sort(parts, [&](const Outlook::Part& a, const Outlook::Part& b) {
    return a.face != b.face ? a.face < b.face : Orient(root_, a.wedge.right, b.wedge.right) > 0;
  });
  size_t kept = 0;
  for (const Outlook::Part& part : parts) {
    Outlook::Part* const last = kept == 0 ? nullptr : &parts[kept - 1];
    if (last == nullptr || last->face != part.face ||
        Orient(root_, last->wedge.left, part.wedge.right) > 0) {
      parts[kept++] = part;
    } else if (Orient(root_, last->wedge.left, part.wedge.left) > 0) {
      last->wedge.left = part.wedge.left;
    }
  }
  parts.resize(kept);
}

}  // namespace pathfinder::mesh
