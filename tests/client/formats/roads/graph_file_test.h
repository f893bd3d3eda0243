#ifndef PATHFINDER_TESTS_CLIENT_FORMATS_ROADS_GRAPH_FILE_TEST_H_
#define PATHFINDER_TESTS_CLIENT_FORMATS_ROADS_GRAPH_FILE_TEST_H_

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/formats/roads/graph_file.h"
#include "gmock/gmock.h"
#include "tests/support/public_data.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temporary_folder.h"

namespace pathfinder::roads {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// "0>1:5 1>2:2.5", or the error.
inline std::string Edges(const absl::StatusOr<Network>& network) {
  if (!network.ok()) return std::string(network.status().message());
  std::vector<std::string> edges;
  edges.reserve(network->edge_count());
  for (uint32_t i = 0; i < network->edge_count(); ++i) {
    edges.push_back(
        absl::StrCat(network->tails[i], ">", network->heads[i], ":", network->costs[i]));
  }
  return absl::StrJoin(edges, " ");
}

class GraphFileTest : public ::testing::Test {
 protected:
  std::filesystem::path Write(const std::string& name, const std::string& text) {
    std::ofstream(folder_.path() / name, std::ios::binary) << text;
    return folder_.path() / name;
  }

  absl::StatusOr<Network> Read(const std::string& name, const std::string& text) {
    return ReadGraphFile(Write(name, text), options_);
  }

  test::TemporaryFolder folder_;
  ReadOptions options_;
};

}  // namespace pathfinder::roads

#endif  // PATHFINDER_TESTS_CLIENT_FORMATS_ROADS_GRAPH_FILE_TEST_H_
