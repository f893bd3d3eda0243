#include "client/sdk/outgoing.h"

#include <memory>
#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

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

}  // namespace

Outgoing Prepare(const google::protobuf::Message& request) {
  // Each service has a file of its own, in which the RPC X takes XRequest.
  const google::protobuf::Descriptor& type = *request.GetDescriptor();
  Outgoing outgoing{absl::StrCat("/", type.file()->service(0)->full_name(), "/",
                                 absl::StripSuffix(type.name(), "Request")),
                    request.SerializeAsString()};
  const google::protobuf::FieldDescriptor* const id = type.FindFieldByName("request_id");
  if (id == nullptr) return outgoing;
  outgoing.repeat_for = kRepeatWritesFor;
  if (request.GetReflection()->GetString(request, id).empty()) {
    // Protobuf merges messages that are joined, which saves copying the map or the edits.
    const std::unique_ptr<google::protobuf::Message> addition(request.New());
    addition->GetReflection()->SetString(addition.get(), id, RandomRequestId());
    addition->AppendToString(&outgoing.bytes);
  }
  return outgoing;
}

}  // namespace pathfinder::internal
