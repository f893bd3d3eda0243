// A rectangle of bits that can be read 56 at a time from any position.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SPACES_BITMAP_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SPACES_BITMAP_H_

#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "server/engine/core/geometry.h"
#include "server/engine/core/memory_meter.h"

namespace pathfinder {

// Holds whole blocks of 64 x 64 bits, with a row of zeros above and below and a word of zeros
// between rows, so that readers need no bounds checks.
class Bitmap {
  static_assert(std::endian::native == std::endian::little);

 public:
  static constexpr int32_t kBlockSide = 64;
  static constexpr int32_t kBitsPerRead = 57;

  Bitmap() = default;

  // Both are multiples of kBlockSide.
  Bitmap(int32_t width, int32_t height)
      : stride_(width / kBlockSide + 1), words_(stride_ * (height + 2) + 2) {}

  // Bit 0 is (x,y), bit 1 is (x+1,y), and so on for kBitsPerRead bits. x and y are at least -1.
  uint64_t From(int32_t x, int32_t y) const { return Load(x >> 3, y) >> (x & 7); }

  // Bit 63 is (x,y), bit 62 is (x-1,y), and so on.
  uint64_t Until(int32_t x, int32_t y) const { return Load((x >> 3) - 7, y) << (7 - (x & 7)); }

  bool Test(int32_t x, int32_t y) const { return (Row(y)[x >> 6] >> (x & 63) & 1) != 0; }

  // The least x in [from, end) whose bit is `value`, or `end`.
  int32_t Next(bool value, int32_t from, int32_t end, int32_t y) const {
    for (int32_t x = from; x < end; x += kBitsPerRead) {
      const int32_t skipped = std::countr_zero(value ? From(x, y) : ~From(x, y));
      if (skipped < kBitsPerRead) return std::min(x + skipped, end);
    }
    return end;
  }

  uint64_t* Row(int32_t y) { return &words_[(y + 1) * stride_ + 1]; }
  const uint64_t* Row(int32_t y) const { return &words_[(y + 1) * stride_ + 1]; }

  void Clear(const Box& box);

  // `blocks` is made of whole blocks, in this bitmap's coordinates.
  void Copy(const Bitmap& source, const Box& blocks);
  void CopyTransposed(const Bitmap& source, const Box& blocks);

  size_t bytes() const { return BytesOf(words_); }

 private:
  uint64_t Load(int32_t byte, int32_t y) const {
    uint64_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(Row(y)) + byte, sizeof(bits));
    return bits;
  }

  ptrdiff_t stride_ = 0;
  std::vector<uint64_t> words_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SPACES_BITMAP_H_
