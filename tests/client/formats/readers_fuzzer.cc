// A libFuzzer target for the grid readers. Seed it with the samples folder.

#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "client/formats/grids/scenario.h"
#include "client/formats/grids/summary.h"
#include "client/formats/grids/worlds/world.h"
#include "tests/support/temporary_folder.h"

namespace {

// Holds the samples, so that an input finds the tilesets and images that it names.
struct Workspace : pathfinder::test::TemporaryFolder {
  Workspace() { std::filesystem::copy(PATHFINDER_SAMPLES_DIR, path()); }
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace formats = pathfinder::formats;
  static const Workspace kWorkspace;
  // Other formats are known by their content.
  for (const char* name : {"input", "input.yaml", "input.csv", "input.world"}) {
    const std::filesystem::path path = kWorkspace.path() / name;
    std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(data), size);
    const absl::StatusOr<formats::GridFile> file = formats::ReadWorld({path});
    if (file.ok() && file->map.cells.size() != file->map.Index(0, 0, file->map.levels))
      std::abort();
  }
  const formats::LinkOptions links = {{kWorkspace.path() / "input.csv"}, {}, {}};
  const auto linked = formats::ReadWorld({kWorkspace.path() / "project.ldtk"}, {}, links);
  if (linked.ok()) formats::Summarize(*linked);
  formats::ReadScenario(kWorkspace.path() / "input").IgnoreError();
  return 0;
}
