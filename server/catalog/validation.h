// Checks on requests that need no map. Each gives INVALID_ARGUMENT.

#ifndef PATHFINDER_SERVER_CATALOG_VALIDATION_H_
#define PATHFINDER_SERVER_CATALOG_VALIDATION_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/catalog/requests.h"

namespace pathfinder {

inline constexpr absl::string_view kContentIdPrefix = "content:";

absl::Status ValidateMapId(absl::string_view field, absl::string_view map_id);
absl::Status ValidateRequestId(absl::string_view request_id);
absl::Status Validate(const UploadRequest& request);
absl::Status Validate(const EditRequest& request);
absl::Status Validate(const ForkRequest& request);

// 32 hexadecimal digits, with or without dashes. Nobody means such an ID for two requests.
bool IsUuid(absl::string_view request_id);

// The ID for an upload whose content has `digest`.
absl::StatusOr<std::string> ResolveMapId(const std::string& requested, absl::string_view digest);

std::string PageTokenAfter(absl::string_view map_id);
absl::StatusOr<std::string> MapIdInPageToken(absl::string_view token);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_VALIDATION_H_
