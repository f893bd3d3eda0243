// CSV and its kin, as spreadsheets and scripts save them.

#ifndef PATHFINDER_CLIENT_FORMATS_TABLE_H_
#define PATHFINDER_CLIENT_FORMATS_TABLE_H_

#include <span>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace pathfinder::formats {

// A tab, semicolon, comma or bar, whichever most lines hold; else a space.
char DetectSeparator(absl::string_view text);

using RowVisitor = absl::FunctionRef<absl::Status(int line, std::span<const std::string> fields)>;

// Visits each row that is not an empty line, with its fields unquoted and trimmed. Stops at the
// first error, and puts the line before its message.
absl::Status ForEachRow(absl::string_view text, RowVisitor visit);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_TABLE_H_
