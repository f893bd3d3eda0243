#ifndef PATHFINDER_TESTS_CLIENT_FORMATS_MESHES_MESH_TEST_H_
#define PATHFINDER_TESTS_CLIENT_FORMATS_MESHES_MESH_TEST_H_

#include <cmath>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "client/formats/meshes/mesh_file.h"
#include "client/formats/meshes/summary.h"
#include "gmock/gmock.h"
#include "tests/client/formats/meshes/mesh_faults.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temporary_folder.h"

namespace pathfinder::meshes {

using test::IsRefused;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

inline std::filesystem::path Sample(const std::string& name) {
  return std::filesystem::path(PATHFINDER_MESH_SAMPLES_DIR) / name;
}

inline std::string BytesOf(const std::filesystem::path& path) { return *formats::ReadFile(path); }

inline double PlanArea(const Mesh& mesh) {
  double area = 0;
  size_t first = 0;
  for (const size_t count : mesh.corner_counts) {
    for (size_t i = 0; i < count; ++i) {
      const Vertex& a = mesh.vertices[mesh.corners[first + i]];
      const Vertex& b = mesh.vertices[mesh.corners[first + (i + 1) % count]];
      area += (a.x + b.x) * (mesh.z_up ? a.y - b.y : b.z - a.z) / 2;
    }
    first += count;
  }
  return area;
}

inline size_t Islands(const Mesh& mesh) { return IslandSizes(mesh).size(); }

// A face of an OBJ file, with vertices of its own.
inline std::string ObjFace(const std::vector<Vertex>& corners) {
  std::string text;
  std::string face = "f";
  for (int i = 0; i < std::ssize(corners); ++i) {
    absl::StrAppendFormat(&text, "v %.17g %.17g %.17g\n", corners[i].x, corners[i].y, corners[i].z);
    absl::StrAppend(&face, " ", i - std::ssize(corners));
  }
  return text + face + "\n";
}

// It faces upward.
inline std::string ObjFloor(double x, double z, double width, double depth, double y = 0) {
  return ObjFace({{x, y, z}, {x, y, z + depth}, {x + width, y, z + depth}, {x + width, y, z}});
}

class MeshFileTest : public ::testing::Test {
 protected:
  std::filesystem::path Write(const std::string& name, const std::string& bytes) {
    std::filesystem::path path = folder_.path() / name;
    std::filesystem::create_directories(path.parent_path());
    std::filesystem::remove(path);  // Truncating it would wait for the disk.
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
  }

  absl::StatusOr<MeshFile> Try(const std::string& name, const std::string& bytes) {
    return ReadMeshFiles({Write(name, bytes)}, options_);
  }

  // These expect a sound mesh, and keep what came with it in `file_`.
  Mesh Load(const std::vector<std::filesystem::path>& paths) {
    const absl::StatusOr<MeshFile> file = ReadMeshFiles(paths, options_);
    EXPECT_OK(file);
    file_ = file.value_or(MeshFile());
    EXPECT_EQ(FaultOf(file_.mesh), "");
    return file_.mesh;
  }
  Mesh Read(const std::string& name, const std::string& bytes) {
    return Load({Write(name, bytes)});
  }

  test::TemporaryFolder folder_;
  ReadOptions options_;
  MeshFile file_;
};

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_TESTS_CLIENT_FORMATS_MESHES_MESH_TEST_H_
