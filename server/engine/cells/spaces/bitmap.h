// A rectangle of bits that can be read 56 at a time from any position.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SPACES_BITMAP_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SPACES_BITMAP_H_

#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

#include "server/engine/cells/values/edited_pages.h"
#include "server/engine/core/geometry.h"
#include "server/engine/core/memory_meter.h"

namespace pathfinder {

// Holds whole blocks of 64 x 64 bits, with a row of zeros above and below and a word of zeros
// between rows, so that readers need no bounds checks. A copy shares every row until it writes to
// it.
class Bitmap {
  static_assert(std::endian::native == std::endian::little);

 public:
  static constexpr int32_t kBlockSide = 64;
  static constexpr int32_t kBitsPerRead = 57;

  Bitmap() = default;

  // Both are multiples of kBlockSide.
  Bitmap(int32_t width, int32_t height, const std::shared_ptr<MemoryMeter>& meter);

  // One row, which need not be found again for each read. Borrows from the bitmap.
  class Line {
   public:
    explicit Line(const uint64_t* words) : bytes_(reinterpret_cast<const char*>(words)) {}

    // Bit 0 is x, bit 1 is x+1, and so on for kBitsPerRead bits. x is at least -1.
    uint64_t From(int32_t x) const { return Load(x >> 3) >> (x & 7); }

    // Bit 63 is x, bit 62 is x-1, and so on.
    uint64_t Until(int32_t x) const { return Load((x >> 3) - 7) << (7 - (x & 7)); }

   private:
    uint64_t Load(int32_t byte) const {
      uint64_t bits = 0;
      std::memcpy(&bits, bytes_ + byte, sizeof(bits));
      return bits;
    }

    const char* bytes_;
  };

  // y is at least -1.
  Line LineAt(int32_t y) const { return Line(Row(y)); }
  uint64_t From(int32_t x, int32_t y) const { return LineAt(y).From(x); }

  bool Test(int32_t x, int32_t y) const { return (Row(y)[x >> 6] >> (x & 63) & 1) != 0; }

  // The least x in [from, end) whose bit is `value`, or `end`.
  int32_t Next(bool value, int32_t from, int32_t end, int32_t y) const {
    for (int32_t x = from; x < end; x += kBitsPerRead) {
      const int32_t skipped = std::countr_zero(value ? From(x, y) : ~From(x, y));
      if (skipped < kBitsPerRead) return std::min(x + skipped, end);
    }
    return end;
  }

  const uint64_t* Row(int32_t y) const {
    const uint64_t* edited = edited_.Find(y + 1);
    return (edited != nullptr ? edited : OriginalRow(y)) + 1;
  }

  uint64_t* RowToWrite(int32_t y) {
    return (block_.use_count() == 1 && edited_.empty() ? OriginalRow(y)
                                                       : edited_.Own(y + 1, OriginalRow(y))) +
           1;
  }

  bool is_edited() const { return !edited_.empty(); }

  // Calls `visit`, row by row, with each bit that differs in `other`, which is as large. Shared
  // rows are not read.
  template <typename Visitor>
  void ForEachDifference(const Bitmap& other, Visitor visit) const {
    const auto compare = [&](int32_t y) {
      const uint64_t* mine = Row(y);
      const uint64_t* theirs = other.Row(y);
      for (int32_t word = 0; word < stride_ - 1; ++word) {
        for (uint64_t bits = mine[word] ^ theirs[word]; bits != 0; bits &= bits - 1)
          visit(Cell{word * kBlockSide + std::countr_zero(bits), y});
      }
    };
    if (block_ == other.block_) {
      edited_.ForEachDifference(other.edited_,
                                [&](size_t page) { compare(static_cast<int32_t>(page) - 1); });
    } else {
      for (int32_t y = 0; y < height_; ++y) compare(y);
    }
  }

  void Flip(int32_t x, int32_t y) { RowToWrite(y)[x >> 6] ^= uint64_t{1} << (x & 63); }
  void Clear(const Box& box);

  // `blocks` is made of whole blocks, in this bitmap's coordinates.
  void Copy(const Bitmap& source, const Box& blocks);
  void CopyTransposed(const Bitmap& source, const Box& blocks);

  size_t BytesSharedWith(const Bitmap& other) const;

 private:
  struct Block {
    std::vector<uint64_t> words;
    MemoryCharge charge;
  };

  // From the word of zeros before it.
  uint64_t* OriginalRow(int32_t y) const { return words_ + (y + 1) * stride_; }

  ptrdiff_t stride_ = 0;
  int32_t height_ = 0;
  std::shared_ptr<Block> block_;
  uint64_t* words_ = nullptr;  // The block's.
  EditedPages<uint64_t> edited_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SPACES_BITMAP_H_
