// Making a mesh, one version of it from another, and the edits between two.

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/search/scratch.h"
#include "server/engine/mesh/index/mesh_index.h"
#include "server/engine/mesh/mesh_map.h"
#include "server/engine/mesh/search/locating.h"

namespace pathfinder {

namespace mesh {
namespace {

// These bound the time that anchoring takes.
constexpr size_t kMaxFacesNearLink = 10'000;
constexpr size_t kMaxFacesNearLinks = 10'000'000;

absl::Status CheckFacesNearLinks(size_t count) {
  return CheckRange("the number of polygons near each link's ends, summed,", count, 0,
                    kMaxFacesNearLinks);
}

// As Locate does. Adds to `tried` the faces that it has to look at.
Spot LocateCounting(const View& view, const Position& position, size_t& tried) {
  view.surface.ground().tree().ForEachNear(
      Bounds::Around(position, view.tolerance(), view.polygons().snap_height()),
      [&](uint32_t /*rank*/) { ++tried; });
  if (std::optional<Spot> over = SpotOver(view, position)) return *std::move(over);
  return NearestSpot(view, position, kInfinity,
                     [&](FaceId /*face*/) { return ++tried <= kMaxFacesNearLink; });
}

// Gathers valid changes to one version.
class Editor {
 public:
  explicit Editor(const MeshMap::Parts& before)
      : before_(before),
        ground_(before.surface->ground()),
        links_(before.passages->links(), "link", kMaxLinks),
        blockers_(before.surface->blockers(), "obstacle", kMaxObstacles) {}

  absl::Status AddUploaded(const MeshData& data) {
    for (size_t i = 0; i < data.links.size(); ++i) {
      ASSIGN_OR_RETURN(auto link, Anchored(data.links[i], {"mesh.links", i}));
      RETURN_IF_ERROR(links_.Add({"mesh.links", i}, std::move(link)));
    }
    for (size_t i = 0; i < data.obstacles.size(); ++i) {
      const FieldName field = {"mesh.obstacles", i};
      ASSIGN_OR_RETURN(auto blocker, Blocker::Create(data.obstacles[i], field, ground_));
      RETURN_IF_ERROR(blockers_.Add(field, std::move(blocker)));
    }
    return absl::OkStatus();
  }

  absl::Status Add(const Edit& edit, const FieldName& field) {
    if (const auto* change = std::get_if<PolygonChange>(&edit.content)) {
      RETURN_IF_ERROR(CheckRange(field.ToString() + ".polygon", change->polygon, 0,
                                 ground_.polygons().count() - 1));
      polygons_.push_back(*change);
      return CheckRange(field.ToString() + ".terrain", change->terrain, 0, 255);
    }
    if (const auto* obstacle = std::get_if<Obstacle>(&edit.content)) {
      ASSIGN_OR_RETURN(auto blocker, Blocker::Create(*obstacle, field, ground_));
      return blockers_.Put(field, std::move(blocker));
    }
    if (const auto* link = std::get_if<Link>(&edit.content)) {
      ASSIGN_OR_RETURN(auto anchored, Anchored(*link, field));
      return links_.Put(field, std::move(anchored));
    }
    if (const auto* removal = std::get_if<ObstacleRemoval>(&edit.content))
      return blockers_.Remove(field, removal->id);
    if (const auto* removal = std::get_if<LinkRemoval>(&edit.content))
      return links_.Remove(field, removal->id);
    return Unsupported(field.ToString(), kMeshKind);
  }

  absl::StatusOr<MapHandle> Finish() const {
    MeshMap::Parts after = before_;
    ASSIGN_OR_RETURN(after.surface, Surface::Edited(before_.surface, polygons_, blockers_));
    if (!links_.Differences().empty()) {
      after.passages = std::make_shared<const Passages>(ground_, *before_.passages, links_.After());
      size_t faces_near = 0;
      for (const auto& link : after.passages->links()) faces_near += link->faces_near;
      RETURN_IF_ERROR(CheckFacesNearLinks(faces_near));
    }
    std::erase_if(after.indexes, [&](const auto& index) {
      return !index->IsBoundFor(*after.surface, *after.passages);
    });
    return std::make_shared<const MeshMap>(std::move(after));
  }

 private:
  // An end lies where it would with all ground open, so it is the same after any edits.
  absl::StatusOr<std::shared_ptr<const Passage>> Anchored(const Link& link,
                                                          const FieldName& field) {
    const std::string name = field.ToString();
    if (link.cost != 0)
      RETURN_IF_ERROR(CheckRange(name + ".cost, unless 0,", link.cost, kMinCost, kMaxEdgeCost));
    RETURN_IF_ERROR(CheckRange(name + ".terrain", link.terrain, 0, 255));
    InterruptibleWork work(scratch_, NeverInterrupt);
    const TerrainCosts all_open = TerrainCosts::AllOpen();
    const View view = {*before_.surface, *before_.passages, all_open, work, ground_.faces()};
    auto passage = std::make_shared<Passage>();
    passage->stated = link;
    for (const size_t end : {0, 1}) {
      ASSIGN_OR_RETURN(
          const Position position,
          PositionIn(view.polygons(), {name.c_str(), std::nullopt, end == 0 ? ".start" : ".end"},
                     end == 0 ? link.start : link.end));
      passage->ends[end] = AnchorOf(view, LocateCounting(view, position, passage->faces_near));
    }
    RETURN_IF_ERROR(CheckRange("the number of polygons near the ends of " + name,
                               passage->faces_near, 0, kMaxFacesNearLink));
    RETURN_IF_ERROR(CheckFacesNearLinks(faces_tried_ += passage->faces_near));
    passage->charge = MemoryCharge(ground_.meter(), sizeof(Passage));
    return passage;
  }

  const MeshMap::Parts& before_;
  const Ground& ground_;
  std::vector<PolygonChange> polygons_;
  ChangesById<Passage> links_;
  ChangesById<Blocker> blockers_;
  size_t faces_tried_ = 0;  // For all links, those that later edits replace included.
  Scratch scratch_;
};

// Removals first, so that the limit holds all the way.
template <typename Removal, typename Item>
void AppendChanges(const ById<Item>& from, const ById<Item>& to, std::vector<Edit>& edits) {
  for (const auto& item : from) {
    if (FindById(to, item->id()) == nullptr) edits.push_back({{}, Removal{item->id()}});
  }
  for (const auto& item : to) {
    const Item* old = FindById(from, item->id());
    if (old == nullptr || old->stated != item->stated) edits.push_back({{}, item->stated});
  }
}

}  // namespace
}  // namespace mesh

absl::StatusOr<MapHandle> MeshMap::Create(MeshData data, std::shared_ptr<MemoryMeter> meter) {
  RETURN_IF_ERROR(CheckCount("mesh.links", data.links.size(), 0, kMaxLinks));
  RETURN_IF_ERROR(CheckCount("mesh.obstacles", data.obstacles.size(), 0, kMaxObstacles));
  RETURN_IF_ERROR(OptionsOf(data.movement).CheckSupportedBy(kMeshKind));
  RETURN_IF_ERROR(ValidateMovement(data.movement, /*cell_size=*/0));
  ASSIGN_OR_RETURN(mesh::Polygons polygons, mesh::Polygons::Take(data));
  if (!data.terrain.empty() && data.terrain.size() != polygons.count()) {
    return absl::InvalidArgumentError(absl::StrCat("mesh.terrain has ", data.terrain.size(),
                                                   " bytes; allowed: none, or one for each of the ",
                                                   polygons.count(), " polygons"));
  }
  data.terrain.resize(polygons.count());
  ASSIGN_OR_RETURN(const auto ground,
                   mesh::Ground::Create(std::move(polygons), data.terrain, std::move(meter)));
  RETURN_IF_ERROR(mesh::FoldTurns::CheckSize(*ground));
  const Parts bare = {std::make_shared<const mesh::Surface>(ground, data.terrain),
                      std::make_shared<const mesh::Passages>(*ground),
                      std::make_shared<const Movement>(std::move(data.movement))};
  mesh::Editor editor(bare);
  RETURN_IF_ERROR(editor.AddUploaded(data));
  return editor.Finish();
}

absl::StatusOr<MapHandle> MeshMap::Edited(std::span<const Edit> edits) const {
  RETURN_IF_ERROR(CheckCount("edits", edits.size(), 0, kMaxListLength));
  mesh::Editor editor(parts_);
  for (size_t i = 0; i < edits.size(); ++i)
    RETURN_IF_ERROR(editor.Add(edits[i], {"edits", i, edits[i].field()}));
  return editor.Finish();
}

std::optional<std::vector<Edit>> MeshMap::EditsFrom(const Map& other) const {
  const auto* map = dynamic_cast<const MeshMap*>(&other);
  if (map == nullptr) return std::nullopt;
  const Parts& from = map->parts_;
  if (*from.movement != *parts_.movement ||
      from.surface->polygons().data() != parts_.surface->polygons().data()) {
    return std::nullopt;
  }
  std::vector<Edit> edits;
  for (const PolygonChange change : parts_.surface->TerrainChangesFrom(*from.surface))
    edits.push_back({{}, change});
  mesh::AppendChanges<LinkRemoval>(from.passages->links(), parts_.passages->links(), edits);
  mesh::AppendChanges<ObstacleRemoval>(from.surface->blockers(), parts_.surface->blockers(), edits);
  return edits;
}

}  // namespace pathfinder
