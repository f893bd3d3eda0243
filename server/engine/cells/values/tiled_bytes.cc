#include "server/engine/cells/values/tiled_bytes.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <optional>

namespace pathfinder {

TiledBytes::TiledBytes(int32_t width, int32_t height, uint8_t filler, ReadRow read_row,
                       const std::shared_ptr<MemoryMeter>& meter)
    : bounds_{0, 0, width, height},
      tiles_across_((width + kTileMask) >> kTileShift),
      block_(std::make_shared<Block>()),
      tiles_(tiles_across_ * ((height + kTileMask) >> kTileShift)),
      charge_(meter, BytesOf(tiles_)) {
  std::vector<Tile>& kept = block_->tiles;
  kept.reserve(tiles_.size());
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
  block_->charge = MemoryCharge(meter, BytesOf(kept));
  for (size_t i = 0; i < tiles_.size(); ++i) tiles_[i] = {block_, &kept[positions[i]]};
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

void TiledBytes::Set(Cell cell, uint8_t value, const TiledBytes& original) {
  std::shared_ptr<Tile>& tile = tiles_[TileIndex(cell)];
  if (tile == original.tiles_[TileIndex(cell)]) {
    edited_tiles_ += IsInBlock(tile.get());
    const auto copy = std::make_shared<EditedTile>(
        EditedTile{*tile, MemoryCharge(charge_.meter(), sizeof(EditedTile))});
    tile = {copy, &copy->tile};
  }
  (*tile)[OffsetInTile(cell)] = value;
}

std::vector<Box> TiledBytes::ChangesFrom(const TiledBytes& other) const {
  std::vector<Box> changes;
  for (size_t i = 0; i < tiles_.size(); ++i) {
    if (tiles_[i] != other.tiles_[i] && *tiles_[i] != *other.tiles_[i])
      changes.push_back(TileBox(i));
  }
  return changes;
}

std::vector<Box> TiledBytes::NonZeroTiles() const {
  std::vector<Box> boxes;
  const Tile* zeros = nullptr;
  for (size_t i = 0; i < tiles_.size(); ++i) {
    if (tiles_[i].get() == zeros) continue;
    if (*tiles_[i] == Tile{}) {
      zeros = tiles_[i].get();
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

size_t TiledBytes::memory_bytes() const {
  return block_ == nullptr
             ? 0
             : charge_.bytes() + block_->charge.bytes() + edited_tiles_ * sizeof(EditedTile);
}

size_t TiledBytes::BytesSharedWith(const TiledBytes& other) const {
  if (block_ == nullptr || block_ != other.block_) return 0;
  size_t bytes = block_->charge.bytes();
  if (edited_tiles_ == 0 || other.edited_tiles_ == 0) return bytes;
  for (size_t i = 0; i < tiles_.size(); ++i) {
    if (tiles_[i] == other.tiles_[i] && !IsInBlock(tiles_[i].get())) bytes += sizeof(EditedTile);
  }
  return bytes;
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

bool TiledBytes::IsInBlock(const Tile* tile) const {
  return std::less_equal()(&std::as_const(*block_).tiles.front(), tile) &&
         std::less_equal()(tile, &std::as_const(*block_).tiles.back());
}

}  // namespace pathfinder
