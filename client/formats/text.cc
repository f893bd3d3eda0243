#include "client/formats/text.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "client/formats/confinement.h"
#include "client/formats/status_macros.h"

namespace pathfinder::formats {
namespace {

// Puts "floor2" before "floor10", by writing each number's length before it.
std::string NaturalSortKey(const std::string& name) {
  std::string key;
  for (auto next = name.begin(); next != name.end();) {
    const auto end = std::find_if_not(next, name.end(), absl::ascii_isdigit);
    if (end == next) {
      key += absl::ascii_tolower(*next++);
      continue;
    }
    next = std::find_if(next, end, [](char digit) { return digit != '0'; });
    absl::StrAppend(&key, absl::Dec(end - next, absl::kZeroPad3), std::string(next, end));
    next = end;
  }
  return key + '\0' + name;
}

}  // namespace

absl::Status At(absl::string_view place, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(place, ": ", status.message())};
}

std::string Printable(absl::string_view text) {
  const std::string json = nlohmann::json(std::string(text))
                               .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return json.substr(1, json.size() - 2);
}

std::string Quote(absl::string_view text) {
  constexpr size_t kLongest = 60;
  return absl::StrCat("'", Printable(text.substr(0, kLongest)),
                      text.size() > kLongest ? "...'" : "'");
}

std::string QuoteSymbol(absl::string_view text) {
  const size_t wide = std::ranges::find_if(text, absl::ascii_isascii) - text.begin();
  return Quote(text.substr(0, std::max<size_t>(wide, 1)));
}

bool IsLetter(char c) { return absl::ascii_isalpha(c) || !absl::ascii_isascii(c); }

std::string Count(size_t count, absl::string_view noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

std::string ListSome(const std::vector<std::string>& items) {
  const auto rest = items.begin() + std::min<ptrdiff_t>(std::ssize(items), 3);
  return absl::StrCat(
      absl::StrJoin(items.begin(), rest, ", "),
      rest == items.end() ? "" : absl::StrCat(" and ", items.end() - rest, " more"));
}

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path) {
  absl::Status too_large = Invalid("larger than the limit of ", kMaxFileBytes >> 20, " MiB");
  std::ifstream in(path, std::ios::binary);
  if (!in) return absl::NotFoundError(std::strerror(errno));
  Confinement::SetUsed(path, true);
  std::string bytes;
  std::error_code no_size;  // As with a pipe.
  if (const uintmax_t size = std::filesystem::file_size(path, no_size); !no_size) {
    if (size > kMaxFileBytes) return too_large;
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> block;
  while (in.read(block.data(), block.size()) || in.gcount() > 0) {
    bytes.append(block.data(), in.gcount());
    if (bytes.size() > kMaxFileBytes) return too_large;
  }
  if (in.bad()) return Invalid(std::strerror(errno));
  return bytes;
}

std::string ExtensionOf(const std::filesystem::path& path) {
  return absl::AsciiStrToLower(path.extension().string());
}

absl::StatusOr<std::vector<std::filesystem::path>> ListFiles(const std::filesystem::path& folder) {
  std::map<std::string, std::filesystem::path> sorted;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error), end;
       !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (std::error_code broken; entry->is_regular_file(broken)) {
      sorted[NaturalSortKey(name)] = folder / name;
    }
  }
  if (error) return Invalid(error.message());
  std::vector<std::filesystem::path> files;
  files.reserve(sorted.size());
  for (const auto& [key, path] : sorted) files.push_back(path);
  return files;
}

absl::StatusOr<std::filesystem::path> ResolveReference(const std::filesystem::path& from,
                                                       absl::string_view name) {
  std::filesystem::path path = from.parent_path() / absl::StrReplaceAll(name, {{"\\", "/"}});
  if (const std::filesystem::path* folder = Confinement::Folder()) path = *folder / path.filename();
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) {
    return absl::NotFoundError(
        absl::StrCat("no file at ", absl::Utf8SafeCHexEscape(path.string())));
  }
  return path;
}

absl::StatusOr<std::string> AsText(std::string bytes) {
  if (absl::StrContains(absl::string_view(bytes).substr(0, 4096), '\0')) {
    return Invalid("not UTF-8 text; save a spreadsheet as CSV, a picture as PNG, text as UTF-8");
  }
  if (absl::StartsWith(bytes, "\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (absl::StartsWith(bytes, "```"))
    return Invalid("starts with a Markdown fence; remove the ``` lines");
  return bytes;
}

absl::StatusOr<std::string> ReadText(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(std::string bytes, ReadFile(path));
  return AsText(std::move(bytes));
}

std::string PlaceOfOffset(absl::string_view text, size_t offset) {
  const absl::string_view before = text.substr(0, offset);
  const size_t line_start = before.rfind('\n') + 1;
  return absl::StrCat("line ", std::count(before.begin(), before.end(), '\n') + 1, ", column ",
                      before.size() - line_start + 1);
}

std::optional<int> AsInt(double number) {
  const bool fits = std::abs(number) <= std::numeric_limits<int>::max();
  if (!fits || number != std::floor(number)) return std::nullopt;
  return static_cast<int>(number);
}

std::optional<int> ParseInt(absl::string_view text) {
  if (text.size() == 1 && absl::ascii_isdigit(text[0])) return text[0] - '0';
  double number = 0;
  return absl::SimpleAtod(text, &number) ? AsInt(number) : std::nullopt;
}

std::optional<absl::string_view> Lines::Next() {
  while (!rest_.empty()) {
    const auto is_line_end = [](char c) { return c == '\n' || c == '\r'; };
    const size_t length = std::ranges::find_if(rest_, is_line_end) - rest_.begin();
    const absl::string_view line = absl::StripAsciiWhitespace(rest_.substr(0, length));
    indent_ = rest_.substr(0, line.data() - rest_.data());
    rest_.remove_prefix(length);
    rest_.remove_prefix(absl::StartsWith(rest_, "\r\n") ? 2 : std::min<size_t>(rest_.size(), 1));
    ++number_;
    if (!line.empty()) return line;
  }
  return std::nullopt;
}

}  // namespace pathfinder::formats
