#include "client/formats/meshes/detour/tiles.h"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <cmath>
#include <memory>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/formats/meshes/surface/finish.h"
#include "client/formats/meshes/surface/plan.h"
#include "client/formats/meshes/surface/stray_links.h"

namespace pathfinder::meshes {
namespace {

using StoredVertex = std::array<float, 3>;
using DetailTriangle = std::array<uint8_t, 4>;

constexpr uint8_t kUnflagged = 0x80;

Vertex Widened(const float* point) { return {point[0], point[1], point[2]}; }

uint8_t AreaAndFlag(const dtPoly& polygon) {
  return polygon.getArea() | (polygon.flags == 0 ? kUnflagged : 0);
}

}  // namespace

// The parts of a tile that are read. Its stored links are scratch space.
struct TileReader::Tile {
  static absl::StatusOr<Tile> Parse(absl::string_view bytes) {
    Tile tile = {};
    ASSIGN_OR_RETURN(tile.header, Take<dtMeshHeader>(bytes));
    const dtMeshHeader& header = tile.header;
    if (header.magic != DT_NAVMESH_MAGIC) return Invalid("is damaged: it does not start with DNAV");
    if (header.version != DT_NAVMESH_VERSION) {
      return Invalid("has version ", header.version, ", not Detour's ", DT_NAVMESH_VERSION,
                     "; export the mesh as OBJ or glTF");
    }
    absl::string_view unread;
    const auto size = [](int count, size_t each) { return static_cast<uint32_t>(count) * each; };
    std::pair<absl::string_view*, size_t> parts[] = {
        {&tile.vertices, size(header.vertCount, sizeof(StoredVertex))},
        {&tile.polygons, size(header.polyCount, sizeof(dtPoly))},
        {&unread, 0},
        {&tile.details, size(header.detailMeshCount, sizeof(dtPolyDetail))},
        {&tile.detail_vertices, size(header.detailVertCount, sizeof(StoredVertex))},
        {&tile.detail_triangles, size(header.detailTriCount, sizeof(DetailTriangle))},
        {&unread, size(header.bvNodeCount, sizeof(dtBVNode))},
        {&tile.connections, size(header.offMeshConCount, sizeof(dtOffMeshConnection))}};
    // No field gives the width of references, but the links take whatever is left.
    size_t links = bytes.size();
    for (const auto& [part, length] : parts) links -= length;
    if (links != size(header.maxLinkCount, 12) && links != size(header.maxLinkCount, 16)) {
      return Invalid(
          "its size does not fit its counts: it is cut short or damaged, or has a changed layout "
          "such as Unreal's, in which case export the mesh as OBJ or glTF");
    }
    parts[2].second = links;
    for (const auto& [part, length] : parts) {
      ASSIGN_OR_RETURN(*part, TakeBytes(bytes, length));
    }
    return tile;
  }

  dtMeshHeader header;
  absl::string_view vertices;
  absl::string_view polygons;
  absl::string_view details;
  absl::string_view detail_vertices;
  absl::string_view detail_triangles;
  absl::string_view connections;
  uint32_t first_vertex;  // In the draft.
  uint32_t first_detail_vertex;
};

absl::Status TileReader::Add(absl::string_view bytes) {
  ASSIGN_OR_RETURN(Tile tile, Tile::Parse(bytes));
  const dtMeshHeader& header = tile.header;
  if (!places_.insert({header.x, header.y, header.layer}).second)
    return Invalid("is the second at ", header.x, ",", header.y, " on layer ", header.layer);
  if (!(header.walkableClimb >= 0 && header.walkableClimb <= kMaxCoordinate))
    return Invalid("is damaged: its agent climbs ", header.walkableClimb);
  climb_ = std::max<double>(climb_, header.walkableClimb);
  if (std::isfinite(header.walkableHeight))
    height_ = std::max<double>(height_, header.walkableHeight);
  // The factor is cells to a unit, and a tolerance must stay well under a cell.
  if (header.bvQuantFactor > 0) tolerance_ = std::min(tolerance_, 0.25 / header.bvQuantFactor);
  tile.first_vertex = draft_.vertices.size();
  tile.first_detail_vertex = tile.first_vertex + header.vertCount;
  for (const absl::string_view list : {tile.vertices, tile.detail_vertices}) {
    for (size_t i = 0; i < list.size() / sizeof(StoredVertex); ++i)
      RETURN_IF_ERROR(draft_.AddVertex(Widened(RecordAt<StoredVertex>(list, i).data())));
  }
  for (int i = 0; i < header.polyCount; ++i)
    RETURN_IF_ERROR(At(absl::StrCat("polygon ", i), AddPolygon(tile, i)));
  for (int i = 0; i < header.offMeshConCount; ++i)
    RETURN_IF_ERROR(At(absl::StrCat("off-mesh connection ", i), AddConnection(tile, i)));
  return absl::OkStatus();
}

absl::Status TileReader::AddPolygon(const Tile& tile, size_t index) {
  const auto polygon = RecordAt<dtPoly>(tile.polygons, index);
  if (polygon.getType() == DT_POLYTYPE_OFFMESH_CONNECTION) return absl::OkStatus();
  if (polygon.vertCount < 3 || polygon.vertCount > DT_VERTS_PER_POLYGON)
    return Invalid("has ", Count(polygon.vertCount, "corner"));
  std::array<Corner, DT_VERTS_PER_POLYGON> corners;
  for (size_t i = 0; i < polygon.vertCount; ++i) {
    if (polygon.verts[i] >= tile.header.vertCount) return Invalid("names a vertex that is missing");
    corners[i] = {tile.first_vertex + polygon.verts[i], polygon.neis[i] == 0};
  }
  const Face face(corners.data(), polygon.vertCount);
  const bool has_detail = std::cmp_less(index, tile.header.detailMeshCount);
  if (has_detail) RETURN_IF_ERROR(AddDetail(tile, index, face, AreaAndFlag(polygon)));
  return detail_ && has_detail ? absl::OkStatus() : draft_.AddFace(face, AreaAndFlag(polygon));
}

absl::Status TileReader::AddDetail(const Tile& tile, size_t index, Face polygon, uint8_t terrain) {
  const auto detail = RecordAt<dtPolyDetail>(tile.details, index);
  if (int64_t{detail.vertBase} + detail.vertCount > tile.header.detailVertCount ||
      int64_t{detail.triBase} + detail.triCount > tile.header.detailTriCount) {
    return Invalid("its height detail lies outside the tile's");
  }
  const uint32_t first = tile.first_detail_vertex + detail.vertBase;
  if (!detail_) {
    for (const Vertex& point : std::span(draft_.vertices).subspan(first, detail.vertCount)) {
      detail_offset_ =
          std::max(detail_offset_, std::abs(point.y - HeightAt(draft_.vertices, polygon, point)));
    }
    return absl::OkStatus();
  }
  for (size_t i = 0; i < detail.triCount; ++i) {
    const auto triangle = RecordAt<DetailTriangle>(tile.detail_triangles, detail.triBase + i);
    std::array<Corner, 3> corners;
    for (size_t j = 0; j < corners.size(); ++j) {
      // The polygon's own corners are numbered first.
      const size_t number = triangle[j];
      if (number >= polygon.size() + detail.vertCount)
        return Invalid("its height detail names a vertex that is missing");
      corners[j].vertex =
          number < polygon.size() ? polygon[number].vertex : first + number - polygon.size();
    }
    for (size_t j = 0; j < corners.size(); ++j)
      corners[j].wall = RunsAlongWall(polygon, corners[j].vertex, corners[(j + 1) % 3].vertex);
    RETURN_IF_ERROR(draft_.AddFace(corners, terrain));
  }
  return absl::OkStatus();
}

bool TileReader::RunsAlongWall(Face polygon, uint32_t from, uint32_t to) const {
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Vertex& start = draft_.vertices[polygon[i].vertex];
    const Vertex edge = draft_.vertices[polygon[(i + 1) % polygon.size()].vertex] - start;
    const auto is_on_edge = [&](uint32_t vertex) {
      return std::abs(PlanCross(edge, draft_.vertices[vertex] - start)) <=
             tolerance_ / 4 * PlanLength(edge);
    };
    if (polygon[i].wall && is_on_edge(from) && is_on_edge(to)) return true;
  }
  return false;
}

absl::Status TileReader::AddConnection(const Tile& tile, size_t index) {
  const auto connection = RecordAt<dtOffMeshConnection>(tile.connections, index);
  if (connection.poly >= tile.header.polyCount) return Invalid("names a polygon that is missing");
  if (!(connection.rad >= 0)) return Invalid("has a radius of ", connection.rad);
  link_radii_.push_back(connection.rad + tolerance_);
  return draft_.AddLink({.id = connection.userId,
                         .start = Widened(connection.pos),
                         .end = Widened(connection.pos + 3),
                         .terrain = AreaAndFlag(RecordAt<dtPoly>(tile.polygons, connection.poly)),
                         .two_way = (connection.flags & DT_OFFMESH_CON_BIDIR) != 0});
}

void TileReader::SetTerrains() {
  // Some games set all flags after loading, so a file with none at all closes nothing.
  const bool uses_flags = std::ranges::any_of(
      draft_.faces.terrains(), [](uint8_t terrain) { return (terrain & kUnflagged) == 0; });
  std::set<int> terrains;
  const auto settle = [&](uint8_t& terrain) {
    if ((terrain & kUnflagged) != 0) terrain = uses_flags ? kClosedTerrain : terrain ^ kUnflagged;
    terrains.insert(terrain);
  };
  std::ranges::for_each(draft_.faces.terrains(), settle);
  for (Link& link : draft_.links) settle(link.terrain);
  const bool has_closed = terrains.erase(kClosedTerrain) > 0;
  terrains.erase(formats::kOpen);
  for (const int terrain : terrains) draft_.rules.push_back({static_cast<uint8_t>(terrain), 1});
  if (!terrains.empty()) {
    draft_.notes.push_back(absl::StrCat("Detour stores no costs, so each area's terrain (",
                                        absl::StrJoin(terrains, ", "),
                                        ") costs 1 unless --terrain says otherwise"));
  }
  if (has_closed) draft_.notes.emplace_back("what has no flags is terrain 255, which is blocked");
  if (terrains.contains(formats::kWall))
    draft_.notes.emplace_back("terrain 1 is an area here, not a wall; terrain 255 is blocked");
  if (has_closed || terrains.contains(formats::kWall))
    draft_.rules.push_back({kClosedTerrain, std::nullopt});
}

absl::StatusOr<MeshFile> TileReader::Finish(bool z_up, double climbs) && {
  constexpr double kUsualSnapHeight = 2;
  tolerance_ = std::max(tolerance_, 2 * draft_.Rounding());
  RETURN_IF_ERROR(DropStrayLinks(draft_, link_radii_, climb_ + detail_offset_));
  SetTerrains();
  // The usual height is that of an agent in metres, and too little in centimetres.
  const double snap_height = std::max(height_, kUsualSnapHeight);
  if (snap_height > kUsualSnapHeight) draft_.snap_height = snap_height;
  if (detail_offset_ > snap_height / 2) {
    // So that a point on the true ground still means the spot straight below or above it.
    draft_.snap_height = std::ceil(detail_offset_ + snap_height / 2);
    draft_.notes.push_back(absl::StrFormat(
        "the ground lies up to %.1f above or below the polygons; --detail follows it closely",
        detail_offset_));
  }
  const Joining joining = {
      .weld = detail_,
      .seams = {.tolerance = tolerance_, .step = climbs * climb_, .either_end = true},
      .slivers_are_normal = detail_};
  return meshes::Finish(std::move(draft_), joining, z_up);
}

absl::StatusOr<std::string> CreateTile(dtNavMeshCreateParams params) {
  if (params.polyCount == 0) return "";
  const std::vector<uint16_t> flags(params.polyCount, 1);
  params.polyFlags = flags.data();
  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size)) return Invalid("Detour cannot make its tile");
  const std::unique_ptr<void, void (*)(void*)> owner(data, dtFree);
  return std::string(data, data + size);
}

absl::StatusOr<MeshFile> MeshOfTiles(const std::vector<std::string>& tiles, bool detail,
                                     bool z_up) {
  TileReader reader(detail);
  for (const std::string& tile : tiles) RETURN_IF_ERROR(reader.Add(tile));
  return std::move(reader).Finish(z_up, 1);
}

}  // namespace pathfinder::meshes
