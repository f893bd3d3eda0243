#include "client/formats/tiled/tile_data.h"

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::formats::tiled {
namespace {

static_assert(std::endian::native == std::endian::little, "tile IDs are copied as stored");

using Gids = std::vector<uint32_t>;

absl::Status WrongCount(size_t found, size_t count) {
  return Invalid("holds ", Count(found, "tile"), ", but its size calls for ", count);
}

absl::Status TooManyTiles(size_t count) {
  return Invalid("holds more than the ", Count(count, "tile"), " that its size calls for");
}

// Each of these fills `gids` as far as it can and returns the bytes written.

absl::StatusOr<size_t> Inflate(std::string& packed, Gids& gids) {
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  z_stream stream = {};
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = packed.size();
  stream.next_out = reinterpret_cast<Bytef*>(gids.data());
  stream.avail_out = gids.size() * sizeof(uint32_t);
  inflateInit2(&stream, kZlibOrGzip);
  const int result = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (result == Z_STREAM_END) return stream.total_out;
  if (result == Z_BUF_ERROR && stream.avail_in > 0) return TooManyTiles(gids.size());
  return Invalid("its compressed tiles are damaged or truncated");
}

absl::StatusOr<size_t> Unzstd(const std::string& packed, Gids& gids) {
  const size_t size =
      ZSTD_decompress(gids.data(), gids.size() * sizeof(uint32_t), packed.data(), packed.size());
  if (ZSTD_isError(size) == 0) return size;
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return TooManyTiles(gids.size());
  return Invalid("its compressed tiles are damaged or truncated");
}

absl::StatusOr<size_t> Unpack(std::string packed, const std::string& compression, Gids& gids) {
  if (compression == "zlib" || compression == "gzip") return Inflate(packed, gids);
  if (compression == "zstd") return Unzstd(packed, gids);
  if (!compression.empty()) return Invalid("unknown compression ", Quote(compression));
  if (packed.size() > gids.size() * sizeof(uint32_t)) return TooManyTiles(gids.size());
  std::memcpy(gids.data(), packed.data(), packed.size());
  return packed.size();
}

absl::StatusOr<Gids> FromBase64(const std::string& text, const std::string& compression,
                                size_t count) {
  std::string packed;
  if (!absl::Base64Unescape(text, &packed)) return Invalid("its tiles are not valid base64");
  Gids gids(count);
  ASSIGN_OR_RETURN(const size_t size, Unpack(std::move(packed), compression, gids));
  gids.resize(size / sizeof(uint32_t));
  return gids;
}

// Some exporters write a flipped tile as a negative 32-bit number.
bool IsGid(int64_t number) { return number >= INT32_MIN && number <= UINT32_MAX; }

absl::StatusOr<Gids> FromCsv(const std::string& text, size_t count) {
  Gids gids;
  for (const absl::string_view field :
       absl::StrSplit(text, absl::ByAnyChar(",\n"), absl::SkipWhitespace())) {
    int64_t gid = 0;
    if (!absl::SimpleAtoi(field, &gid) || !IsGid(gid)) {
      return Invalid("tile ", gids.size() + 1, " is ", Quote(field), ", not a tile ID");
    }
    if (gids.size() == count) return TooManyTiles(count);
    gids.push_back(static_cast<uint32_t>(gid));
  }
  return gids;
}

absl::StatusOr<Gids> FromArray(const Json& array) {
  Gids gids;
  for (const Json& gid : array) {
    const double number = AsNumber(gid).value_or(0.5);
    if (number != std::floor(number) || number < INT32_MIN || number > UINT32_MAX) {
      return Invalid("tile ", gids.size() + 1, " is ", Describe(gid), ", not a tile ID");
    }
    gids.push_back(static_cast<uint32_t>(static_cast<int64_t>(number)));
  }
  return gids;
}

absl::StatusOr<Gids> DecodeAnyCount(const Json& layer, const Json& data, size_t count) {
  if (!data.is_string()) return FromArray(data);
  const auto& text = data.get_ref<const std::string&>();
  const std::string& encoding = TextOf(layer, "encoding");
  if (encoding == "csv") return FromCsv(text, count);
  if (encoding == "base64") return FromBase64(text, TextOf(layer, "compression"), count);
  return Invalid("unknown encoding ", Quote(encoding));
}

}  // namespace

absl::StatusOr<Gids> DecodeTiles(const Json& layer, const Json& data, size_t count) {
  ASSIGN_OR_RETURN(Gids gids, DecodeAnyCount(layer, data, count));
  if (gids.size() != count) return WrongCount(gids.size(), count);
  return gids;
}

}  // namespace pathfinder::formats::tiled
