#include "client/formats/json.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::formats {

absl::StatusOr<Json> ParseJson(absl::string_view text) {
  // In the tree, a list's element takes 16 bytes, and a member or a container about 80.
  constexpr size_t kMaxTreeBytes = size_t{1} << 30;
  size_t tree_bytes = 0;
  for (const char c : text) tree_bytes += c == ',' ? 16 : c == ':' || c == '[' || c == '{' ? 80 : 0;
  if (tree_bytes > kMaxTreeBytes) {
    return Invalid("holds too many values: reading it would take over ", kMaxTreeBytes >> 20,
                   " MiB");
  }
  try {
    return Json::parse(text.begin(), text.end(), nullptr, /*allow_exceptions=*/true,
                       /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    return JsonSyntaxError(error);
  }
}

absl::Status JsonSyntaxError(const Json::exception& error) {
  constexpr size_t kLongest = 200;  // The parser quotes the whole of a broken string.
  absl::string_view message = error.what();
  message.remove_prefix(message.find("] ") + 2);
  absl::ConsumePrefix(&message, "parse error at ");
  return Invalid(Printable(message.substr(0, kLongest)));
}

const Json& Member(const Json& node, const char* key) {
  static const Json kNull;
  const auto found = node.find(key);
  return found == node.end() ? kNull : *found;
}

const std::string& TextOf(const Json& node, const char* key) {
  static const std::string kEmpty;
  const Json& value = Member(node, key);
  return value.is_string() ? value.get_ref<const std::string&>() : kEmpty;
}

std::optional<double> AsNumber(const Json& value) {
  if (value.is_number()) return value.get<double>();
  double number = 0;
  if (value.is_string() && absl::SimpleAtod(value.get_ref<const std::string&>(), &number) &&
      std::isfinite(number)) {
    return number;
  }
  return std::nullopt;
}

absl::StatusOr<double> NumberOf(const Json& node, const char* key, std::optional<double> fallback) {
  const Json& value = Member(node, key);
  if (const std::optional<double> number = value.is_null() ? fallback : AsNumber(value)) {
    return *number;
  }
  if (value.is_null()) return Invalid("'", key, "' is missing");
  return Invalid("'", key, "' is ", Describe(value), ", not a number");
}

absl::StatusOr<int> IntOf(const Json& node, const char* key, std::optional<int> fallback) {
  ASSIGN_OR_RETURN(const double number, NumberOf(node, key, fallback));
  if (const std::optional<int> whole = AsInt(number)) return *whole;
  return Invalid("'", key, "' is ", number, ", not a 32-bit whole number");
}

std::string Describe(const Json& value) {
  if (value.is_string()) return Quote(value.get_ref<const std::string&>());
  return value.is_structured() ? absl::StrCat("an ", value.type_name()) : value.dump();
}

}  // namespace pathfinder::formats
