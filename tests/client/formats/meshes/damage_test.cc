#include <random>

#include "tests/client/formats/meshes/mesh_test.h"

namespace pathfinder::meshes {
namespace {

class DamageTest : public MeshFileTest, public ::testing::WithParamInterface<const char*> {
 protected:
  DamageTest() { std::filesystem::copy(Sample("square.tres"), folder_.File("square.tres")); }

  const std::string name_ = GetParam();
  const std::string bytes_ = BytesOf(Sample(name_));
};

TEST_P(DamageTest, AFileThatIsCutShortIsRefused) {
  Read(name_, bytes_);
  // These have no count or end mark, so they can be cut between two statements and still be whole.
  const bool is_open_ended = name_.ends_with(".obj") || name_.ends_with(".tscn");
  for (size_t size = 0; size + 2 < bytes_.size(); ++size) {
    const absl::StatusOr<MeshFile> file = Try(name_, bytes_.substr(0, size));
    ASSERT_TRUE(!file.ok() || (is_open_ended && FaultOf(file->mesh).empty())) << size;
  }
}

TEST_P(DamageTest, ChangedBytesGiveAnErrorOrASoundMesh) {
  std::mt19937 random(1);
  for (int round = 0; round < 400; ++round) {
    std::string bytes = bytes_;
    for (int i = 0; i <= round % 3; ++i) {
      bytes[random() % bytes.size()] =
          round % 2 == 0 ? static_cast<char>(random()) : bytes[random() % bytes.size()];
    }
    const absl::StatusOr<MeshFile> file = Try(name_, bytes);
    ASSERT_EQ(file.ok() ? FaultOf(file->mesh) : "", "") << round;
    ASSERT_EQ(file.status().message().find('\n'), std::string::npos) << round;
  }
}

INSTANTIATE_TEST_SUITE_P(Samples, DamageTest,
                         ::testing::Values("narrow.mset", "wide.mset", "layer.tset", "one.mmtile",
                                           "rooms.obj", "square.gltf", "square.glb", "square.tres",
                                           "level.tscn", "two.mesh", "three.mesh"));

}  // namespace
}  // namespace pathfinder::meshes
