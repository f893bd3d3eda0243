#include "server/engine/cells/values/tiled_bytes.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <optional>

namespace pathfinder {

TiledBytes::TiledBytes(int32_t width, int32_t height, uint8_t filler, ReadRow read_row,
                       const std::shared_ptr<MemoryMeter>& meter)
    : bounds_{0, 0, width, height}, tiles_across_((width + kTileMask) >> kTileShift) {
  const size_t count = tiles_across_ * ((height + kTileMask) >> kTileShift);
  auto block = std::make_shared<Block>();
  std::vector<Tile>& kept = block->tiles;
  kept.reserve(count);
  std::vector<uint32_t> positions;
  std::array<std::optional<uint32_t>, 256> plain_tiles;
  const size_t stride = tiles_across_ * kTileSide;
  std::vector<uint8_t> band(stride * kTileSide);
  for (int32_t top = 0; top < height; top += kTileSide) {
    std::ranges::fill(band, filler);
    for (int32_t y = top; y < std::min(top + kTileSide, height); ++y) {
      read_row(y, &band[(y - top) * stride]);
    }
    for (size_t left = 0; left < stride; left += kTileSide) {
      Tile tile;
      for (int32_t y = 0; y < kTileSide; ++y) {
        std::memcpy(&tile[OffsetInTile({0, y})], &band[y * stride + left], kTileSide);
      }
      const bool is_plain = std::equal(tile.begin() + 1, tile.end(), tile.begin());
      if (is_plain && !plain_tiles[tile[0]]) plain_tiles[tile[0]] = kept.size();
      positions.push_back(is_plain ? *plain_tiles[tile[0]] : kept.size());
      if (positions.back() == kept.size()) kept.push_back(tile);
    }
  }
  kept.shrink_to_fit();
  block->by_index.reserve(count);
  for (const uint32_t position : positions) block->by_index.push_back(&kept[position]);
  block->charge = MemoryCharge(meter, BytesOf(kept, block->by_index));
  originals_ = block->by_index;
  block_ = std::move(block);
  edited_ = {count, 1, meter};
}

void TiledBytes::AppendTo(std::string& bytes, const Box& box) const {
  for (int32_t y = box.top; y < box.bottom; ++y) {
    for (int32_t x = box.left; x < box.right;) {
      const std::span<const uint8_t> run = RunAt({x, y});
      const int32_t length = std::min<int32_t>(run.size(), box.right - x);
      bytes.append(reinterpret_cast<const char*>(run.data()), length);
      x += length;
    }
  }
}

void TiledBytes::Set(Cell cell, uint8_t value) {
  const size_t index = TileIndex(cell);
  (*edited_.Own(index, originals_[index]))[OffsetInTile(cell)] = value;
}

std::vector<Box> TiledBytes::ChangesFrom(const TiledBytes& other) const {
  std::vector<Box> changes;
  const auto compare = [&](size_t index) {
    const Tile& mine = TileAt(index);
    const Tile& theirs = other.TileAt(index);
    if (mine == theirs) return;
    const Box tile = TileBox(index);
    Box changed;
    for (int32_t y = tile.top; y < tile.bottom; ++y) {
      const size_t row = OffsetInTile({0, y});
      if (std::memcmp(&mine[row], &theirs[row], tile.width()) == 0) continue;
      Box part = {tile.left, y, tile.right, y + 1};
      const auto same_at = [&](int32_t x) {
        return mine[row + x - tile.left] == theirs[row + x - tile.left];
      };
      while (same_at(part.left)) ++part.left;
      while (same_at(part.right - 1)) --part.right;
      changed = changed.empty() ? part : changed.Union(part);
    }
    if (!changed.empty()) changes.push_back(changed);
  };
  if (block_ == other.block_) {
    edited_.ForEachDifference(other.edited_, compare);
  } else {
    for (size_t index = 0; index < originals_.size(); ++index) compare(index);
  }
  return changes;
}

std::vector<Box> TiledBytes::NonZeroTiles() const {
  std::vector<Box> boxes;
  const Tile* zeros = nullptr;
  for (size_t i = 0; i < originals_.size(); ++i) {
    if (&TileAt(i) == zeros) continue;
    if (TileAt(i) == Tile{}) {
      zeros = &TileAt(i);
    } else {
      boxes.push_back(TileBox(i));
    }
  }
  return boxes;
}

Box TiledBytes::TileBox(size_t index) const {
  const auto left = static_cast<int32_t>(index % tiles_across_) << kTileShift;
  const auto top = static_cast<int32_t>(index / tiles_across_) << kTileShift;
  return bounds_.Intersect({left, top, left + kTileSide, top + kTileSide});
}

size_t TiledBytes::BytesSharedWith(const TiledBytes& other) const {
  if (block_ == nullptr || block_ != other.block_) return 0;
  return block_->charge.bytes() + edited_.BytesSharedWith(other.edited_);
}

Patch TiledBytes::PatchAcrossTiles(Cell cell) const {
  Patch patch = {};
  for (int32_t i = 0; i < 9; ++i) {
    const Cell inside = {std::clamp(cell.x + i % 3 - 1, 0, bounds_.right - 1),
                         std::clamp(cell.y + i / 3 - 1, 0, bounds_.bottom - 1)};
    patch.rows[i / 3] |= At(inside) << 8 * (i % 3);
  }
  return patch;
}

}  // namespace pathfinder
