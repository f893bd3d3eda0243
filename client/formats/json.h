// JSON documents, read with errors that name the place or the key.

#ifndef PATHFINDER_CLIENT_FORMATS_JSON_H_
#define PATHFINDER_CLIENT_FORMATS_JSON_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "nlohmann/json.hpp"

namespace pathfinder::formats {

using Json = nlohmann::json;

// Refuses a document whose tree would fill memory.
absl::StatusOr<Json> ParseJson(absl::string_view text);

// The parser's complaint, with its line and column.
absl::Status JsonSyntaxError(const Json::exception& error);

// Null when `node` is no object or lacks `key`. Iterating over null visits nothing.
const Json& Member(const Json& node, const char* key);

// Empty unless the member is a string.
const std::string& TextOf(const Json& node, const char* key);

// These also accept a number written as a string. Without `fallback`, the key is required.
std::optional<double> AsNumber(const Json& value);
absl::StatusOr<double> NumberOf(const Json& node, const char* key,
                                std::optional<double> fallback = std::nullopt);
absl::StatusOr<int> IntOf(const Json& node, const char* key,
                          std::optional<int> fallback = std::nullopt);

// A value as a message shows it.
std::string Describe(const Json& value);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_JSON_H_
