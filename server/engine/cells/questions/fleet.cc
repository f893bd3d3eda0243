// A grid's cells as Places.

#include <cmath>
#include <numbers>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/engine/cells/grid_map.h"
#include "server/engine/cells/search/grid_query.h"
#include "server/engine/cells/spaces/neighbours.h"
#include "server/engine/core/places.h"

namespace pathfinder {
namespace {

// Agents of one footprint, of which no two overlap.
class Crowd {
 public:
  explicit Crowd(const Footprint& footprint) : footprint_(footprint) {}

  // False if an agent at `cell` would overlap another.
  bool Add(Cell cell) {
    const int32_t side = footprint_.bounds().width();
    const Cell block = {cell.x / side + 1, cell.y / side + 1};
    for (int32_t i = 0; i < 9; ++i) {
      const auto near = by_block_.find(NodeAt(block + Cell{i % 3 - 1, i / 3 - 1}));
      if (near != by_block_.end() &&
          std::ranges::any_of(near->second, [&](Cell other) { return OverlapsAt(other - cell); })) {
        return false;
      }
    }
    by_block_[NodeAt(block)].push_back(cell);
    return true;
  }

 private:
  bool OverlapsAt(Cell offset) const {
    const Box shared = footprint_.bounds().Intersect(footprint_.bounds().Moved(offset));
    for (int32_t y = shared.top; y < shared.bottom && !shared.empty(); ++y) {
      if (footprint_.Row(y).Overlaps(footprint_.Row(y - offset.y).Moved(offset))) return true;
    }
    return false;
  }

  const Footprint& footprint_;
  absl::flat_hash_map<Node, std::vector<Cell>> by_block_;
};

class GridPlaces final : public Places {
 public:
  GridPlaces(const GridMap& map, const QueryContext& context, const Traveller& traveller)
      : query_(map, context, traveller), grid_(map.grid()), view_(query_.view()) {
    query_.StartAt(std::nullopt);
  }

  InterruptibleWork& work() override { return query_.work(); }

  absl::StatusOr<Node> Locate(const FieldName& field, const Location& location) override {
    ASSIGN_OR_RETURN(const Cell cell, query_.Locate(field, location));
    return NodeAt(cell);
  }

  Location LocationOf(Node place) const override {
    return grid_.levels().LocationOf(CellOf(place));
  }

  bool CanEnter(Node place) override { return view_.IsOpen(CellOf(place)); }

  std::vector<Node> SpreadFrom(Node first, size_t count) override {
    const Footprint& footprint = query_.rules().footprint();
    Crowd crowd(footprint);
    std::vector<Node> places;
    Neighbours space(view_, CellOf(first), Way::kForward, Neighbours::Moves::kAll);
    const Step seed = {first, 0};
    AStar(space, kNoHeuristic, {&seed, 1}, {.bucket_width = view_.cheapest().straight / 16}, work(),
          [&](const Visit& visit) {
            if (footprint.is_one_cell() || crowd.Add(CellOf(visit.node)))
              places.push_back(visit.node);
            return places.size() < count ? Verdict::kExpand : Verdict::kStop;
          });
    return places;
  }

  absl::Status CheckStepwise() const override {
    const Footprint& footprint = query_.rules().footprint();
    if (footprint.is_one_cell()) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrFormat(
        "movement.agent_size or agent_radius, of the request or the map, makes agents %d cells "
        "wide; allowed in a fleet: one cell",
        footprint.bounds().width()));
  }

  size_t count() const override {
    size_t open = 0;
    for (const uint8_t terrain : grid_.terrains()) {
      if (query_.rules().IsOpen(terrain)) open += grid_.CountOf(terrain);
    }
    return open;
  }

  bool CanStartAt(Node place) const override {
    const Cell cell = CellOf(place);
    return grid_.levels().Contains(cell) && query_.rules().IsOpen(grid_.TerrainAt(cell));
  }

  void ListSteps(Node place, Way way, std::vector<Node>& steps) override {
    const bool forward = way == Way::kForward;
    if (forward ? !CanStartAt(place) : !CanEnter(place)) return;
    const Cell cell = CellOf(place);
    uint32_t moves = forward || (grid_.barred() == nullptr && !view_.avoids())
                         ? view_.MovesFrom(cell)
                         : MovesInto(cell);
    for (; moves != 0; moves &= moves - 1)
      steps.push_back(NodeAt(cell + kDirections[std::countr_zero(moves)]));
    if (!grid_.links().MayTouch(place)) return;
    for (const Links::Arc& arc : grid_.links().At(place, way)) {
      if (IsUnlocked(arc) && (forward ? CanEnter(arc.there) : CanStartAt(arc.there)))
        steps.push_back(arc.there);
    }
  }

  std::optional<std::array<Node, 2>> Across(Node from, Node to) const override {
    const Cell a = CellOf(from);
    const Cell b = CellOf(to);
    if (SquaredDistance(a, b) != 2 || !grid_.tiling().has_diagonals()) return std::nullopt;
    return std::array{NodeAt({a.x, b.y}), NodeAt({b.x, a.y})};
  }

  bool MayJoin(Node from, Node to) const override {
    return SquaredDistance(CellOf(from), CellOf(to)) <= 2 ||
           std::ranges::count(grid_.links().At(from, Way::kForward), to, &Links::Arc::there) > 0;
  }

  uint32_t StepsAtLeast(Node from, Node to) const override {
    if (!grid_.links().empty()) return 0;
    const Metric ticks = {1, query_.rules().diagonals() == Diagonals::kNever ? 2.0 : 1.0};
    return static_cast<uint32_t>(
        grid_.tiling().CostAcross(ticks, CellOf(from), Box::Around(CellOf(to), 0)));
  }

  Path PathThrough(std::span<const Node> places, bool with_world_points) override {
    const Frame& frame = grid_.header().frame;
    const FrameTransform transform(frame);
    const Levels& levels = grid_.levels();
    Path path;
    path.x.reserve(places.size());
    path.y.reserve(places.size());
    for (size_t i = 0; i < places.size(); ++i) {
      if (i > 0 && places[i] != places[i - 1]) AddStep(places[i - 1], places[i], path);
      Cell cell = CellOf(places[i]);
      if (levels.count() > 1)
        cell = cell - levels.OriginOf(path.levels.emplace_back(levels.LevelOf(cell)));
      path.x.push_back(cell.x);
      path.y.push_back(cell.y);
      if (!with_world_points) continue;
      const Point point = transform.ToWorld(grid_.tiling().CentreOf(cell));
      path.world_x.push_back(point.x);
      path.world_y.push_back(point.y);
    }
    path.length *= frame.scale();
    return path;
  }

 private:
  // A bit for the direction of each neighbour from which `cell` can be entered.
  uint32_t MovesInto(Cell cell) {
    uint32_t moves = 0;
    for (int direction = 0; direction < 8; ++direction) {
      const Cell other = cell + kDirections[direction];
      if (CanStartAt(NodeAt(other)))
        moves |= (view_.MovesFrom(other) >> (direction ^ 4) & 1) << direction;
    }
    return moves;
  }

  bool IsUnlocked(const Links::Arc& arc) const {
    return query_.rules().IsOpen(grid_.links().all()[arc.link].terrain);
  }

  bool CanWalk(Cell from, Cell to) {
    return SquaredDistance(from, to) <= 2 &&
           (view_.MovesFrom(from) >> DirectionOf(to - from) & 1) != 0;
  }

  // `path` ends at `from`.
  void AddStep(Node from, Node to, Path& path) {
    if (grid_.links().MayTouch(from) && !CanWalk(CellOf(from), CellOf(to))) {
      const std::span<const Links::Arc> arcs = grid_.links().At(from, Way::kForward);
      const auto taken = std::ranges::find_if(
          arcs, [&](const Links::Arc& arc) { return arc.there == to && IsUnlocked(arc); });
      path.link_ids.push_back(grid_.links().all()[taken->link].id);
      path.link_steps.push_back(path.x.size() - 1);
    } else {
      path.length += Across(from, to) ? std::numbers::sqrt2 : 1;
    }
  }

  GridQuery query_;
  const Grid& grid_;
  GridView& view_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Places>> GridMap::PlacesFor(const QueryContext& context,
                                                           const Traveller& traveller) const {
  RETURN_IF_ERROR(GridQuery::Validate(*this, traveller));
  return std::make_unique<GridPlaces>(*this, context, traveller);
}

}  // namespace pathfinder
