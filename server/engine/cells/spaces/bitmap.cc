#include "server/engine/cells/spaces/bitmap.h"

#include <algorithm>
#include <array>

namespace pathfinder {
namespace {

using Square = std::array<uint64_t, Bitmap::kBlockSide>;

// Swaps the off-diagonal quarters of the block, then of each quarter, down to single bits.
void Transpose(Square& block) {
  uint64_t low_halves = 0xFFFF'FFFF;
  for (int side = 32; side > 0; side /= 2, low_halves ^= low_halves << side) {
    for (int top = 0; top < Bitmap::kBlockSide; top += 2 * side) {
      for (int y = top; y < top + side; ++y) {
        const uint64_t differing = ((block[y] >> side) ^ block[y + side]) & low_halves;
        block[y] ^= differing << side;
        block[y + side] ^= differing;
      }
    }
  }
}

}  // namespace

Bitmap::Bitmap(int32_t width, int32_t height, const std::shared_ptr<MemoryMeter>& meter)
    : stride_(width / kBlockSide + 1),
      height_(height),
      block_(std::make_shared<Block>()),
      edited_(height + 2, stride_ + 1, meter) {
  block_->words.resize(stride_ * (height + 2) + 2);
  block_->charge = MemoryCharge(meter, BytesOf(block_->words));
  words_ = block_->words.data();
}

size_t Bitmap::BytesSharedWith(const Bitmap& other) const {
  if (block_ == nullptr || block_ != other.block_) return 0;
  return block_->charge.bytes() + edited_.BytesSharedWith(other.edited_);
}

void Bitmap::Clear(const Box& box) {
  if (box.empty()) return;
  const int32_t first = box.left / kBlockSide;
  const int32_t last = (box.right - 1) / kBlockSide;
  const uint64_t before = (uint64_t{1} << (box.left % kBlockSide)) - 1;
  const uint64_t after = ~uint64_t{1} << ((box.right - 1) % kBlockSide);
  for (int32_t y = box.top; y < box.bottom; ++y) {
    uint64_t* row = RowToWrite(y);
    if (first == last) {
      row[first] &= before | after;
    } else {
      row[first] &= before;
      std::fill(row + first + 1, row + last, 0);
      row[last] &= after;
    }
  }
}

void Bitmap::Copy(const Bitmap& source, const Box& blocks) {
  const int32_t first = blocks.left / kBlockSide;
  for (int32_t y = blocks.top; y < blocks.bottom; ++y) {
    std::copy_n(source.Row(y) + first, blocks.width() / kBlockSide, RowToWrite(y) + first);
  }
}

void Bitmap::CopyTransposed(const Bitmap& source, const Box& blocks) {
  Square block;
  for (int32_t top = blocks.top; top < blocks.bottom; top += kBlockSide) {
    for (int32_t left = blocks.left; left < blocks.right; left += kBlockSide) {
      for (int32_t i = 0; i < kBlockSide; ++i) block[i] = source.Row(left + i)[top / kBlockSide];
      Transpose(block);
      for (int32_t i = 0; i < kBlockSide; ++i) RowToWrite(top + i)[left / kBlockSide] = block[i];
    }
  }
}

}  // namespace pathfinder
