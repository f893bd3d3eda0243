#include "client/formats/meshes/detour/containers.h"

#include <recastnavigation/DetourNavMesh.h>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace pathfinder::meshes {
namespace {

struct SetHeader {
  uint32_t magic;
  uint32_t version;
  uint32_t tile_count;
  dtNavMeshParams params;
};

struct MmtileHeader {
  uint32_t magic;
  uint32_t detour_version;
  uint32_t generator_version;
  uint32_t size;
  uint32_t uses_liquids;
};

// The map's number, and then the tile's two, as "0003248" or "0000_32_48".
bool IsTileOfMap(const std::filesystem::path& tile, const std::string& map) {
  std::string name = tile.stem().string();
  if (formats::ExtensionOf(tile) != ".mmtile" || !absl::StartsWith(name, map)) return false;
  name.erase(0, map.size());
  std::ranges::replace_if(name, absl::ascii_isdigit, '0');
  return name == "0000" || name == "_00_00";
}

absl::Status ReadMmtileFile(const std::filesystem::path& path, TileReader& reader) {
  ASSIGN_OR_RETURN(const std::string bytes, formats::ReadFile(path));
  return ReadMmtile(bytes, reader);
}

}  // namespace

absl::Status ReadTileSet(absl::string_view bytes, TileReader& reader) {
  ASSIGN_OR_RETURN(const SetHeader header, Take<SetHeader>(bytes));
  const auto has_tile_at = [&](size_t offset) {
    return offset <= bytes.size() && absl::StartsWith(bytes.substr(offset), "VAND");
  };
  const size_t width = has_tile_at(8) ? 4 : 8;  // Of a reference.
  if (header.version != 1 || (bytes.size() >= 20 && !has_tile_at(2 * width))) {
    return Invalid(
        "is an MSET that is damaged, or not laid out as RecastDemo's (Unreal's and recast4j's own "
        "are not); export the mesh as OBJ or glTF");
  }
  const auto read_tile = [&]() -> absl::Status {
    ASSIGN_OR_RETURN(const absl::string_view entry, TakeBytes(bytes, 2 * width));
    const auto size = RecordAt<uint32_t>(entry.substr(width));
    ASSIGN_OR_RETURN(const absl::string_view tile, TakeBytes(bytes, size));
    return reader.Add(tile);
  };
  for (uint32_t i = 0; i < header.tile_count; ++i)
    RETURN_IF_ERROR(At(absl::StrCat("tile ", i), read_tile()));
  if (bytes.empty()) return absl::OkStatus();
  return Invalid("is damaged: ", Count(bytes.size(), "byte"), " follow its last tile");
}

absl::Status ReadMmtile(absl::string_view bytes, TileReader& reader) {
  const bool has_magic = absl::StartsWith(bytes, "PAMM");
  ASSIGN_OR_RETURN(const MmtileHeader header, Take<MmtileHeader>(bytes));
  if (!has_magic) return Invalid("is damaged: it does not start with MMAP");
  ASSIGN_OR_RETURN(const absl::string_view tile, TakeBytes(bytes, header.size));
  return reader.Add(tile);
}

absl::Status ReadMmap(const std::filesystem::path& path, TileReader& reader) {
  // Its parameters only size Detour's tables: each tile says where it lies.
  ASSIGN_OR_RETURN(const std::string contents, formats::ReadFile(path));
  absl::string_view bytes = contents;
  RETURN_IF_ERROR(Take<dtNavMeshParams>(bytes).status());
  const std::string map = path.stem().string();
  ASSIGN_OR_RETURN(std::vector<std::filesystem::path> tiles,
                   formats::ListFiles(path.parent_path()));
  std::erase_if(tiles, [&](const auto& tile) { return !IsTileOfMap(tile, map); });
  if (tiles.empty())
    return Invalid("has no tiles beside it, named like ", Quote(map + "3248.mmtile"));
  for (const std::filesystem::path& tile : tiles)
    RETURN_IF_ERROR(At(tile.filename().string(), ReadMmtileFile(tile, reader)));
  return absl::OkStatus();
}

}  // namespace pathfinder::meshes
