#include "server/store/records.h"

#include <xxhash.h>
#include <zstd.h>

#include <bit>
#include <cstring>
#include <type_traits>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/map/status_macros.h"

namespace pathfinder {
namespace {

static_assert(std::endian::native == std::endian::little,
              "numbers are stored as they lie in memory");

// Each type's fields in their stored order, for both directions. The positions of variants'
// alternatives and the values of Diagonals are stored too.
void Fields(auto& io, Point& point) { io(point.x, point.y); }
void Fields(auto& io, Rect& rect) { io(rect.x, rect.y, rect.width, rect.height); }
void Fields(auto& io, Frame& frame) { io(frame.cell_size, frame.origin, frame.yaw); }
void Fields(auto& io, TerrainRule& rule) { io(rule.terrain, rule.cost); }
void Fields(auto& /*io*/, std::monostate& /*nothing*/) {}
void Fields(auto& io, AgentSize& size) { io(size.cells); }
void Fields(auto& io, AgentRadius& radius) { io(radius.world_units); }
void Fields(auto& io, Movement& movement) {
  io(movement.diagonals, movement.straight_cost, movement.diagonal_cost, movement.terrain,
     movement.agent);
}
void Fields(auto& io, GridHeader& grid) { io(grid.width, grid.height, grid.frame, grid.movement); }
void Fields(auto& io, GraphData& graph) {
  io(graph.node_count, graph.x, graph.y, graph.tails, graph.heads, graph.costs, graph.geographic,
     graph.no_turn_from, graph.no_turn_to);
}
void Fields(auto& io, Edit& edit) { io(edit.region, edit.content); }

enum class RecordKind : uint8_t { kGrid = 1, kGraph = 2, kEdits = 3 };

template <typename T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <typename T>
concept Sequence = requires(T items) { items.data(); };

class RecordWriter {
 public:
  void operator()(const auto&... values) { (Put(values), ...); }

  const std::string& bytes() const { return bytes_; }

 private:
  template <typename T>
  void Put(const T& value) {
    if constexpr (Plain<T>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof(T));
    } else if constexpr (Sequence<T>) {
      Put(static_cast<uint32_t>(value.size()));
      if constexpr (Plain<typename T::value_type>) {
        bytes_.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(value[0]));
      } else {
        for (const auto& item : value) Put(item);
      }
    } else {
      Fields(*this, const_cast<T&>(value));  // Only read.
    }
  }

  template <typename T>
  void Put(const std::optional<T>& value) {
    Put(value.has_value());
    if (value) Put(*value);
  }

  template <typename... Alternatives>
  void Put(const std::variant<Alternatives...>& value) {
    Put(static_cast<uint8_t>(value.index()));
    std::visit([this](const auto& alternative) { this->Put(alternative); }, value);
  }

  std::string bytes_;
};

// Reads nothing more once the bytes have run out or made no sense.
class RecordReader {
 public:
  explicit RecordReader(absl::string_view bytes) : rest_(bytes) {}

  void operator()(auto&... values) { (Get(values), ...); }

  bool read_exactly() const { return !failed_ && rest_.empty(); }

 private:
  void Copy(void* to, size_t size) {
    failed_ |= size > rest_.size();
    if (failed_ || size == 0) return;
    std::memcpy(to, rest_.data(), size);
    rest_.remove_prefix(size);
  }

  template <typename T>
  T Next() {
    T value{};
    Copy(&value, sizeof(T));
    return value;
  }

  void Get(bool& value) { value = Next<uint8_t>() != 0; }

  template <typename T>
  void Get(T& value) {
    if constexpr (Plain<T>) {
      value = Next<T>();
    } else if constexpr (Sequence<T>) {
      const auto count = Next<uint32_t>();
      failed_ |= count > rest_.size();
      value.resize(failed_ ? 0 : count);
      if constexpr (Plain<typename T::value_type>) {
        Copy(value.data(), value.size() * sizeof(value[0]));
      } else {
        for (auto& item : value) Get(item);
      }
    } else {
      Fields(*this, value);
    }
  }

  template <typename T>
  void Get(std::optional<T>& value) {
    if (Next<uint8_t>() != 0) Get(value.emplace());
  }

  template <typename... Alternatives>
  void Get(std::variant<Alternatives...>& value) {
    const size_t stored = Next<uint8_t>();
    failed_ |= stored >= sizeof...(Alternatives);
    size_t index = 0;
    ((index++ == stored ? Get(value.template emplace<Alternatives>()) : void()), ...);
  }

  absl::string_view rest_;
  bool failed_ = false;
};

absl::Status DamagedRecord(absl::string_view cause) {
  return absl::DataLossError(absl::StrCat("the stored map is damaged: ", cause));
}

std::string Compress(absl::string_view bytes) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  if (context == nullptr) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string record(ZSTD_compressBound(bytes.size()), '\0');
  const size_t size =
      ZSTD_compress2(context.get(), record.data(), record.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size)) throw std::bad_alloc();  // With room for the worst case, the only cause.
  record.resize(size);
  return record;
}

absl::StatusOr<std::string> Decompress(absl::string_view record) {
  constexpr uint64_t kLargerThanAnyMap = uint64_t{1} << 30;
  const uint64_t size = ZSTD_getFrameContentSize(record.data(), record.size());
  if (size > kLargerThanAnyMap) return DamagedRecord("its header is wrong");
  std::string bytes(size, '\0');
  const size_t result = ZSTD_decompress(bytes.data(), size, record.data(), record.size());
  if (ZSTD_isError(result)) return DamagedRecord(ZSTD_getErrorName(result));
  return bytes;
}

// False unless `bytes` is a record of this kind with exactly these values.
bool ReadRecord(absl::string_view bytes, RecordKind kind, auto&... values) {
  if (bytes.empty() || static_cast<RecordKind>(bytes[0]) != kind) return false;
  RecordReader reader(bytes.substr(1));
  reader(values...);
  return reader.read_exactly();
}

template <typename Map>
absl::StatusOr<GridOrGraph> DamagedUnlessValid(absl::StatusOr<Map> map) {
  if (!map.ok()) return DamagedRecord(map.status().message());
  return *std::move(map);
}

}  // namespace

EncodedSnapshot EncodeSnapshot(const GridOrGraph& map) {
  RecordWriter writer;
  if (const auto* grid = std::get_if<std::shared_ptr<const Grid>>(&map)) {
    writer(RecordKind::kGrid, (*grid)->header(), (*grid)->Cells());
  } else {
    writer(RecordKind::kGraph, std::get<std::shared_ptr<const Graph>>(map)->data());
  }
  const XXH128_hash_t hash = XXH3_128bits(writer.bytes().data(), writer.bytes().size());
  return {.digest = absl::StrFormat("%016x%016x", hash.high64, hash.low64),
          .record = Compress(writer.bytes())};
}

std::string EncodeEdits(std::span<const Edit> edits) {
  RecordWriter writer;
  writer(RecordKind::kEdits, edits);
  return Compress(writer.bytes());
}

absl::StatusOr<GridOrGraph> DecodeSnapshot(absl::string_view record,
                                           const std::shared_ptr<MemoryMeter>& meter) {
  ASSIGN_OR_RETURN(const std::string bytes, Decompress(record));
  GridHeader header;
  if (std::string cells; ReadRecord(bytes, RecordKind::kGrid, header, cells)) {
    return DamagedUnlessValid(Grid::Create(std::move(header), cells, meter));
  }
  if (GraphData graph; ReadRecord(bytes, RecordKind::kGraph, graph)) {
    return DamagedUnlessValid(Graph::Create(std::move(graph), meter));
  }
  return DamagedRecord("it is neither a grid nor a graph");
}

absl::StatusOr<std::vector<Edit>> DecodeEdits(absl::string_view record) {
  ASSIGN_OR_RETURN(const std::string bytes, Decompress(record));
  std::vector<Edit> edits;
  if (ReadRecord(bytes, RecordKind::kEdits, edits)) return edits;
  return DamagedRecord("its log holds something other than edits");
}

}  // namespace pathfinder
