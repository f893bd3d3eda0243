#include "server/rpc/wire.h"

#include <algorithm>
#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/wire_format_lite.h"
#include "server/map/limits.h"
#include "server/map/status_macros.h"

namespace pathfinder::rpc {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::internal::WireFormatLite;

// Items by field. Null counts the fields that this release does not know, which protobuf keeps.
using ItemCounts = absl::flat_hash_map<const FieldDescriptor*, size_t>;

size_t MaxItems(const FieldDescriptor& field) {
  if (field.is_packable()) return kMaxGraphItems;
  if (field.name() == "sources" || field.name() == "targets") return kMaxMatrixEntries;
  if (field.name() == "terrain") return 256;
  return field.name() == "keep_connected" ? kMaxRoutes : kMaxListLength;
}

size_t CountPacked(const FieldDescriptor& field, absl::string_view bytes) {
  if (field.type() == FieldDescriptor::TYPE_DOUBLE) return bytes.size() / sizeof(double);
  return std::ranges::count_if(bytes, [](char byte) { return (byte & 0x80) == 0; });
}

// False if `bytes` is malformed. No message of the API contains itself, which bounds the depth.
bool CountItems(const Descriptor& type, absl::string_view bytes, ItemCounts& counts) {
  google::protobuf::io::CodedInputStream input(reinterpret_cast<const uint8_t*>(bytes.data()),
                                               static_cast<int>(bytes.size()));
  while (const uint32_t tag = input.ReadTag()) {
    const FieldDescriptor* field = type.FindFieldByNumber(WireFormatLite::GetTagFieldNumber(tag));
    const auto wire_type = WireFormatLite::GetTagWireType(tag);
    if (wire_type == WireFormatLite::WIRETYPE_START_GROUP) return false;
    const bool packed = field != nullptr && field->is_packable() &&
                        wire_type == WireFormatLite::WIRETYPE_LENGTH_DELIMITED;
    if (field != nullptr && !packed &&
        wire_type != WireFormatLite::WireTypeForFieldType(
                         static_cast<WireFormatLite::FieldType>(field->type()))) {
      field = nullptr;
    }
    if (field == nullptr || (field->is_repeated() && !packed)) ++counts[field];
    if (field == nullptr || (!packed && field->message_type() == nullptr)) {
      if (!WireFormatLite::SkipField(&input, tag)) return false;
      continue;
    }
    int length = 0;
    if (!input.ReadVarintSizeAsInt(&length) || !input.Skip(length)) return false;
    const absl::string_view content = bytes.substr(input.CurrentPosition() - length, length);
    if (packed) {
      counts[field] += CountPacked(*field, content);
    } else if (!CountItems(*field->message_type(), content, counts)) {
      return false;
    }
  }
  return true;
}

absl::Status Malformed() {
  return absl::InvalidArgumentError(
      "the request is not a message of this RPC's type, or has a string that is not UTF-8");
}

absl::Status CheckListLengths(const Descriptor& type, absl::string_view bytes) {
  ItemCounts counts;
  if (!CountItems(type, bytes, counts)) return Malformed();
  for (const auto& [field, count] : counts) {
    const size_t max = field == nullptr ? kMaxMatrixEntries : MaxItems(*field);
    if (count <= max) continue;
    return absl::InvalidArgumentError(absl::StrFormat(
        "%s has %d items; allowed: at most %d",
        field == nullptr ? "the list of unknown fields" : std::string(field->name()), count, max));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Parse(absl::string_view bytes, google::protobuf::Message& message) {
  // A shorter request cannot swell to much, and its lists are checked once it is parsed.
  if (bytes.size() > 2 * kMaxListLength) {
    RETURN_IF_ERROR(CheckListLengths(*message.GetDescriptor(), bytes));
  }
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ? absl::OkStatus()
                                                                              : Malformed();
}

absl::Status CheckReplySize(size_t bytes) {
  if (bytes <= kMaxReplyBytes) return absl::OkStatus();
  return absl::OutOfRangeError(
      absl::StrFormat("the reply would have at least %d bytes; allowed: at most %d (%d MiB). Ask "
                      "for less at a time",
                      bytes, kMaxReplyBytes, kMaxReplyBytes >> 20));
}

absl::StatusOr<std::string> SerializeReply(const google::protobuf::Message& reply) {
  const size_t size = reply.ByteSizeLong();
  RETURN_IF_ERROR(CheckReplySize(size));
  std::string bytes(size, '\0');
  reply.SerializeWithCachedSizesToArray(reinterpret_cast<uint8_t*>(bytes.data()));
  return bytes;
}

std::string MessageForCaller(const absl::Status& status) {
  constexpr size_t kMaxLength = 1000;
  const absl::string_view message = status.message().substr(0, kMaxLength);
  return std::ranges::all_of(message, absl::ascii_isprint)
             ? std::string(message)
             : absl::CHexEscape(message).substr(0, kMaxLength);
}

}  // namespace pathfinder::rpc
