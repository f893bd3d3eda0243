#include "client/formats/meshes/recognise.h"

#include <fstream>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "client/formats/text.h"

namespace pathfinder::meshes {
namespace {

// Both are lists with a '|' between the items.
struct Signs {
  absl::string_view starts;
  absl::string_view extensions;
};

struct ReadFormat {
  Signs signs;
  Format format;
  absl::string_view name;
};

// A magic word is stored as a little-endian number, and so reads backwards.
constexpr ReadFormat kReadFormats[] = {
    {{"VAND", ""}, Format::kTile, "Detour tile"},
    {{"TESM", ""}, Format::kTileSet, "Detour tile set"},
    {{"TEST\x01", ""}, Format::kTileCache, "Detour tile cache"},
    {{"PAMM", ".mmtile"}, Format::kMmtile, "MaNGOS or TrinityCore tile"},
    {{"", ".mmap"}, Format::kMmap, "MaNGOS or TrinityCore map"},
    {{"", ".obj"}, Format::kObj, "OBJ"},
    {{"glTF", ".gltf|.glb"}, Format::kGltf, "glTF"},
    {{"[gd_resource|[gd_scene", ".tres|.tscn|.escn"}, Format::kGodot, "Godot"},
    {{"mesh\n|mesh\r", ".mesh"}, Format::kPolyanya, "Polyanya"}};

struct UnreadFormat {
  Signs signs;  // Which count only for a binary file.
  absl::string_view advice;
};

constexpr UnreadFormat kUnreadFormats[] = {
    {{"RSRC|RSCC", ".res|.scn"},
     "is a binary Godot resource; save the NavigationMesh as .tres, or its scene as .tscn"},
    {{"\xC1\x83\x2A\x9E", ".uasset|.umap"},
     "is an Unreal package, whose layout is not read; export the level as OBJ or glTF, and add "
     "--bake"},
    {{"MSET|TSET|DNAV", ""},
     "is big-endian Detour data, as recast4j can write; save it little-endian, in the layout of "
     "C++"},
    {{"Kaydara FBX", ".fbx"}, "is FBX; export it as OBJ or glTF"},
    {{"BLENDER", ".blend"}, "is Blender's own file; export it as OBJ or glTF"},
    {{"", ".asset"}, "is a Unity asset; export NavMesh.CalculateTriangulation() as OBJ"},
    {{"", ".bin|.nav|.navmesh"},
     "is not a Detour tile, MSET or TSET; for a glTF's buffer upload the .gltf, and export any "
     "other layout, such as Unreal's, as OBJ or glTF"}};

// Empty for a pipe, which can be read only once.
std::string FirstBytes(const std::filesystem::path& path) {
  if (std::error_code error; !is_regular_file(path, error)) return "";
  std::string bytes(4096, '\0');
  bytes.resize(std::ifstream(path, std::ios::binary).read(bytes.data(), 4096).gcount());
  return bytes;
}

}  // namespace

absl::string_view NameOf(Format format) {
  return std::ranges::find(kReadFormats, format, &ReadFormat::format)->name;
}

absl::StatusOr<Format> Recognise(const std::filesystem::path& path) {
  const std::string start = FirstBytes(path);
  const std::string extension = formats::ExtensionOf(path);
  if (extension == ".mmap") return Format::kMmap;  // Newer ones start as a tile does.
  // FBX and Unity's assets also come as text.
  const bool may_be_unread =
      absl::StrContains(start, '\0') || extension == ".fbx" || extension == ".asset";
  for (const bool by_content : {true, false}) {
    const auto matches = [&](const Signs& signs) {
      for (const absl::string_view sign :
           absl::StrSplit(by_content ? signs.starts : signs.extensions, '|', absl::SkipEmpty())) {
        if (by_content ? absl::StartsWith(start, sign) : extension == sign) return true;
      }
      return false;
    };
    for (const ReadFormat& known : kReadFormats) {
      if (matches(known.signs)) return known.format;
    }
    for (const UnreadFormat& known : kUnreadFormats) {
      if (may_be_unread && matches(known.signs)) return formats::Invalid(known.advice);
    }
  }
  return absl::NotFoundError("is not a mesh in a format that is read");
}

}  // namespace pathfinder::meshes
