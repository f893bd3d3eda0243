// A libFuzzer target for the mesh readers. Seed it with the samples folder.

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "client/formats/meshes/mesh_file.h"
#include "client/formats/meshes/summary.h"
#include "tests/client/formats/meshes/mesh_faults.h"
#include "tests/support/temporary_folder.h"

namespace {

// Holds the samples, so that a scene finds the resource that it names.
struct Workspace : pathfinder::test::TemporaryFolder {
  Workspace() { std::filesystem::copy(PATHFINDER_MESH_SAMPLES_DIR, path()); }
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace meshes = pathfinder::meshes;
  static const Workspace kWorkspace;
  // Other formats are known by their content.
  const std::string path = kWorkspace.File(size > 0 && data[0] == '{' ? "input.gltf" : "input.obj");
  std::filesystem::remove(path);  // Truncating it would wait for the disk.
  std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(data), size);
  for (const meshes::ReadOptions& options :
       {meshes::ReadOptions(), {.no_bake = true, .z_up = true}, {.detail = true}}) {
    const absl::StatusOr<meshes::MeshFile> file = meshes::ReadMeshFiles({path}, options);
    if (!file.ok()) continue;
    if (const std::string fault = meshes::FaultOf(file->mesh); !fault.empty()) {
      std::cerr << fault << '\n' << meshes::Summarize(*file);
      std::abort();
    }
  }
  return 0;
}
