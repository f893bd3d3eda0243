// Format 1 listed a record's fields by position, little-endian. A list starts with a 32-bit count,
// an optional with a flag byte and a choice with its index as a byte.
//
// Nothing is stored this way any more, but old records are read, and a content ID is still the hash
// of these bytes. So no Format1Fields function may ever change, nor the order of the alternatives
// and enum values that they reach.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_RECORDS_FORMAT_1_H_
#define PATHFINDER_SERVER_ENGINE_CORE_RECORDS_FORMAT_1_H_

#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>

#include "absl/strings/string_view.h"
#include "server/engine/core/edit.h"
#include "server/engine/core/geometry.h"
#include "server/engine/core/movement.h"

struct XXH3_state_s;

namespace pathfinder {

void Format1Fields(auto& io, Point& point) { io(point.x, point.y); }
void Format1Fields(auto& io, Rect& rect) { io(rect.x, rect.y, rect.width, rect.height); }
void Format1Fields(auto& io, Frame& frame) { io(frame.cell_size, frame.origin, frame.yaw); }
void Format1Fields(auto& io, TerrainRule& rule) { io(rule.terrain, rule.cost); }
void Format1Fields(auto& /*io*/, std::monostate& /*nothing*/) {}
void Format1Fields(auto& io, AgentSize& size) { io(size.cells); }
void Format1Fields(auto& io, AgentRadius& radius) { io(radius.world_units); }
void Format1Fields(auto& io, Movement& movement) {
  io(movement.diagonals, movement.straight_cost, movement.diagonal_cost, movement.terrain,
     movement.agent);
}
// Only ever read.
void Format1Fields(auto& io, Edit& edit) {
  std::variant<uint32_t, std::string> content;
  io(edit.region, content);
  std::visit([&](auto& value) { edit.content = std::move(value); }, content);
}

namespace format_1 {

template <typename T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <typename T>
concept Sequence = requires(T items) { items.data(); };

// The XXH3 128-bit hash of values as format 1 wrote them.
class Digest {
 public:
  Digest();

  void operator()(const auto&... values) { (Put(values), ...); }

  // 32 hexadecimal digits.
  std::string Finish() const;

 private:
  template <typename T>
  void Put(const T& value) {
    if constexpr (Plain<T>) {
      Add(&value, sizeof(T));
    } else if constexpr (Sequence<T>) {
      Put(static_cast<uint32_t>(value.size()));
      if constexpr (Plain<typename T::value_type>) {
        Add(value.data(), value.size() * sizeof(value[0]));
      } else {
        for (const auto& item : value) Put(item);
      }
    } else {
      Format1Fields(*this, const_cast<T&>(value));  // Only read.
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

  void Add(const void* bytes, size_t size);

  std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> state_;
};

// Reads nothing more once the bytes have run out or made no sense.
class Reader {
 public:
  explicit Reader(absl::string_view bytes) : rest_(bytes) {}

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

  void Get(absl::string_view& bytes) {
    const auto count = Next<uint32_t>();
    failed_ |= count > rest_.size();
    bytes = rest_.substr(0, count);
    rest_.remove_prefix(bytes.size());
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
      Format1Fields(*this, value);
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

// False unless `bytes` holds exactly these values.
bool Read(absl::string_view bytes, auto&... values) {
  Reader reader(bytes);
  reader(values...);
  return reader.read_exactly();
}

}  // namespace format_1
}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_RECORDS_FORMAT_1_H_
