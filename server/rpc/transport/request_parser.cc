#include "server/rpc/transport/request_parser.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "google/protobuf/descriptor.h"
#include "protozero/pbf_reader.hpp"
#include "server/base/memory_account.h"
#include "server/base/status_macros.h"

namespace pathfinder::rpc {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using WireType = protozero::pbf_wire_type;

// A shorter request cannot swell to much, and its lists are checked once it is parsed.
constexpr size_t kBytesWorthCounting = 20'000;

// Protobuf keeps the fields that this release does not know.
constexpr size_t kMaxUnknownFields = 1'000'000;

WireType WireTypeOf(const FieldDescriptor& field) {
  switch (field.type()) {
    case FieldDescriptor::TYPE_DOUBLE:
    case FieldDescriptor::TYPE_FIXED64:
    case FieldDescriptor::TYPE_SFIXED64:
      return WireType::fixed64;
    case FieldDescriptor::TYPE_FLOAT:
    case FieldDescriptor::TYPE_FIXED32:
    case FieldDescriptor::TYPE_SFIXED32:
      return WireType::fixed32;
    default:
      return FieldDescriptor::IsTypePackable(field.type()) ? WireType::varint
                                                           : WireType::length_delimited;
  }
}

size_t CountPacked(const FieldDescriptor& field, protozero::data_view bytes) {
  if (WireTypeOf(field) == WireType::fixed64) return bytes.size() / 8;
  if (WireTypeOf(field) == WireType::fixed32) return bytes.size() / 4;
  return std::count_if(bytes.data(), bytes.data() + bytes.size(),
                       [](char byte) { return (byte & 0x80) == 0; });
}

// Counts unknown fields under null. No message of the API contains itself, which bounds the depth.
void CountItems(const Descriptor& type, protozero::pbf_reader message,
                absl::flat_hash_map<const FieldDescriptor*, size_t>& counts) {
  while (message.next()) {
    const FieldDescriptor* field = type.FindFieldByNumber(static_cast<int>(message.tag()));
    if (field != nullptr && field->is_packable() &&
        message.wire_type() == WireType::length_delimited) {
      counts[field] += CountPacked(*field, message.get_view());
      continue;
    }
    if (field != nullptr && message.wire_type() != WireTypeOf(*field)) field = nullptr;
    if (field == nullptr || field->is_repeated()) ++counts[field];
    if (field != nullptr && field->message_type() != nullptr) {
      CountItems(*field->message_type(), message.get_message(), counts);
    } else {
      message.skip();
    }
  }
}

absl::Status Malformed(absl::string_view bytes) {
  if (absl::StartsWith(bytes, "{")) {
    return absl::InvalidArgumentError(
        "the request looks like JSON; this server takes only protobuf's binary form");
  }
  return absl::InvalidArgumentError(
      "the request is not a message of this RPC's type, or has a string that is not UTF-8");
}

}  // namespace

RequestParser::RequestParser(const Descriptor& type, const ListLimits& limits)
    : max_items_({{nullptr, kMaxUnknownFields}}) {
  for (const auto& [field, max_items] : limits) max_items_[field] = max_items;
  RequireLimits(type);
}

void RequestParser::RequireLimits(const Descriptor& type) const {
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    if (field.is_repeated() && !max_items_.contains(&field)) {
      throw std::logic_error(absl::StrFormat("no limit is declared for %s", field.full_name()));
    }
    if (field.message_type() != nullptr) RequireLimits(*field.message_type());
  }
}

absl::Status RequestParser::Parse(absl::string_view bytes,
                                  google::protobuf::Message& message) const {
  if (bytes.size() > kBytesWorthCounting) {
    RETURN_IF_ERROR(CheckListLengths(*message.GetDescriptor(), bytes));
  }
  return WithinMemory([&] {
    return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ? absl::OkStatus()
                                                                                : Malformed(bytes);
  });
}

absl::Status RequestParser::CheckListLengths(const Descriptor& type,
                                             absl::string_view bytes) const {
  Counts counts;
  try {
    CountItems(type, {bytes.data(), bytes.size()}, counts);
  } catch (const protozero::exception&) {
    return Malformed(bytes);
  }
  for (const auto& [field, count] : counts) {
    const size_t max = max_items_.at(field);
    if (count <= max) continue;
    return absl::InvalidArgumentError(absl::StrFormat(
        "%s has %d items; allowed: at most %d",
        field == nullptr ? "the list of unknown fields" : std::string(field->name()), count, max));
  }
  return absl::OkStatus();
}

}  // namespace pathfinder::rpc
