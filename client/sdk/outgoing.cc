#include "client/sdk/outgoing.h"

#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "pathfinder/v1/map_service.pb.h"

namespace pathfinder::internal {
namespace {

std::string RandomRequestId() {
  thread_local std::random_device entropy;
  std::string id;
  for (int word = 0; word < 4; ++word) absl::StrAppend(&id, absl::Hex(entropy(), absl::kZeroPad8));
  return id;
}

// A repeated fork, delete or conditional upload would report its own first success as a failure.
bool IsRepeatable(const google::protobuf::Message& request) {
  if (const auto* upload = dynamic_cast<const v1::UploadMapRequest*>(&request)) {
    return !upload->has_expected_version();
  }
  return request.GetDescriptor() != v1::ForkMapRequest::descriptor() &&
         request.GetDescriptor() != v1::DeleteMapRequest::descriptor();
}

}  // namespace

Outgoing Prepare(const google::protobuf::Message& request) {
  // Each service has a file of its own, in which the RPC X takes XRequest.
  const google::protobuf::Descriptor& type = *request.GetDescriptor();
  Outgoing outgoing{absl::StrCat("/", type.file()->service(0)->full_name(), "/",
                                 absl::StripSuffix(type.name(), "Request")),
                    request.SerializeAsString(), IsRepeatable(request)};
  const auto* edit = dynamic_cast<const v1::EditMapRequest*>(&request);
  if (edit != nullptr && edit->request_id().empty()) {
    // Protobuf merges messages that are joined, which saves copying the edits.
    v1::EditMapRequest id;
    id.set_request_id(RandomRequestId());
    id.AppendToString(&outgoing.bytes);
  }
  return outgoing;
}

}  // namespace pathfinder::internal
