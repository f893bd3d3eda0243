#include "server/engine/fleet/assignment.h"

#include <algorithm>
#include <numeric>

#include "server/engine/core/geometry.h"

namespace pathfinder {
namespace {

// When all rows prefer the same columns, as units far from their places do, prices that even those
// out keep the augmenting paths short. A column that may be left over must start at 0.
std::vector<double> FirstPrices(std::span<const double> costs, size_t columns,
                                InterruptibleWork& work) {
  std::vector<double> prices(columns);
  if (costs.size() != columns * columns) return prices;
  for (size_t row = 0; row < columns && work.Spend(1 + columns / 16); ++row) {
    for (size_t column = 0; column < columns; ++column)
      prices[column] -= costs[row * columns + column] / static_cast<double>(columns);
  }
  return prices;
}

// The row for each column, by shortest augmenting paths. Costs are finite, and there are no more
// rows than columns.
std::vector<uint32_t> AssignEveryRow(std::span<const double> costs, size_t columns,
                                     InterruptibleWork& work) {
  std::vector<uint32_t> row_of(columns, kUnassigned);
  std::vector<double> prices = FirstPrices(costs, columns, work);
  std::vector<double> detours(columns);
  std::vector<uint32_t> came_from(columns);  // A column, or kUnassigned for the new row.
  std::vector<uint32_t> unsettled(columns);  // Then the settled ones.
  for (uint32_t new_row = 0; new_row < costs.size() / columns; ++new_row) {
    std::iota(unsettled.begin(), unsettled.end(), 0);
    std::ranges::fill(detours, kInfinity);
    size_t left = columns;
    uint32_t column = kUnassigned;
    for (uint32_t row = new_row; row != kUnassigned; row = row_of[column]) {
      if (!work.Spend(1 + left / 16)) return row_of;
      const double* const own = &costs[row * columns];
      const double base = row == new_row ? 0 : detours[column] - (own[column] + prices[column]);
      size_t nearest = 0;
      double least = kInfinity;
      for (size_t i = 0; i < left; ++i) {
        const uint32_t other = unsettled[i];
        if (const double detour = base + own[other] + prices[other]; detour < detours[other]) {
          detours[other] = detour;
          came_from[other] = column;
        }
        if (detours[other] < least || (detours[other] == least && row_of[other] == kUnassigned)) {
          least = detours[other];
          nearest = i;
        }
      }
      column = unsettled[nearest];
      std::swap(unsettled[nearest], unsettled[--left]);
    }
    for (size_t i = left; i < columns; ++i)
      prices[unsettled[i]] += detours[column] - detours[unsettled[i]];
    for (; column != kUnassigned; column = came_from[column])
      row_of[column] = came_from[column] == kUnassigned ? new_row : row_of[came_from[column]];
  }
  return row_of;
}

}  // namespace

std::vector<uint32_t> Assign(std::span<double> costs, size_t columns, InterruptibleWork& work) {
  const size_t rows = costs.size() / columns;
  double most = 0;
  for (size_t row = 0; row < rows && work.Spend(1 + columns / 16); ++row) {
    for (const double cost : costs.subspan(row * columns, columns))
      most = cost == kInfinity ? most : std::max(most, cost);
  }
  const double forbidden = (most + 1) * static_cast<double>(rows + 1);
  for (size_t row = 0; row < rows && work.Spend(1 + columns / 16); ++row)
    std::ranges::replace(costs.subspan(row * columns, columns), kInfinity, forbidden);

  std::vector<uint32_t> column_of(rows, kUnassigned);
  if (rows <= columns) {
    const std::vector<uint32_t> row_of = AssignEveryRow(costs, columns, work);
    for (uint32_t column = 0; column < columns; ++column) {
      if (row_of[column] != kUnassigned) column_of[row_of[column]] = column;
    }
  } else {
    std::vector<double> transposed(costs.size());
    for (size_t i = 0; i < costs.size(); ++i)
      transposed[i % columns * rows + i / columns] = costs[i];
    column_of = AssignEveryRow(transposed, rows, work);
  }
  for (size_t row = 0; row < rows; ++row) {
    if (column_of[row] != kUnassigned && costs[row * columns + column_of[row]] == forbidden)
      column_of[row] = kUnassigned;
  }
  return column_of;
}

}  // namespace pathfinder
