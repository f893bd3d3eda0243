// A* over cones of sight, after Polyanya (Cui, Harabor and Grastien, IJCAI 2017). Cones spread from
// the start and from each place where a cheapest route may turn: the corner of a wall, a link's
// end, a vertex at a fold, and a gate or an end of a border. It is exact where there are no
// borders.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_CONE_SEARCH_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_CONE_SEARCH_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/engine/mesh/search/aim.h"
#include "server/engine/mesh/search/cones.h"
#include "server/engine/mesh/search/edge_bounds.h"
#include "server/engine/mesh/search/face_marks.h"
#include "server/engine/mesh/search/fold_cones.h"
#include "server/engine/mesh/search/gates.h"
#include "server/engine/mesh/search/route.h"

namespace pathfinder::mesh {

// The part of a face that one stop sees.
struct Patch {
  FaceId face;
  uint32_t stop;
  Vec2 root;
  double cost;  // Of getting to the root.
  Wedge wedge;
};

struct ConePlan {
  double max_cost = kInfinity;
  uint64_t max_expansions = 0;  // 0: no limit.
  bool wants_every_goal = false;
  bool is_flood = false;  // It heads for no goal, and so covers all within the cost.
  std::vector<Patch>* patches = nullptr;  // If set, gets all that the search sees.
};

// It lives in the worker's scratch, so a new search or walk spoils it.
class ConeSearch {
 public:
  // Runs the search. Blocked goals are passed over.
  ConeSearch(const View& view, const Spot& start, std::span<const Spot> goals,
             const GatePlan& gates, const ConePlan& plan);

  // The cheapest goal, the first of equals.
  std::optional<uint32_t> found() const { return found_; }
  bool met_a_border() const { return !borders_.empty(); }
  double CostTo(uint32_t goal) const;  // Infinity if it was not reached.
  Route RouteTo(uint32_t goal) const { return Trace(goal_stops_[goal]); }
  Route RouteTo(const Patch& patch, Vec2 point) const;

  // For cones.h.
  void Meet(SideId side, Vec2 start, Vec2 end, const Wedge& wedge, bool sees_start, bool sees_end);
  void Graze(SideId side, bool toward_end);

 private:
  // A place that has been reached. It never changes, but for being superseded.
  struct Stop {
    enum class Kind : uint8_t {
      kStart,
      kGoal,       // `item` is its index.
      kTurnLeft,   // `item` is the side that starts here, in the first face of the shadow.
      kTurnRight,  // Likewise.
      kVertex,  // A pole, or an end of a border. `item` is the side that starts here, in its first
                // face.
      kGate,    // `item` is its side, in the face to go on in.
      kGateBothWays,
      kLinkEnd,   // `item` is the end that was reached.
      kFoldTurn,  // `item` is the near end of a crossing, or a pivot.
      kOnTheWay,
    };

    Vec2 at;
    double cost;
    uint32_t parent;
    FaceId face;
    uint32_t item;
    Kind kind;
    bool is_superseded = false;
  };

  struct WaitingCone {
    Cone cone;
    uint32_t stop;
    Headings folds;
  };

  struct Child {
    Cone cone;
    std::pair<double, double> shares;  // Of the side that it leaves by.
  };

  struct Border {
    SideId side;  // Of its two sides, the one that the shares run along.
    std::vector<double> shares;
    std::vector<uint32_t> stops;
  };

  struct LinkEnd {
    Spot spot;
    uint32_t stop = kNone;  // Reached through the link.
  };

  struct Memory;

  void Run();
  void Expand(uint32_t index);
  void ExpandCone(WaitingCone waiting);
  void ExpandTurn(const Stop& stop);
  void SetRoot(uint32_t stop, SideId side);
  void Fill(FaceId face, const Wedge& clip, SideId own = kNone);
  void Enter(FaceId face, const Wedge& wedge);
  void TakeLink(EndId end, FaceId face, const Wedge& wedge);
  LinkEnd& LinkEndOf(EndId end);
  void TurnAt(SideId wall, bool at_end);
  void QueueCone(const Child& child);
  // Queues the stop and sets `best` to it, unless `best` is as cheap.
  void Offer(uint32_t& best, const Stop& stop);
  Stop StopAt(Vec2 at, FaceId face, Stop::Kind kind, uint32_t item) const;
  uint32_t AddStop(const Stop& stop);
  Route Trace(uint32_t last) const;

  double CostBeyond(SideId twin) const {
    if (twin == kNone || !gates_.Allows(twin)) return kInfinity;
    const Side& side = faces_[twin];
    return side.is_mouth && IsBlindAlley(side) ? kInfinity : view_.costs[side.terrain];
  }

  bool IsBlindAlley(const Side& mouth) const;

  // These are in cone_search_folds.cc.
  void CrossFold(SideId from, const Cone& cone);
  void SeeFoldTurnsAtRoot(FaceId face);
  void SeeFoldTurnsAtEnds(SideId side, bool sees_start, bool sees_end);
  void SeeFoldTurnsAt(SideId starts_there);
  void SeeFoldTurn(EndId end, SideId starts_there);
  void ExpandFoldTurn(uint32_t index);
  bool CanDoubleBack(const Stop& pivot) const;
  Headings HeadingsInto(SideId entry) const {
    return HeadingsOf(LeftOf(faces_.EndOf(entry) - faces_[entry].at));
  }
  SideId MarkOf(EndId end) const { return faces_.id_limit() + end; }

  // These are in cone_search_borders.cc.
  Border& BorderAt(SideId side);
  void ReachVertex(SideId starts_there);
  void MeetBorder(SideId side, const Wedge& wedge, bool sees_start, bool sees_end);
  void SlideFrom(SideId side, bool toward_end);

  const View& view_;
  const Faces& faces_;
  const Spot& start_;
  const std::span<const Spot> goals_;
  const GatePlan& gates_;
  const ConePlan plan_;
  const Aim aim_;
  Memory& memory_;
  OpenList& open_;
  FaceMarks corner_stops_;  // By the first side that starts at the corner, or by MarkOf.
  EdgeBounds edge_bounds_;
  FoldCones fold_cones_;
  absl::InlinedVector<uint32_t, 8> end_ranks_;  // In Pockets. Empty if any pocket may matter.
  SparseLists goals_by_face_;
  absl::InlinedVector<uint32_t, 1> goal_stops_;
  absl::flat_hash_map<EndId, std::unique_ptr<LinkEnd>> link_ends_;
  absl::flat_hash_map<SideId, Border> borders_;  // By the lower of the two sides.
  double limit_;
  double estimate_ = 0;  // Of what is being expanded.
  std::optional<uint32_t> found_;

  // What is being expanded: its stop, that stop's place and cost, and what there is to know of the
  // face at hand.
  uint32_t stop_ = 0;
  Vec2 root_;
  double root_cost_ = 0;
  double rate_ = 0;
  Headings folds_ = 0;
  std::span<const SparseLists::Entry> fold_turns_here_;
};

struct ConeSearch::Memory : Scratch::Part {
  size_t bytes() const override {
    return BytesOf(stops, cones, unused_cones, children) + edges.bytes();
  }

  NodeStates edges;
  std::vector<Stop> stops;
  std::vector<WaitingCone> cones;
  std::vector<uint32_t> unused_cones;
  std::vector<Child> children;  // Of what is being expanded.
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_CONE_SEARCH_H_
