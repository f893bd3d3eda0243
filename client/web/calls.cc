#include "client/web/calls.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace pathfinder::web {
namespace {

using google::protobuf::MethodDescriptor;

constexpr size_t kMaxQuestionBytes = size_t{16} << 20;  // As on the server.
constexpr size_t kJsonGrowth = 4;  // A reply and its JSON together, roughly, to the reply alone.

bool IsWrite(const MethodDescriptor& method) {
  return method.input_type()->FindFieldByName("request_id") != nullptr;
}

absl::StatusOr<CallOptions> ReadConnectHeaders(const Request& request) {
  const absl::string_view version = request.Header("Connect-Protocol-Version");
  if (!version.empty() && version != "1") {
    return absl::InvalidArgumentError("Connect-Protocol-Version must be 1");
  }
  const absl::string_view timeout = request.Header("Connect-Timeout-Ms");
  if (timeout.empty()) return CallOptions();
  int64_t milliseconds = 0;
  if (timeout.size() > 10 || !std::ranges::all_of(timeout, absl::ascii_isdigit) ||
      !absl::SimpleAtoi(timeout, &milliseconds) || milliseconds == 0) {
    return absl::InvalidArgumentError(
        "Connect-Timeout-Ms must be a positive whole number of at most 10 digits");
  }
  return CallOptions{.timeout = std::chrono::milliseconds(milliseconds)};
}

}  // namespace

const MethodDescriptor* Calls::MethodAt(absl::string_view path) {
  const size_t slash = path.rfind('/');
  if (!absl::StartsWith(path, "/pathfinder.") || slash == 0) return nullptr;
  const auto* service = google::protobuf::DescriptorPool::generated_pool()->FindServiceByName(
      std::string(path.substr(1, slash - 1)));
  const MethodDescriptor* method =
      service == nullptr ? nullptr : service->FindMethodByName(std::string(path.substr(slash + 1)));
  const bool unary =
      method != nullptr && !method->client_streaming() && !method->server_streaming();
  return unary ? method : nullptr;
}

Admission Calls::Admit(const MethodDescriptor& method, const Request& request) const {
  if (request.method != "POST") return WrongMethod("POST");
  const std::string type = request.MediaType();
  const bool json = type == "application/json";
  if (!json && type != "application/proto") {
    return WrongMediaType("application/json, application/proto");
  }
  const absl::StatusOr<CallOptions> options = ReadConnectHeaders(request);
  if (!options.ok()) return ErrorResponse(options.status());
  return Reception{IsWrite(method) ? max_write_bytes_ : kMaxQuestionBytes,
                   [this, &method, json, type, options = *options](Request& whole) {
                     absl::StatusOr<std::string> reply = Call(method, json, whole, options);
                     if (!reply.ok()) return ErrorResponse(reply.status());
                     return Response{200, {{"Content-Type", type}}, *std::move(reply)};
                   }};
}

absl::StatusOr<std::string> Calls::Call(const MethodDescriptor& method, bool json, Request& request,
                                        CallOptions options) const {
  absl::StatusOr<std::string> message = std::move(request.body);
  if (json) message = codec_.ToWire(*method.input_type(), *message);
  if (!message.ok()) return message;
  options.stop = request.hung_up;
  message = client_.Forward(method, *std::move(message),
                            std::string(request.Header("Authorization")), options);
  if (!message.ok()) return message;
  absl::Status room = request.reserve_for_reply(message->size() * (json ? kJsonGrowth : 1));
  if (!room.ok()) return room;
  if (!json) return message;
  return codec_.ToJson(*method.output_type(), *message);
}

}  // namespace pathfinder::web
