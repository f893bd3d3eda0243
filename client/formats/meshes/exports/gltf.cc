#include "client/formats/meshes/exports/gltf.h"

#include <cmath>
#include <map>
#include <numeric>

#include "client/formats/meshes/exports/gltf_data.h"

namespace pathfinder::meshes {
namespace {

using formats::Json;
using formats::Member;
using formats::TextOf;

// Leaves `numbers` as they are if the key is absent.
absl::Status ReadList(const Json& node, const char* key, std::span<double> numbers) {
  const Json& list = Member(node, key);
  if (list.is_null()) return absl::OkStatus();
  if (!list.is_array() || list.size() != numbers.size() ||
      !std::all_of(list.begin(), list.end(), [](const Json& value) { return value.is_number(); })) {
    return Invalid("a node's '", key, "' is not ", numbers.size(), " numbers");
  }
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = list[i].get<double>();
  return absl::OkStatus();
}

absl::StatusOr<Transform> TransformOf(const Json& node) {
  Transform transform;
  if (!Member(node, "matrix").is_null()) {
    std::array<double, 16> by_columns = {};
    RETURN_IF_ERROR(ReadList(node, "matrix", by_columns));
    for (int i = 0; i < 12; ++i) transform.rows[i % 3][i / 3] = by_columns[i / 3 * 4 + i % 3];
    return transform;
  }
  std::array<double, 3> shift = {0, 0, 0};
  std::array<double, 4> rotation = {0, 0, 0, 1};
  std::array<double, 3> scale = {1, 1, 1};
  RETURN_IF_ERROR(ReadList(node, "translation", shift));
  RETURN_IF_ERROR(ReadList(node, "rotation", rotation));
  RETURN_IF_ERROR(ReadList(node, "scale", scale));
  const auto [x, y, z, w] = rotation;
  transform.rows = {
      {{1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), shift[0]},
       {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), shift[1]},
       {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), shift[2]}}};
  for (int i = 0; i < 9; ++i) transform.rows[i % 3][i / 3] *= scale[i / 3];
  return transform;
}

class GltfReader {
 public:
  GltfReader(GltfData& data, ObjectFilter& objects, Draft& draft)
      : data_(data), objects_(objects), draft_(draft) {}

  absl::Status Read() {
    const Json& chosen = Member(data_.document(), "scene");
    const Json first = 0;
    ASSIGN_OR_RETURN(const Json* scene, data_.Element("scenes", chosen.is_null() ? first : chosen));
    Queue(Member(*scene, "nodes"), Transform(), objects_.wants_all());
    // The list grows as it is read. Nodes may nest too deep to recurse.
    for (size_t next = 0; next < pending_.size();) RETURN_IF_ERROR(ReadNode(pending_[next++]));
    if (skipped_ > 0) {
      draft_.warnings.push_back(
          absl::StrCat("dropped ", Count(skipped_, "primitive"), " of points or lines"));
    }
    return absl::OkStatus();
  }

 private:
  enum Mode { kTriangles = 4, kStrip, kFan };

  struct Pending {
    const Json* index;
    Transform parent;
    bool wanted;
  };

  // Of the draft's vertices.
  struct Run {
    size_t first = 0;
    size_t count = 0;
  };

  void Queue(const Json& indexes, const Transform& parent, bool wanted) {
    for (const Json& index : indexes) pending_.push_back({&index, parent, wanted});
  }

  absl::Status ReadNode(Pending pending) {
    ASSIGN_OR_RETURN(const Json* node, data_.Element("nodes", *pending.index));
    if (!visited_.insert(node).second)
      return Invalid("node ", formats::Describe(*pending.index), " is in the scene twice");
    ASSIGN_OR_RETURN(const Transform own, TransformOf(*node));
    const Transform transform = pending.parent * own;
    const bool wanted = objects_.Wants(TextOf(*node, "name")) || pending.wanted;
    Queue(Member(*node, "children"), transform, wanted);
    if (!wanted || Member(*node, "mesh").is_null()) return absl::OkStatus();
    if (Member(*node, "extensions").contains("EXT_mesh_gpu_instancing"))
      return Invalid("uses EXT_mesh_gpu_instancing; export it without GPU instances");
    ASSIGN_OR_RETURN(const Json* mesh, data_.Element("meshes", Member(*node, "mesh")));
    runs_.clear();
    for (const Json& primitive : Member(*mesh, "primitives")) {
      if (++primitives_ > kMaxFaces) return Invalid("over ", kMaxFaces, " primitives");
      RETURN_IF_ERROR(ReadPrimitive(primitive, transform));
    }
    return absl::OkStatus();
  }

  // A mesh's primitives often share their vertices.
  absl::StatusOr<Run> AddVertices(const Json& accessor_index, const Transform& transform) {
    ASSIGN_OR_RETURN(const Json* accessor, data_.Element("accessors", accessor_index));
    if (runs_.contains(accessor)) return runs_[accessor];
    ASSIGN_OR_RETURN(const std::vector<double> points, data_.Numbers(accessor_index, 3));
    runs_[accessor] = {draft_.vertices.size(), points.size() / 3};
    for (size_t i = 0; i < points.size(); i += 3)
      RETURN_IF_ERROR(draft_.AddVertex(transform({points[i], points[i + 1], points[i + 2]})));
    return runs_[accessor];
  }

  absl::Status ReadPrimitive(const Json& primitive, const Transform& transform) {
    ASSIGN_OR_RETURN(const int mode, formats::IntOf(primitive, "mode", kTriangles));
    if (mode < kTriangles || mode > kFan) {
      ++skipped_;
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(const Run run,
                     AddVertices(Member(Member(primitive, "attributes"), "POSITION"), transform));
    const size_t first = run.first;
    const size_t count = run.count;
    std::vector<double> indexes;
    if (const Json& accessor = Member(primitive, "indices"); accessor.is_null()) {
      indexes.resize(count);
      std::iota(indexes.begin(), indexes.end(), 0);
    } else {
      ASSIGN_OR_RETURN(indexes, data_.Numbers(accessor, 1));
    }
    for (const double index : indexes) {
      if (!(index >= 0 && index < static_cast<double>(count)))
        return Invalid("a triangle names vertex ", index, " of ", count);
    }
    if (mode == kTriangles && indexes.size() % 3 != 0)
      return Invalid(indexes.size(), " corners do not make whole triangles");
    const auto corner = [&](size_t i) {
      return Corner{static_cast<uint32_t>(first + static_cast<size_t>(indexes[i]))};
    };
    for (size_t i = 2; i < indexes.size(); i += mode == kTriangles ? 3 : 1) {
      std::array<Corner, 3> face = {corner(mode == kFan ? 0 : i - 2), corner(i - 1), corner(i)};
      if (transform.Mirrors() != (mode == kStrip && i % 2 == 1)) std::swap(face[1], face[2]);
      RETURN_IF_ERROR(draft_.AddFace(face));
    }
    return absl::OkStatus();
  }

  GltfData& data_;
  ObjectFilter& objects_;
  Draft& draft_;
  std::vector<Pending> pending_;
  std::set<const Json*> visited_;
  std::map<const Json*, Run> runs_;  // By accessor, for the present node.
  size_t primitives_ = 0;
  size_t skipped_ = 0;
};

}  // namespace

absl::Status ReadGltf(absl::string_view bytes, const std::filesystem::path& path,
                      ObjectFilter& objects, Draft& draft) {
  ASSIGN_OR_RETURN(GltfData data, GltfData::Parse(bytes, path));
  return GltfReader(data, objects, draft).Read();
}

}  // namespace pathfinder::meshes
