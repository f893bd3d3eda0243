// Files as bytes, text, lines and numbers, and the wording of errors about them.

#ifndef PATHFINDER_CLIENT_FORMATS_TEXT_H_
#define PATHFINDER_CLIENT_FORMATS_TEXT_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace pathfinder::formats {

// Room for the largest grid as JSON rows of three-digit numbers.
inline constexpr size_t kMaxFileBytes = size_t{384} << 20;

template <typename... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

// Puts "`place`: " before an error's message.
absl::Status At(absl::string_view place, const absl::Status& status);

template <typename T>
absl::StatusOr<T> At(absl::string_view place, absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return At(place, result.status());
}

// Valid UTF-8 with control characters escaped.
std::string Printable(absl::string_view text);

// A file's own words inside a message: shortened, printable and in quotes.
std::string Quote(absl::string_view text);

// Quotes the byte that `text` starts with, or the run of bytes beyond ASCII.
std::string QuoteSymbol(absl::string_view text);

// Or any byte of a character beyond ASCII.
bool IsLetter(char c);

// "1 row", "3 rows".
std::string Count(size_t count, absl::string_view noun);

// "a, b, c and 4 more".
std::string ListSome(const std::vector<std::string>& items);

// Errors leave naming the file to the caller.
absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path);

// With its dot, in lower case.
std::string ExtensionOf(const std::filesystem::path& path);

// The regular files in a folder by name, with runs of digits compared as numbers.
absl::StatusOr<std::vector<std::filesystem::path>> ListFiles(const std::filesystem::path& folder);

// The path of the file that `from` calls `name`. Fails unless it is a regular file.
absl::StatusOr<std::filesystem::path> ResolveReference(const std::filesystem::path& from,
                                                       absl::string_view name);

// Drops a byte order mark, and refuses a binary file.
absl::StatusOr<std::string> AsText(std::string bytes);

absl::StatusOr<std::string> ReadText(const std::filesystem::path& path);

// "line 3, column 7".
std::string PlaceOfOffset(absl::string_view text, size_t offset);

// Accepts 3, 3.0 and 3e0.
std::optional<int> AsInt(double number);
std::optional<int> ParseInt(absl::string_view text);

// The lines of a text that are not blank, trimmed, whichever line end it uses.
class Lines {
 public:
  explicit Lines(absl::string_view text) : rest_(text) {}

  std::optional<absl::string_view> Next();

  // Of the line last returned, from 1.
  int number() const { return number_; }
  std::string place() const { return absl::StrCat("line ", number_); }
  absl::string_view indent() const { return indent_; }

 private:
  absl::string_view rest_;
  absl::string_view indent_;
  int number_ = 0;
};

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_TEXT_H_
