#include "server/engine/cells/tiles/kernels.h"

#include "server/engine/cells/tiles/bound_kernel.h"
#include "server/engine/cells/tiles/flood_kernel.h"
#include "server/engine/cells/tiles/relax_kernel.h"

namespace pathfinder {
namespace tile_kernels {
namespace {

constexpr TileKernels kPortableKernels = {RelaxNarrow<Vectors128>, RelaxWide<Vectors128>,
                                          BoundByDistance<Vectors128>, BoundByLandmarks<Vectors128>,
                                          FloodTile<Vectors128>};

#ifdef __x86_64__
// A template cannot take its instruction set as a parameter, so each kernel is inlined into this.
template <auto kKernel, typename Result, typename... Arguments>
[[gnu::target("avx2")]] Result WithAvx2(Arguments... arguments) {
  return kKernel(arguments...);
}

constexpr TileKernels kAvx2Kernels = {
    WithAvx2<RelaxNarrow<Vectors256>>, WithAvx2<RelaxWide<Vectors256>>,
    WithAvx2<BoundByDistance<Vectors256>>, WithAvx2<BoundByLandmarks<Vectors256>>,
    WithAvx2<FloodTile<Vectors256>>};
#endif

}  // namespace
}  // namespace tile_kernels

std::span<const TileKernels> TileKernels::Available() {
#ifdef __x86_64__
  static constexpr std::array kWithAvx2 = {tile_kernels::kAvx2Kernels,
                                           tile_kernels::kPortableKernels};
  if (__builtin_cpu_supports("avx2")) return kWithAvx2;
#endif
  return {&tile_kernels::kPortableKernels, 1};
}

}  // namespace pathfinder
