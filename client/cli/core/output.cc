#include "client/cli/core/output.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <fstream>
#include <iostream>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "google/protobuf/util/json_util.h"
#include "google/protobuf/util/time_util.h"

namespace pathfinder::cli {
namespace {

// Messages quote files and arguments, which must not add lines or steer the terminal.
std::string OneLine(absl::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, absl::ascii_iscntrl, ' ');
  return line;
}

}  // namespace

void PrintError(const absl::Status& status) {
  std::string text = OneLine(status.message());
  if (text.empty()) text = absl::StatusCodeToString(status.code());
  if (absl::IsDeadlineExceeded(status)) text += " (see --timeout)";
  if (absl::IsUnauthenticated(status)) text += " (see --token)";
  std::cerr << "pathfinder: " << text << '\n';
}

void PrintWarning(absl::string_view text) { std::cerr << "warning: " << OneLine(text) << '\n'; }

std::string ToJson(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  options.always_print_fields_with_no_presence = true;
#else
  options.always_print_primitive_fields = true;
#endif
  std::string json;
  const auto status = google::protobuf::util::MessageToJsonString(message, &json, options);
  if (!status.ok()) throw std::runtime_error(status.ToString());
  return json + '\n';
}

std::string Table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::vector<std::string> lines;
  for (const auto& row : rows) {
    std::string& line = lines.emplace_back();
    for (size_t i = 0; i < row.size(); ++i)
      absl::StrAppendFormat(&line, "%-*s  ", widths[i], row[i]);
    absl::StripTrailingAsciiWhitespace(&line);
  }
  return absl::StrJoin(lines, "\n");
}

absl::Status WriteTextFile(const std::filesystem::path& path, absl::string_view text) {
  std::ofstream file(path, std::ios::binary);
  if (file << text << std::flush) return absl::OkStatus();
  return Invalid("cannot write ", path.string(), ": ", std::generic_category().message(errno));
}

std::string Number(double value) {
  std::string text = absl::StrFormat("%.3f", value);
  if (!std::isfinite(value)) return text;
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string Distance(double metres) {
  return metres < 999.5 ? absl::StrFormat("%.0f m", metres)
                        : absl::StrFormat("%.2f km", metres / 1000);
}

std::string TravelTime(double seconds) {
  const int64_t whole = std::llround(seconds);
  if (whole < 60) return absl::StrCat(whole, " s");
  if (whole < 3600) return absl::StrCat(whole / 60, " min ", whole % 60, " s");
  return absl::StrCat(whole / 3600, " h ", whole / 60 % 60, " min");
}

std::string PlaceText(const v1::Location& place) {
  if (place.has_node()) return absl::StrCat(place.node());
  return absl::StrCat(place.has_cell()
                          ? absl::StrCat(place.cell().x(), ",", place.cell().y())
                          : absl::StrCat(Number(place.point().x()), ",", Number(place.point().y())),
                      place.level() > 0 ? absl::StrCat("@", place.level()) : "");
}

std::string PointText(const v1::Point& point) {
  return absl::StrCat(Number(point.x()), ",", Number(point.y()), ",", Number(point.z()));
}

std::string KindOf(const v1::MapInfo& map) {
  if (map.kind() == v1::MAP_KIND_UNSPECIFIED || !v1::MapKind_IsValid(map.kind())) return "unknown";
  return absl::AsciiStrToLower(absl::StripPrefix(v1::MapKind_Name(map.kind()), "MAP_KIND_"));
}

std::string SizeOf(const v1::MapInfo& map) {
  if (map.width() > 0) return absl::StrCat(map.width(), "x", map.height(), " cells");
  if (map.kind() == v1::MAP_KIND_MESH) return Count(map.polygon_count(), "polygon");
  return absl::StrCat(Count(map.node_count(), "node"), ", ", Count(map.edge_count(), "edge"));
}

std::string Describe(const v1::MapInfo& map) {
  std::string text = absl::StrCat(map.map_id(), ": ", SizeOf(map));
  if (map.levels() > 1) text += ", " + Count(map.levels(), "level");
  if (map.link_count() > 0) text += ", " + Count(map.link_count(), "link");
  absl::StrAppend(&text, ", version ", map.version());
  if (map.has_expire_time()) {
    absl::StrAppend(&text, ", expires ",
                    google::protobuf::util::TimeUtil::ToString(map.expire_time()));
  }
  return text;
}

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), visible_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (percent_ >= 0) std::cerr << "\r\x1b[K";
}

void ProgressBar::Show(double share) {
  constexpr int kWidth = 30;
  const int percent = static_cast<int>(std::clamp(share, 0.0, 1.0) * 100);
  if (!visible_ || percent == percent_) return;
  percent_ = percent;
  std::cerr << absl::StrFormat("\r%s [%-*s] %3d%%", label_, kWidth,
                               std::string(percent * kWidth / 100, '#'), percent);
}

}  // namespace pathfinder::cli
