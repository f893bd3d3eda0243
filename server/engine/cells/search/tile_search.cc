#include "server/engine/cells/search/tile_search.h"

#include <array>
#include <bit>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "server/engine/cells/search/goal_watch.h"
#include "server/engine/cells/search/grid_estimate.h"
#include "server/engine/cells/search/route_tracer.h"
#include "server/engine/cells/search/tile_scratch.h"
#include "server/engine/cells/spaces/neighbours.h"

namespace pathfinder {
namespace {

// A side's lanes are expanded together if their estimates are within this many of the cheapest
// steps. Some then have to be expanded again, which costs less than taking each from the queue.
constexpr double kStepsExpandedTogether = 8;

// Those of two tiles, and both that start at a corner.
constexpr size_t kMaxNewSidesInAStep = 10;

// Calls `visit` with boxes round the positions where the request changes a step.
template <typename Visitor>
void ForEachChangedBox(const GridView& view, Visitor visit) {
  for (const Box& box : view.avoided())
    visit(view.rules().footprint().PositionsOver(box).Intersect(view.grid().bounds()));
  if (view.penalties() == nullptr) return;
  for (const PenaltyField::Patch& patch : view.penalties()->patches()) visit(patch.box);
}

// Its open list holds cells and sides. A tile is loose, and is searched cell by cell, if it has no
// matrix, holds an end of the path, or is changed by the request. A cell on a border has a label of
// each kind: the search boards a side from a cell, and alights on cells beside a loose tile.
class TileSearch {
 public:
  TileSearch(GridQuery& query, const GridSearch& search, const GoalSet& goals, const Goals& rim)
      : tiles_(*query.usable().tiles),
        lattice_(tiles_.lattice()),
        kernels_(TileKernels::Available().front()),
        work_(query.work()),
        sides_(work_.scratch().Own<TileScratch>()),
        cells_(work_.scratch().states),
        open_(work_.scratch().open_list),
        estimate_(query.view(), rim, query.usable(), search.on_foot),
        space_(query.view(), search.start, Way::kForward, Neighbours::Moves::kCanonical),
        watch_(query, search, goals, rim),
        max_cost_(search.max_cost),
        window_(kStepsExpandedTogether * query.view().cheapest().straight) {
    if (search.on_foot) space_.KeepOffLinks();
    sides_.Reset(lattice_);
    cells_.Reset(space_.slots());
    open_.Reset(estimate_(search.start), query.view().cheapest().straight / 4,
                OpenList::Order::kExact);
    const auto loosen = [&](const Box& box) {
      lattice_.ForEachTileOver(box, [&](Cell tile) { sides_.Mark(lattice_.IndexOf(tile)); });
    };
    loosen(Box::Around(search.start, 0));
    for (const Goal& goal : rim) loosen(Box::Around(goal.cell, 0));
    ForEachChangedBox(query.view(), loosen);
    ReachCell(NodeAt(search.start), kNoNode, 0);
  }

  GridRoute Run() {
    while (!open_.empty() && work_.Spend()) {
      const OpenList::Entry entry = open_.Pop();
      if (entry.estimate > watch_.cost()) break;
      sides_.MakeRoom(kMaxNewSidesInAStep);
      if ((entry.node & kIsSide) != 0) {
        ExpandSide(sides_[entry.node & ~kIsSide], entry.estimate);
      } else if (ExpandCell(entry) == Verdict::kStop) {
        break;
      }
    }
    GridRoute route = watch_.Result(cut_off_ ? SearchEnd::kCutOff : SearchEnd::kExhausted);
    route.method = estimate_.has_landmarks() ? "tiles+landmarks" : "tiles";
    if (route.end && !work_.interrupted()) Trace(route);
    return route;
  }

 private:
  // With a side's slot in the open list; with its slot and lane as a cell's parent.
  static constexpr Node kIsSide = Node{1} << 31;

  // A lane's parent is one of these, or else a tile's NodeAt and the border cell that it was
  // crossed from.
  static constexpr int64_t kBoarded = -1;
  static constexpr int64_t kFromOppositeSide = -2;
  static int64_t NameOf(Cell tile, int source) {
    return int64_t{NodeAt(tile)} * kBorderCells + source;
  }

  // The two tiles beside a side differ in this.
  static int ParityOf(Cell tile) { return (tile.x + tile.y) & 1; }

  bool IsLoose(Cell tile) const {
    const uint32_t index = lattice_.IndexOf(tile);
    return sides_.IsMarked(index) || !tiles_[index].exists();
  }

  bool IsInLooseTile(Cell cell) const {
    bool loose = false;
    lattice_.ForEachTileOver(Box::Around(cell, 0), [&](Cell tile) { loose |= IsLoose(tile); });
    return loose;
  }

  void ReachCell(Node node, Node parent, double cost) {
    const size_t slot = space_.SlotOf(node);
    if (!Improves(cells_[slot], cells_.open_stamp(), cost)) return;
    const double remaining = estimate_.WithPrefetch(CellOf(node));
    if (cost + remaining > max_cost_) {
      cut_off_ = true;
      return;
    }
    cells_.Touch(slot);
    cells_.data()[slot] = {cost, parent, cells_.open_stamp()};
    open_.Push(cost + remaining, remaining, node);
  }

  Verdict ExpandCell(const OpenList::Entry& entry) {
    NodeState& state = cells_.data()[space_.SlotOf(entry.node)];
    if (state.stamp != cells_.open_stamp()) return Verdict::kSkip;
    ++state.stamp;
    const Visit here = {entry.node, (state.parent & kIsSide) != 0 ? kNoNode : state.parent,
                        state.cost, entry.estimate};
    if (const Verdict verdict = watch_.Judge(here); verdict != Verdict::kExpand) return verdict;
    work_.CountExpansion();

    const bool on_border = TileLattice::IsOnBorder(CellOf(here.node));
    if (on_border) Board(CellOf(here.node), here.cost, here.estimate, kBoarded);
    space_.ForEachSuccessor(here.node, here.parent, [&](Node next, double cost) {
      if (!on_border || IsInLooseTile(CellOf(next))) ReachCell(next, here.node, here.cost + cost);
    });
    return Verdict::kExpand;
  }

  void Board(Cell cell, double cost, double estimate, int64_t parent) {
    lattice_.ForEachSideAt(cell, [&](const Side& side, int32_t lane) {
      SideState& state = sides_.StateOf(side);
      if (cost >= state.labels.costs[lane]) return;
      state.labels.costs[lane] = cost;
      state.labels.keys[lane] = estimate;
      state.labels.parents[lane] = parent;
      for (uint32_t& lanes : state.came_across) lanes &= ~(1U << lane);
      Queue(state, estimate, estimate - cost);
    });
  }

  void Queue(SideState& state, double key, double remaining) {
    if (key >= state.key) return;
    if (key > max_cost_) {
      cut_off_ = true;
      return;
    }
    state.key = key;
    open_.Push(key, remaining, kIsSide | sides_.SlotOf(state));
  }

  void ExpandSide(SideState& state, double key) {
    if (key != state.key) return;
    const double corner_cost = state.labels.costs[0];
    const double corner_key = state.labels.keys[0];
    const uint32_t lanes = state.TakeLanesUpTo(key + window_);
    state.key = kInfinity;
    work_.CountExpansion();

    bool is_beside_loose_tile = false;
    lattice_.ForEachTileBeside(state.side, [&](Cell tile, int number) {
      if (IsLoose(tile)) {
        is_beside_loose_tile = true;
      } else if (const uint32_t onward = lanes & ~state.came_across[ParityOf(tile)]) {
        Cross(tile, number, state, onward);
      }
    });
    uint32_t alighting = is_beside_loose_tile ? lanes : 0;
    if ((lanes & 1) != 0) {
      // Another side starts at the corner, and two more tiles meet there.
      if (IsInLooseTile(state.side.corner)) {
        alighting |= 1;
      } else {
        Board(state.side.corner, corner_cost, corner_key, kFromOppositeSide);
      }
    }
    for (; alighting != 0; alighting &= alighting - 1) {
      const int lane = std::countr_zero(alighting);
      ReachCell(NodeAt(state.side.CellAt(lane)),
                kIsSide | (sides_.SlotOf(state) * kSideLanes + lane), state.labels.costs[lane]);
    }
    Queue(state, state.LeastKey(), state.labels.remaining[std::countr_zero(lanes)]);
  }

  // From some lanes of the tile's side of that number to all of its border. It starts all its loads
  // from memory before it waits for any.
  void Cross(Cell tile, int number, const SideState& from, uint32_t lanes) {
    const TileMatrix& matrix = tiles_[lattice_.IndexOf(tile)];
    std::array<Departure, kSideLanes> departures;
    size_t count = 0;
    const std::byte* row = matrix.FirstRowOn(number);
    for (uint32_t rest = matrix.SourcesOn(number); (rest & lanes) != 0;
         rest &= rest - 1, row += matrix.row_bytes()) {
      const int lane = std::countr_zero(rest);
      if ((lanes >> lane & 1) == 0) continue;
      for (int line = 0; line < 4; ++line) __builtin_prefetch(row + 64 * line);
      departures[count++] = {row, from.labels.costs[lane],
                             NameOf(tile, number * kSideLanes + lane)};
    }
    if (count == 0) return;

    std::array<SideState*, 4> states{};
    std::array<SideLabels*, 4> labels{};
    std::array<SideGround, 4> grounds;
    uint32_t surveyed = 0;
    for (int i = 0; i < 4; ++i) {
      if (matrix.SourcesOn(i) == 0) continue;
      SideState& state = *(states[i] = &sides_.StateOf(lattice_.SideOf(tile, i)));
      labels[i] = &state.labels;
      if ((matrix.SourcesOn(i) & ~state.estimated) == 0) continue;
      state.estimated |= matrix.SourcesOn(i);
      estimate_.Survey(state.side, state.estimated, grounds[i]);
      surveyed |= 1U << i;
    }
    for (; surveyed != 0; surveyed &= surveyed - 1) {
      const int i = std::countr_zero(surveyed);
      estimate_.Along(states[i]->side, states[i]->estimated, grounds[i], kernels_,
                      labels[i]->remaining);
    }
    const TileKernels::Relax relax = matrix.is_wide() ? kernels_.relax_wide : kernels_.relax_narrow;
    const uint64_t all_lowered = relax({departures.data(), count}, matrix.unit(), labels);
    for (int i = 0; i < 4; ++i) {
      const uint32_t lowered = static_cast<uint16_t>(all_lowered >> (i * kSideLanes));
      if (lowered == 0) continue;
      SideState& state = *states[i];
      state.came_across[ParityOf(tile)] |= lowered;
      state.came_across[1 - ParityOf(tile)] &= ~lowered;
      Queue(state, state.LeastKey(), state.labels.remaining[std::countr_zero(lowered)]);
    }
    work_.Spend(kSideLanes);
  }

  void Trace(GridRoute& route) {
    RouteTracer tracer(space_, route);
    for (Node node = NodeAt(route.end->cell); node != kNoNode;
         node = cells_[space_.SlotOf(node)].parent) {
      if ((node & kIsSide) == 0) {
        tracer.BackTo(node);
      } else {
        node = NodeAt(TraceCrossings(sides_[(node & ~kIsSide) / kSideLanes],
                                     static_cast<int>(node % kSideLanes), tracer));
      }
    }
    tracer.Finish();
  }

  // Returns the cell where the search boarded.
  Cell TraceCrossings(const SideState& last, int lane, RouteTracer& tracer) {
    // Listing the ways first lets them all be loaded at once.
    absl::InlinedVector<TileWay, 128> ways;
    Cell cell = last.side.CellAt(lane);
    for (const SideState* state = &last; state->labels.parents[lane] != kBoarded;) {
      const int64_t parent = state->labels.parents[lane];
      if (parent == kFromOppositeSide) {
        state = &sides_.StateOf(state->side.Opposite());
        continue;
      }
      const Cell tile = CellOf(static_cast<Node>(parent / kBorderCells));
      const auto source = static_cast<int>(parent % kBorderCells);
      state = &sides_.StateOf(lattice_.SideOf(tile, source / kSideLanes));
      lane = source % kSideLanes;
      const Cell end = std::exchange(cell, state->side.CellAt(lane));
      ways.push_back(tiles_[lattice_.IndexOf(tile)].WayAcross(tile, source, cell, end));
    }
    for (const TileWay& way : ways) way.TraceBack([&](Cell turn) { tracer.WalkBackTo(turn); });
    return cell;
  }

  const TileTable& tiles_;
  const TileLattice lattice_;
  const TileKernels& kernels_;
  InterruptibleWork& work_;
  TileScratch& sides_;
  NodeStates& cells_;
  OpenList& open_;
  const GridEstimate estimate_;
  Neighbours space_;
  GoalWatch watch_;
  const double max_cost_;
  const double window_;
  bool cut_off_ = false;
};

}  // namespace

bool CanSearchByTiles(GridQuery& query) {
  int64_t changed_cells = 0;
  ForEachChangedBox(query.view(), [&](const Box& box) { changed_cells += box.area(); });
  return query.usable().tiles != nullptr && changed_cells <= query.grid().bounds().area();
}

GridRoute SearchByTiles(GridQuery& query, const GridSearch& search, const GoalSet& goals,
                        const Goals& rim) {
  return TileSearch(query, search, goals, rim).Run();
}

}  // namespace pathfinder
