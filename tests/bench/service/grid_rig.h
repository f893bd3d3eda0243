// A server that holds one grid, indexed, and a copy of it for Boost.

#ifndef PATHFINDER_TESTS_BENCH_SERVICE_GRID_RIG_H_
#define PATHFINDER_TESTS_BENCH_SERVICE_GRID_RIG_H_

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "tests/bench/service/cell_deck.h"
#include "tests/bench/service/rig.h"
#include "tests/support/plain_grid.h"

namespace pathfinder::test {

class GridRig {
 public:
  struct Speed {
    double seconds;  // The server's, for each trip that has a path.
    double boost_seconds;

    double speedup() const { return boost_seconds / seconds; }
  };

  // `more` is further fields of the Grid, in protobuf's text format.
  explicit GridRig(PlainGrid grid, const std::string& more = "");

  double index_bytes_per_cell() const { return index_bytes_per_cell_; }

  // Later calls are on a new fork of the original, in which that many cells have become each
  // terrain.
  void MoveToFork(const std::vector<std::pair<uint32_t, size_t>>& changes);

  // Sets the cells, and waits until no index work is left.
  void Edit(const std::vector<Xy>& cells, uint32_t terrain);

  // Asks for each once, in FindPaths of 100, and returns the server's CPU seconds in all.
  double Ask(std::vector<v1::FindPathRequest> requests,
             std::vector<v1::FindPathResponse>& responses) const;

  // Boost answers every `stride`th, and must agree.
  Speed Travel(const std::vector<v1::FindPathRequest>& requests, size_t stride) const;

  // The same with 20 trips and one edit every 10 ms. Every other edit opens or cheapens a cell.
  Speed TravelDuringEdits(const std::vector<v1::FindPathRequest>& requests, size_t stride);

 private:
  double BoostSeconds(const std::vector<v1::FindPathRequest>& requests,
                      const std::vector<v1::FindPathResponse>& responses, size_t stride) const;
  v1::EditMapRequest Editing(const std::vector<Xy>& cells, uint32_t terrain);

  const PlainGrid original_;
  PlainGrid grid_;
  const v1::UploadMapRequest upload_;
  std::string map_id_ = upload_.map_id();
  const Rig rig_{{"--cache-mb", "4000"}};
  double index_bytes_per_cell_ = 0;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_SERVICE_GRID_RIG_H_
