#include "client/sdk/outgoing.h"

#include <cstdint>
#include <random>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/unknown_field_set.h"
#include "google/protobuf/wire_format_lite.h"

namespace pathfinder::internal {
namespace {

// A server remembers a request_id for ten minutes. The rest is for the repeat's own way there.
constexpr std::chrono::minutes kRepeatWritesFor{5};

// In the form that servers take for a UUID, and remember even if the map is deleted.
std::string RandomRequestId() {
  thread_local std::random_device entropy;
  std::string id;
  for (int word = 0; word < 4; ++word) absl::StrAppend(&id, absl::Hex(entropy(), absl::kZeroPad8));
  return id;
}

using google::protobuf::internal::WireFormatLite;

// Whether `message` is well formed, and its string field `number` is unset or empty.
bool LacksString(const std::string& message, int number) {
  google::protobuf::io::CodedInputStream in(reinterpret_cast<const uint8_t*>(message.data()),
                                            static_cast<int>(message.size()));
  const uint32_t wanted =
      WireFormatLite::MakeTag(number, WireFormatLite::WIRETYPE_LENGTH_DELIMITED);
  std::string value;
  while (const uint32_t tag = in.ReadTag()) {
    const bool read = tag == wanted ? WireFormatLite::ReadBytes(&in, &value)
                                    : WireFormatLite::SkipField(&in, tag);
    if (!read) return false;
  }
  return in.ConsumedEntireMessage() && value.empty();
}

}  // namespace

Outgoing Prepare(const google::protobuf::MethodDescriptor& method, std::string request) {
  Outgoing outgoing{absl::StrCat("/", method.service()->full_name(), "/", method.name()),
                    std::move(request)};
  const google::protobuf::FieldDescriptor* const id =
      method.input_type()->FindFieldByName("request_id");
  if (id == nullptr) return outgoing;
  outgoing.repeat_for = kRepeatWritesFor;
  if (LacksString(outgoing.bytes, id->number())) {
    // Protobuf merges messages that are joined, which saves copying the map or the edits.
    google::protobuf::UnknownFieldSet addition;
    addition.AddLengthDelimited(id->number(), RandomRequestId());
    std::string bytes;
    if (addition.SerializeToString(&bytes)) outgoing.bytes += bytes;
  }
  return outgoing;
}

Outgoing Prepare(const google::protobuf::Message& request) {
  // Each service has a file of its own, in which the RPC X takes XRequest.
  const google::protobuf::Descriptor& type = *request.GetDescriptor();
  const std::string name(absl::StripSuffix(type.name(), "Request"));
  return Prepare(*type.file()->service(0)->FindMethodByName(name), request.SerializeAsString());
}

}  // namespace pathfinder::internal
