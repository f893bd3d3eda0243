#ifndef PATHFINDER_TESTS_CLIENT_FORMATS_READER_TEST_H_
#define PATHFINDER_TESTS_CLIENT_FORMATS_READER_TEST_H_

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

#include "absl/strings/str_join.h"
#include "client/formats/grids/grid_file.h"
#include "gmock/gmock.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temporary_folder.h"

namespace pathfinder::formats {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// Every map in the samples folder is this one.
inline constexpr char kSampleMap[] = "..#../.##../....#";

inline std::filesystem::path Sample(const std::string& name) {
  return std::filesystem::path(PATHFINDER_SAMPLES_DIR) / name;
}

// Rows between slashes, in '.', '#' and digits, with larger terrains in brackets; or the error.
inline std::string Drawn(const absl::StatusOr<GridFile>& file) {
  if (!file.ok()) return std::string(file.status().message());
  std::string text;
  for (size_t i = 0; i < file->map.cells.size(); ++i) {
    if (i > 0 && i % file->map.width == 0) text += '/';
    const uint8_t terrain = file->map.cells[i];
    const std::string number = std::to_string(terrain);
    text += terrain == kOpen   ? "."
            : terrain == kWall ? "#"
            : terrain < 10     ? number
                               : "[" + number + "]";
  }
  return text;
}

MATCHER_P(IsRefused, text, std::string("is refused in one line with '") + text + "'") {
  const std::string message(arg.status().message());
  *result_listener << "which says: " << message;
  return !arg.ok() && message.find(text) != std::string::npos &&
         message.find('\n') == std::string::npos;
}

class ReaderTest : public ::testing::Test {
 protected:
  std::filesystem::path Write(const std::string& name, const std::string& bytes) {
    std::filesystem::path path = folder_.path() / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
  }

  absl::StatusOr<GridFile> Read(const std::string& name, const std::string& bytes) {
    return ReadGridFile(Write(name, bytes), options_);
  }

  test::TemporaryFolder folder_;
  ReadOptions options_;
};

}  // namespace pathfinder::formats

#endif  // PATHFINDER_TESTS_CLIENT_FORMATS_READER_TEST_H_
