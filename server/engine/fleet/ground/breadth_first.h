// Visits places in order of their steps from some seeds.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_GROUND_BREADTH_FIRST_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_GROUND_BREADTH_FIRST_H_

#include <cstdint>
#include <span>

#include "server/engine/fleet/ground/step_graph.h"

namespace pathfinder::fleet {

// Reusable. Borrows the graph.
class BreadthFirst {
 public:
  struct Reached {
    Place place;
    Tick steps;
    uint32_t seed;    // Its index.
    uint32_t parent;  // In reached(). A seed is its own.
  };

  explicit BreadthFirst(StepGraph& graph) : graph_(graph) {}

  // `visit` gives a Verdict on each Reached. No seed is listed twice.
  template <typename Visitor>
  void Run(std::span<const Place> seeds, Way way, Visitor visit) {
    ++stamp_;
    reached_.clear();
    for (uint32_t i = 0; i < seeds.size(); ++i) {
      stamps_[seeds[i]] = stamp_;
      reached_.push_back({seeds[i], 0, i, i});
    }
    for (uint32_t i = 0; i < reached_.size() && graph_.work().Spend(); ++i) {
      if (i + 8 < reached_.size()) {
        graph_.Prefetch(reached_[i + 8].place);
        graph_.PrefetchSteps(reached_[i + 4].place);
      }
      const Reached here = reached_[i];
      const Verdict verdict = visit(here);
      if (verdict == Verdict::kStop) return;
      if (verdict == Verdict::kSkip) continue;
      for (const Place next : graph_.Steps(here.place, way)) {
        if (std::exchange(stamps_[next], stamp_) != stamp_)
          reached_.push_back({next, here.steps + 1, here.seed, i});
      }
    }
  }

  // By the last run.
  std::span<const Reached> reached() const { return reached_; }

 private:
  StepGraph& graph_;
  PerPlace<uint32_t> stamps_;
  uint32_t stamp_ = 0;
  Table<Reached> reached_;
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_GROUND_BREADTH_FIRST_H_
