#include "client/web/json_codec.h"

#include "absl/memory/memory.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/web/cached_types.h"
#include "google/protobuf/util/json_util.h"
#include "google/protobuf/util/type_resolver_util.h"

namespace pathfinder::web {
namespace {

namespace protobuf = google::protobuf;

constexpr char kTypePrefix[] = "type.googleapis.com";
constexpr int kMaxJsonDepth = 32;

std::string UrlOf(const protobuf::Descriptor& type) {
  return absl::StrCat(kTypePrefix, "/", type.full_name());
}

// Protobuf's own limit leaves out lists, and its parser also takes strings in single quotes.
bool IsTooDeep(absl::string_view json) {
  int depth = 0;
  char quote = 0;
  for (size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (quote != 0) {
      if (c == quote) quote = 0;
      if (c == '\\') ++i;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == '{' || c == '[') {
      if (++depth > kMaxJsonDepth) return true;
    } else if (c == '}' || c == ']') {
      --depth;
    }
  }
  return false;
}

}  // namespace

JsonCodec::JsonCodec()
    : types_(CacheTypes(absl::WrapUnique(protobuf::util::NewTypeResolverForDescriptorPool(
          kTypePrefix, protobuf::DescriptorPool::generated_pool())))) {}

absl::StatusOr<std::string> JsonCodec::ToWire(const protobuf::Descriptor& type,
                                              absl::string_view json) const {
  json = absl::StripAsciiWhitespace(absl::StripPrefix(json, "\xEF\xBB\xBF"));
  if (json.empty()) return "";
  if (json.front() != '{') return absl::InvalidArgumentError("the body must be a JSON object");
  if (IsTooDeep(json)) {
    return absl::InvalidArgumentError(
        absl::StrCat("the JSON is nested more than ", kMaxJsonDepth, " deep"));
  }
  std::string wire;
  const auto status = protobuf::util::JsonToBinaryString(types_.get(), UrlOf(type),
                                                         {json.data(), json.size()}, &wire);
  if (status.ok()) return wire;
  return absl::InvalidArgumentError(
      absl::StrCat("the JSON is not a ", type.name(), ": ", std::string(status.message())));
}

absl::StatusOr<std::string> JsonCodec::ToJson(const protobuf::Descriptor& type,
                                              const std::string& wire) const {
  std::string json;
  const auto status = protobuf::util::BinaryToJsonString(types_.get(), UrlOf(type), wire, &json);
  if (status.ok()) return json;
  return absl::InternalError(
      absl::StrCat("the server's reply cannot be read: ", std::string(status.message())));
}

}  // namespace pathfinder::web
