#include "server/engine/cells/tiles/tile_matrix.h"

#include <algorithm>
#include <vector>

namespace pathfinder {
namespace {

int PositionInTile(Cell cell) { return cell.y * kTileSpan + cell.x; }

std::array<int, kBorderCells> BorderPositions(bool is_odd) {
  const Cell tile = {is_odd, 0};
  const TileLattice lattice(TileLattice::BoxOf(tile));
  std::array<int, kBorderCells> positions;
  for (int i = 0; i < kBorderCells; ++i)
    positions[i] = PositionInTile(lattice.SideOf(tile, i / kSideLanes).CellAt(i % kSideLanes) -
                                  tile * kTileStride);
  return positions;
}

void ListSteps(const TileGround& ground, const Rules& rules, TileSteps& steps) {
  for (auto& into : steps) into.fill(kInfinity);
  for (int cell = 0; cell < kTileCells; ++cell) {
    for (uint32_t moves = ground.moves[cell]; moves != 0; moves &= moves - 1) {
      const int direction = std::countr_zero(moves);
      const int next = cell + PositionInTile(kDirections[direction]);
      steps[next][direction] =
          (direction % 2 == 0 ? rules.steps().straight : rules.steps().diagonal) *
          rules.WeightOf(ground.terrains[next]);
    }
  }
}

// False unless each entry is exactly some int32_t times `unit`.
bool Narrow(const std::vector<double>& entries, double unit, std::vector<int32_t>& narrow) {
  narrow.resize(entries.size());
  bool exact = true;
  for (size_t i = 0; i < entries.size(); ++i) {
    narrow[i] =
        static_cast<int32_t>(std::min<double>(entries[i] / unit, TileKernels::kNoNarrowWay));
    exact &= entries[i] == kInfinity ||
             (narrow[i] < TileKernels::kNarrowLimit && narrow[i] * unit == entries[i]);
  }
  return exact;
}

}  // namespace

TileGround::TileGround(GridView& view, Cell tile) : is_odd((tile.x + tile.y) % 2 == 1) {
  const Box box = TileLattice::BoxOf(tile).Intersect(view.grid().bounds());
  const Bitmap& open = view.OpenIn(box).rows();
  for (Cell cell{0, box.top}; cell.y < box.bottom; ++cell.y) {
    for (uint64_t bits = open.From(box.left, cell.y) & ((1U << box.width()) - 1); bits != 0;
         bits &= bits - 1) {
      cell.x = box.left + std::countr_zero(bits);
      uint32_t leaving = 0;
      if (cell.x == box.right - 1) leaving |= 0b1000'0011;
      if (cell.y == box.bottom - 1) leaving |= 0b0000'1110;
      if (cell.x == box.left) leaving |= 0b0011'1000;
      if (cell.y == box.top) leaving |= 0b1110'0000;
      const int position = PositionInTile(cell - tile * kTileStride);
      moves[position] = view.MovesFrom(cell) & ~leaving;
      terrains[position] = view.grid().TerrainAt(cell);
    }
  }
}

TileMatrix::TileMatrix(const TileGround& ground, const GridView& view, RowMemory& memory,
                       const TileKernels& kernels)
    : unit_(std::max(view.rules().CommonWeight(view.grid().terrains()), 1.0)) {
  TileSteps steps;
  ListSteps(ground, view.rules(), steps);
  const std::array<int, kBorderCells> border = BorderPositions(ground.is_odd);
  std::vector<int> starts;
  for (int i = 0; i < kBorderCells; ++i) {
    if (ground.moves[border[i]] == 0 && std::ranges::min(steps[border[i]]) == kInfinity) continue;
    sources_ |= uint64_t{1} << i;
    starts.push_back(border[i]);
  }
  for (int side = 0; side < 4; ++side) first_rows_[side] = RankOf(side * kSideLanes);

  std::vector<double> entries(starts.size() * kBorderCells);
  std::vector<Arrivals> arrivals(starts.size());
  TileFloods floods;
  for (size_t first = 0; first < starts.size(); first += TileFloods::kLanes) {
    const size_t lanes = std::min<size_t>(TileFloods::kLanes, starts.size() - first);
    for (auto& costs : floods.costs) costs.fill(kInfinity);
    for (size_t lane = 0; lane < lanes; ++lane)
      floods.costs[TileFloods::kPadding + starts[first + lane]][lane] = 0;
    kernels.flood(steps, floods);
    for (size_t lane = 0; lane < lanes; ++lane) {
      for (int i = 0; i < kBorderCells; ++i) {
        entries[(first + lane) * kBorderCells + i] =
            floods.costs[TileFloods::kPadding + border[i]][lane];
      }
      for (int word = 0; word < TileFloods::kWords; ++word)
        arrivals[first + lane][word] = floods.arrivals[word][lane];
    }
  }

  std::vector<int32_t> narrow;
  is_wide_ = !Narrow(entries, unit_, narrow);
  const std::span<const std::byte> costs =
      is_wide_ ? std::as_bytes(std::span(entries)) : std::as_bytes(std::span(narrow));
  const std::span<const std::byte> ways = std::as_bytes(std::span(arrivals));
  const std::shared_ptr<std::byte> rows = memory.Allocate(costs.size() + ways.size());
  std::ranges::copy(ways, std::ranges::copy(costs, rows.get()).out);
  rows_ = rows;
}

}  // namespace pathfinder
