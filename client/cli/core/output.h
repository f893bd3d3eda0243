// Words and numbers for people, and JSON for programs.

#ifndef PATHFINDER_CLIENT_CLI_CORE_OUTPUT_H_
#define PATHFINDER_CLIENT_CLI_CORE_OUTPUT_H_

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "client/formats/text.h"
#include "pathfinder/client.h"

namespace pathfinder::cli {

using formats::Count;
using formats::Invalid;

// Each writes one line to standard error.
void PrintError(const absl::Status& status);
void PrintWarning(absl::string_view text);

// Protobuf's JSON form on one line, with zeros and empty lists written out.
std::string ToJson(const google::protobuf::Message& message);

// Rows with their columns lined up, and no line end after the last.
std::string Table(const std::vector<std::vector<std::string>>& rows);

absl::Status WriteTextFile(const std::filesystem::path& path, absl::string_view text);

std::string Number(double value);                  // "12.414", never an exponent.
std::string Distance(double metres);               // "850 m", "2.31 km".
std::string TravelTime(double seconds);            // "4 min 5 s".
std::string PlaceText(const v1::Location& place);  // As typed: "3,4", "3,4@1", "17".
std::string PointText(const v1::Point& point);     // On a mesh: "1.5,0,-3".
std::string KindOf(const v1::MapInfo& map);        // "grid", "graph", "mesh".
std::string SizeOf(const v1::MapInfo& map);        // "60x20 cells", "9 nodes, 20 edges".
std::string Describe(const v1::MapInfo& map);      // "castle: 60x20 cells, version 3".

// A bar on standard error while that is a terminal, erased at the end. Not thread-safe.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ~ProgressBar();

  void Show(double share);

 private:
  std::string label_;
  bool visible_;
  int percent_ = -1;
};

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_CORE_OUTPUT_H_
