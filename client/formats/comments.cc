#include "client/formats/comments.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "client/formats/text.h"

namespace pathfinder::formats {

bool IsErrorValue(absl::string_view field) {
  if (absl::ConsumePrefix(&field, "Err:")) return ParseInt(field).has_value();
  if (!absl::ConsumePrefix(&field, "#")) {
    return field == "NaN" || field == "nan" || field == "<NA>" || field == "N/A";
  }
  // Spreadsheets translate the words, as in "#WERT!" and "#N/D", but keep their shape.
  const auto is_prose = [](char c) { return absl::ascii_islower(c) || absl::ascii_isspace(c); };
  if (field.size() < 2 || absl::ascii_isdigit(field[0]) || absl::ascii_ispunct(field[0]) ||
      std::ranges::any_of(field, is_prose)) {
    return false;
  }
  const bool is_like_n_a = field.size() <= 5 && field.find('/') == field.size() / 2;
  return field.back() == '!' || field.back() == '?' || is_like_n_a || field == "NV";
}

Mark MarkOf(absl::string_view field, absl::string_view signs) {
  if (field.empty() || !absl::StrContains(signs, field[0]) || IsErrorValue(field))
    return Mark::kNone;
  const bool could_be_name =
      field.size() > 1 && (IsLetter(field[1]) || absl::ascii_isdigit(field[1]));
  return could_be_name ? Mark::kCommentOrName : Mark::kComment;
}

bool IsExclamation(std::span<const std::string> fields) {
  const auto is_word = [](const std::string& field) {
    return std::ranges::any_of(field, IsLetter) && !IsErrorValue(field);
  };
  return fields.size() > 1 && fields[0].starts_with('#') && IsErrorValue(fields[0]) &&
         is_word(fields[1]);
}

std::span<const std::string> WithoutLoneMark(std::span<const std::string> fields,
                                             absl::string_view signs) {
  return fields.subspan(fields[0].size() == 1 && absl::StrContains(signs, fields[0]) ? 1 : 0);
}

absl::StatusOr<bool> IsCommentRow(std::span<const std::string> fields, bool starts_with_names) {
  const Mark mark = MarkOf(fields[0]);
  if (mark != Mark::kCommentOrName || !starts_with_names) return mark != Mark::kNone;
  const auto holds_value = [](const std::string& field) {
    return std::ranges::any_of(field, absl::ascii_isdigit) || IsErrorValue(field);
  };
  if (std::ranges::none_of(fields.subspan(1), holds_value)) return !ParseInt(fields[0].substr(1));
  if (absl::ascii_isdigit(fields[0][1])) return false;
  return Invalid(Quote(fields[0]),
                 " could be a name or a comment; remove the #, or put a space after it");
}

}  // namespace pathfinder::formats
