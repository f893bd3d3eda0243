// Tells a table's comments from names and from spreadsheets' errors, which all start with '#'.

#ifndef PATHFINDER_CLIENT_FORMATS_COMMENTS_H_
#define PATHFINDER_CLIENT_FORMATS_COMMENTS_H_

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace pathfinder::formats {

// What a spreadsheet or a data frame writes for a value that failed to come out, such as "#REF!",
// "#N/A", "Err:502" or "NaN". Words that could be names, such as "NA" and "Nan", are not.
bool IsErrorValue(absl::string_view field);

enum class Mark {
  kNone,           // Which goes for an error value too.
  kComment,        // "# south".
  kCommentOrName,  // "#south" or "#7".
};

// Whether a field starts with one of `signs`, as a comment does.
Mark MarkOf(absl::string_view field, absl::string_view signs = "#");

// For a row whose fields are separated by spaces: a comment such as "#WARNING! generated file",
// whose first word alone looks like an error value.
bool IsExclamation(std::span<const std::string> fields);

// The headings of a header whose fields are separated by spaces. NumPy writes "# " before them.
std::span<const std::string> WithoutLoneMark(std::span<const std::string> fields,
                                             absl::string_view signs = "#");

// For a row below the header. Where the first column holds names, "#7" is one, and "#south" before
// numbers is an error, since it could be either.
absl::StatusOr<bool> IsCommentRow(std::span<const std::string> fields, bool starts_with_names);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_COMMENTS_H_
