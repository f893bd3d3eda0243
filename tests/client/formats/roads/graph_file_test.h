#ifndef PATHFINDER_TESTS_CLIENT_FORMATS_ROADS_GRAPH_FILE_TEST_H_
#define PATHFINDER_TESTS_CLIENT_FORMATS_ROADS_GRAPH_FILE_TEST_H_

#include <bzlib.h>
#include <zlib.h>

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

// `suffix` is .gz or .bz2.
inline std::string Packed(std::string text, const std::string& suffix) {
  std::string bytes(text.size() + 1000, '\0');
  unsigned size = bytes.size();
  if (suffix == ".bz2") {
    BZ2_bzBuffToBuffCompress(bytes.data(), &size, text.data(), text.size(), 1, 0, 0);
    return bytes.substr(0, size);
  }
  z_stream stream = {};
  deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = text.size();
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = size;
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return bytes.substr(0, stream.total_out);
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
