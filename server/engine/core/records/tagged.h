// Stored values in protobuf's wire format. A type lists its fields once, for both directions:
//
//   void TaggedFields(auto& field, Frame& frame) {
//     field(1, frame.cell_size);
//     field(2, frame.origin);
//   }
//
// A number is never changed or used again. A field that is zero or empty is left out, so a new one
// must default to that, and then keeps only the records that use it from older servers. An enum
// has a LastValueOf overload.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_RECORDS_TAGGED_H_
#define PATHFINDER_SERVER_ENGINE_CORE_RECORDS_TAGGED_H_

#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "protozero/pbf_reader.hpp"
#include "protozero/pbf_writer.hpp"

namespace pathfinder {

static_assert(std::endian::native == std::endian::little, "lists are stored as they lie in memory");

inline absl::Status DamagedRecord(absl::string_view cause) {
  return absl::DataLossError(absl::StrCat("the stored map is damaged: ", cause));
}

inline absl::Status NewerRecord(absl::string_view what) {
  return absl::FailedPreconditionError(absl::StrCat(
      "the stored map has ", what, " that this server does not know; a newer release wrote it"));
}

namespace tagged {

using Number = protozero::pbf_tag_type;

template <typename T>
concept Bytes = std::is_same_v<T, std::string> || std::is_same_v<T, absl::string_view>;

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

class Writer {
 public:
  // Appends to `bytes`.
  explicit Writer(std::string& bytes) : out_(bytes) {}

  template <typename T>
  void operator()(Number number, const T& value) {
    Put(number, value, /*even_if_empty=*/false);
  }

  template <typename T>
  void operator()(Number number, const std::optional<T>& value) {
    if (value) Put(number, *value, /*even_if_empty=*/true);
  }

  template <typename T>
  void operator()(Number number, const std::vector<T>& list) {
    if constexpr (std::is_arithmetic_v<T>) {
      (*this)(number, absl::string_view(reinterpret_cast<const char*>(list.data()),
                                        list.size() * sizeof(T)));
    } else {
      for (const T& item : list) Put(number, item, /*even_if_empty=*/true);
    }
  }

  // The field is there if `choice` holds an `Alternative`.
  template <typename Alternative>
  void Case(Number number, const auto& choice) {
    if (const auto* value = std::get_if<Alternative>(&choice))
      Put(number, *value, /*even_if_empty=*/true);
  }

  template <typename T>
  void Fields(const T& value) {
    TaggedFields(*this, const_cast<T&>(value));  // Only read.
  }

 private:
  template <typename T>
  void Put(Number number, const T& value, bool even_if_empty) {
    if constexpr (std::is_same_v<T, double>) {
      if (even_if_empty || std::bit_cast<uint64_t>(value) != 0) out_.add_double(number, value);
    } else if constexpr (Scalar<T>) {
      if (even_if_empty || value != T{}) out_.add_int64(number, static_cast<int64_t>(value));
    } else if constexpr (Bytes<T>) {
      if (even_if_empty || !value.empty()) out_.add_bytes(number, value.data(), value.size());
    } else {
      std::string fields;
      Writer(fields).Fields(value);
      Put(number, fields, even_if_empty);
    }
  }

  protozero::pbf_writer out_;
};

// Reads one message. A string_view that it fills borrows from the bytes.
class Reader {
 public:
  // Reads every field that it knows. Says if one was unknown, or the bytes were damaged.
  template <typename T>
  static absl::Status Read(absl::string_view bytes, T& value) try {
    Reader reader(bytes);
    while (reader.in_.next()) {
      reader.number_ = reader.in_.tag();
      TaggedFields(reader, value);
      if (reader.number_ == kTaken) continue;
      reader.status_.Update(NewerRecord(absl::StrCat("a field, number ", reader.number_, ",")));
      reader.in_.skip();
    }
    return reader.status_;
  } catch (const protozero::exception& error) {
    return DamagedRecord(error.what());
  }

  template <typename T>
  void operator()(Number number, T& value) {
    if (Take(number)) Get(value);
  }

  template <typename Alternative>
  void Case(Number number, auto& choice) {
    if (Take(number)) Get(choice.template emplace<Alternative>());
  }

 private:
  static constexpr Number kTaken = 0;

  explicit Reader(absl::string_view bytes) : in_(bytes.data(), bytes.size()) {}

  bool Take(Number number) {
    if (number != number_) return false;
    number_ = kTaken;
    return true;
  }

  protozero::pbf_reader& Expecting(protozero::pbf_wire_type type) {
    if (in_.wire_type() != type) throw protozero::unknown_pbf_wire_type_exception();
    return in_;
  }

  absl::string_view NextBytes() {
    const protozero::data_view view =
        Expecting(protozero::pbf_wire_type::length_delimited).get_view();
    return {view.data(), view.size()};
  }

  template <typename T>
  void Get(T& value) {
    if constexpr (std::is_same_v<T, double>) {
      value = Expecting(protozero::pbf_wire_type::fixed64).get_double();
    } else if constexpr (Scalar<T>) {
      const int64_t stored = Expecting(protozero::pbf_wire_type::varint).get_int64();
      value = static_cast<T>(stored);
      bool known = static_cast<int64_t>(value) == stored;
      if constexpr (std::is_enum_v<T>) known &= stored >= 0 && value <= LastValueOf(value);
      if (!known) status_.Update(NewerRecord(absl::StrCat("a value, ", stored, ",")));
    } else if constexpr (Bytes<T>) {
      value = T(NextBytes());
    } else {
      status_.Update(Read(NextBytes(), value));
    }
  }

  template <typename T>
  void Get(std::optional<T>& value) {
    Get(value.emplace());
  }

  template <typename T>
  void Get(std::vector<T>& list) {
    if constexpr (std::is_arithmetic_v<T>) {
      const absl::string_view bytes = NextBytes();
      if (bytes.size() % sizeof(T) != 0) throw protozero::invalid_length_exception();
      list.resize(bytes.size() / sizeof(T));
      if (!list.empty()) std::memcpy(list.data(), bytes.data(), bytes.size());
    } else {
      Get(list.emplace_back());
    }
  }

  protozero::pbf_reader in_;
  Number number_ = kTaken;  // Of the field at hand, until it is read.
  absl::Status status_;
};

}  // namespace tagged
}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_RECORDS_TAGGED_H_
