// Left to itself, METIS draws from the process's rand(), cannot be stopped, and raises SIGABRT when
// memory runs out. It calls its support library through the dynamic linker, so the definitions at
// the end of this file take the place of those that do so. METIS_NodeND is not used because it
// also replaces the handlers of SIGTERM and SIGABRT.

#include "server/engine/graph/hierarchy/separator.h"

#include <metis.h>

#include <algorithm>
#include <array>
#include <new>
#include <random>

#include "server/base/memory_account.h"

// NOLINTBEGIN(readability-identifier-naming): METIS's names.
extern "C" {
int gk_malloc_init();
void gk_malloc_cleanup(int show_statistics);
size_t gk_GetCurMemoryUsed();
}
// NOLINTEND(readability-identifier-naming)

namespace pathfinder {
namespace {

// Unwinds METIS's frames.
struct MetisStopped {};

// The state of one call. When it ends, all that METIS still holds is freed.
class MetisCall {
 public:
  // METIS allocates with malloc, which the account does not see, so `bytes` are charged for it.
  MetisCall(size_t bytes, size_t headroom, InterruptibleWork& work)
      : bytes_(bytes), headroom_(headroom), work_(work) {
    MemoryAccount::Charge(bytes_);
    if (gk_malloc_init() == 0) {
      MemoryAccount::Credit(bytes_);
      throw std::bad_alloc();
    }
    current_ = this;
  }
  MetisCall(const MetisCall&) = delete;
  MetisCall& operator=(const MetisCall&) = delete;
  ~MetisCall() {
    current_ = nullptr;
    gk_malloc_cleanup(0);
    MemoryAccount::Credit(bytes_);
  }

  // METIS draws numbers at every level of its coarsening, which makes this the place to stop it.
  static uint32_t Draw() {
    MetisCall& call = *current_;
    if (++call.draws_ % kDrawsPerCheck == 0 &&
        (!call.work_.Spend(kDrawsPerCheck) ||
         gk_GetCurMemoryUsed() + call.headroom_ > call.bytes_)) {
      throw MetisStopped();
    }
    return call.random_();
  }

 private:
  static constexpr int kDrawsPerCheck = 32;
  static inline thread_local MetisCall* current_ = nullptr;

  const size_t bytes_;
  const size_t headroom_;  // For what it allocates between two checks.
  InterruptibleWork& work_;
  std::minstd_rand random_;
  uint64_t draws_ = 0;
};

}  // namespace

std::vector<int32_t> FindSeparator(const Adjacency& graph, size_t max_bytes,
                                   InterruptibleWork& work) {
  constexpr idx_t kInSeparator = 2;
  std::array<idx_t, METIS_NOPTIONS> options;
  METIS_SetDefaultOptions(options.data());
  options[METIS_OPTION_UFACTOR] = 400;  // Uneven parts allow smaller separators.
  idx_t nodes = graph.size();
  idx_t separator_size = 0;
  std::vector<idx_t> sides(nodes);
  const size_t one_level = size_t{24} * nodes + 8 * graph.neighbours.size();
  try {
    const MetisCall call(std::min(max_bytes, 6 * one_level + (128 << 10)), one_level, work);
    // It only reads the graph.
    if (METIS_ComputeVertexSeparator(&nodes, const_cast<idx_t*>(graph.first.data()),
                                     const_cast<idx_t*>(graph.neighbours.data()), nullptr,
                                     options.data(), &separator_size, sides.data()) != METIS_OK) {
      return {};
    }
  } catch (const MetisStopped&) {
    return {};
  }
  const bool splits = std::ranges::count(sides, 0) > 0 && std::ranges::count(sides, 1) > 0;
  std::vector<int32_t> separator;
  for (int32_t node = 0; node < nodes; ++node) {
    if (!splits || sides[node] == kInSeparator) separator.push_back(node);
  }
  return separator;
}

}  // namespace pathfinder

// NOLINTBEGIN(readability-identifier-naming): METIS's names.
extern "C" {
void gk_randinit(uint64_t /*seed*/) {}
uint32_t gk_randint32() { return pathfinder::MetisCall::Draw(); }
void gk_errexit(int /*signal*/, char* /*format*/, ...) { throw std::bad_alloc(); }
}
// NOLINTEND(readability-identifier-naming)
