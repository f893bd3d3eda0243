#include "client/web/http/exchange.h"

#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "nlohmann/json.hpp"

namespace pathfinder::web {
namespace {

struct ConnectCode {
  const char* name;
  int http_status;
};

// By gRPC's numbers.
constexpr std::array<ConnectCode, 17> kConnectCodes = {{
    {"unknown", 500},
    {"canceled", 499},
    {"unknown", 500},
    {"invalid_argument", 400},
    {"deadline_exceeded", 504},
    {"not_found", 404},
    {"already_exists", 409},
    {"permission_denied", 403},
    {"resource_exhausted", 429},
    {"failed_precondition", 400},
    {"aborted", 409},
    {"out_of_range", 400},
    {"unimplemented", 501},
    {"internal", 500},
    {"unavailable", 503},
    {"data_loss", 500},
    {"unauthenticated", 401},
}};

constexpr size_t kMaxMessageBytes = 2000;  // A parser may quote a whole value.

}  // namespace

absl::string_view FieldOf(const Fields& fields, absl::string_view name) {
  for (const auto& [key, value] : fields) {
    if (absl::EqualsIgnoreCase(key, name)) return value;
  }
  return {};
}

std::string Request::MediaType() const {
  const absl::string_view type = Header("Content-Type");
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(type.substr(0, type.find(';'))));
}

Response ErrorResponse(const absl::Status& error, int http_status) {
  const ConnectCode& code = kConnectCodes.at(static_cast<size_t>(error.code()));
  const nlohmann::json body = {
      {"code", code.name}, {"message", std::string(error.message().substr(0, kMaxMessageBytes))}};
  Response response = {http_status != 0 ? http_status : code.http_status,
                       {{"Content-Type", "application/json"}},
                       body.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)};
  if (absl::IsUnauthenticated(error)) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

Response WrongMethod(absl::string_view allowed) {
  Response response =
      ErrorResponse(absl::UnimplementedError(absl::StrCat("this path takes ", allowed)), 405);
  response.headers.emplace_back("Allow", allowed);
  return response;
}

Response WrongMediaType(absl::string_view allowed) {
  Response response = ErrorResponse(
      absl::InvalidArgumentError(absl::StrCat("Content-Type must be one of: ", allowed)), 415);
  response.headers.emplace_back("Accept-Post", allowed);
  return response;
}

}  // namespace pathfinder::web
