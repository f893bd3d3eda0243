// A libFuzzer target for the graph readers. Seed it with the samples folder.

#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "client/formats/roads/graph_file.h"
#include "tests/support/temporary_folder.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace roads = pathfinder::roads;
  static const pathfinder::test::TemporaryFolder kFolder;
  // JSON is known by its content. libosmium starts threads, so it gets only what may be XML.
  for (const char* name : {"input.csv", size > 0 && data[0] == '<' ? "input.osm" : "input.gr"}) {
    std::ofstream(kFolder.File(name), std::ios::binary)
        .write(reinterpret_cast<const char*>(data), size);
    roads::IsGraphFile(kFolder.File(name));
    const absl::StatusOr<roads::Network> network = roads::ReadGraphFile(kFolder.File(name));
    if (network.ok() && roads::Summarize(*network).empty()) std::abort();
  }
  return 0;
}
