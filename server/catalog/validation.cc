#include "server/catalog/validation.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"

namespace pathfinder {
namespace {

constexpr size_t kMaxIdLength = 128;
constexpr absl::Duration kMaxTtl = absl::Hours(24 * 36'525);
constexpr absl::string_view kPageTokenPrefix = "after ";

std::string Quoted(absl::string_view text) {
  return absl::StrCat("\"", absl::CHexEscape(text.substr(0, kMaxIdLength)),
                      text.size() > kMaxIdLength ? "...\"" : "\"");
}

absl::Status ValidateTtl(const std::optional<absl::Duration>& ttl) {
  if (!ttl || (*ttl > absl::ZeroDuration() && *ttl <= kMaxTtl)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("ttl is ", absl::FormatDuration(*ttl),
                   "; allowed: above 0 and up to 100 years, or unset to keep the map for ever"));
}

absl::Status ReservedId(absl::string_view map_id) {
  return absl::InvalidArgumentError(
      absl::StrCat("map_id is ", Quoted(map_id), "; the prefix \"", kContentIdPrefix,
                   "\" is reserved for the IDs that are derived when an upload has none"));
}

}  // namespace

absl::Status ValidateMapId(absl::string_view field, absl::string_view map_id) {
  const auto is_allowed = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("._:/-", c);
  };
  if (!map_id.empty() && map_id.size() <= kMaxIdLength && std::ranges::all_of(map_id, is_allowed)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrCat(field, " is ", Quoted(map_id), "; allowed: 1 to ",
                                                 kMaxIdLength, " of A-Za-z0-9._:/-"));
}

absl::Status ValidateRequestId(absl::string_view request_id) {
  if (request_id.size() <= kMaxIdLength) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("request_id has ", request_id.size(), " bytes; allowed: up to ", kMaxIdLength));
}

absl::Status Validate(const UploadRequest& request) {
  if (!request.map_id.empty()) RETURN_IF_ERROR(ValidateMapId("map_id", request.map_id));
  RETURN_IF_ERROR(ValidateRequestId(request.request_id));
  return ValidateTtl(request.ttl);
}

absl::Status Validate(const EditRequest& request) {
  RETURN_IF_ERROR(ValidateMapId("map_id", request.map_id));
  if (!request.edits.empty() && absl::StartsWith(request.map_id, kContentIdPrefix)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "map_id is ", Quoted(request.map_id),
        ", which names its content and so cannot be edited; fork the map and edit the fork"));
  }
  RETURN_IF_ERROR(ValidateRequestId(request.request_id));
  return CheckCount("keep_connected", request.keep_connected.size(), 0, kMaxRoutes);
}

absl::Status Validate(const ForkRequest& request) {
  RETURN_IF_ERROR(ValidateMapId("source_map_id", request.source_map_id));
  RETURN_IF_ERROR(ValidateMapId("map_id", request.map_id));
  if (absl::StartsWith(request.map_id, kContentIdPrefix)) return ReservedId(request.map_id);
  RETURN_IF_ERROR(ValidateRequestId(request.request_id));
  return ValidateTtl(request.ttl);
}

bool IsUuid(absl::string_view request_id) {
  std::string digits(request_id);
  std::erase(digits, '-');
  return digits.size() == 32 && std::ranges::all_of(digits, absl::ascii_isxdigit);
}

absl::StatusOr<std::string> ResolveMapId(const std::string& requested, absl::string_view digest) {
  std::string derived = absl::StrCat(kContentIdPrefix, digest);
  if (requested.empty() || requested == derived) return derived;
  if (absl::StartsWith(requested, kContentIdPrefix)) return ReservedId(requested);
  return requested;
}

std::string PageTokenAfter(absl::string_view map_id) {
  return absl::WebSafeBase64Escape(absl::StrCat(kPageTokenPrefix, map_id));
}

absl::StatusOr<std::string> MapIdInPageToken(absl::string_view token) {
  if (token.empty()) return "";
  if (std::string text; absl::WebSafeBase64Unescape(token, &text)) {
    absl::string_view map_id = text;
    if (absl::ConsumePrefix(&map_id, kPageTokenPrefix) && ValidateMapId("", map_id).ok()) {
      return std::string(map_id);
    }
  }
  return absl::InvalidArgumentError(
      absl::StrCat("page_token is ", Quoted(token), "; allowed: empty, or a next_page_token"));
}

}  // namespace pathfinder
