#include "server/catalog/loader.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/map/limits.h"
#include "server/map/status_macros.h"
#include "server/store/records.h"

namespace pathfinder {
namespace {

using GridHandle = std::shared_ptr<const Grid>;

absl::StatusOr<std::vector<Edit>> EditsIn(const EditLog& log) {
  std::vector<Edit> all;
  for (const std::string& entry : log.entries) {
    ASSIGN_OR_RETURN(std::vector<Edit> edits, DecodeEdits(entry));
    std::ranges::move(edits, std::back_inserter(all));
  }
  return all;
}

// The edits that turn `from` into `to`.
std::vector<Edit> EditsBetween(const Grid& from, const Grid& to) {
  std::vector<Edit> edits;
  for (const Box& box : to.ChangesFrom(from)) {
    std::string cells;
    for (int32_t y = box.top; y < box.bottom; ++y) {
      for (int32_t x = box.left; x < box.right; ++x)
        cells += static_cast<char>(to.TerrainAt({x, y}));
    }
    edits.push_back({{box.left, box.top, static_cast<uint32_t>(box.width()),
                      static_cast<uint32_t>(box.height())},
                     std::move(cells)});
  }
  return edits;
}

const Grid* GridOf(const GridHandle& grid) { return grid.get(); }
const Grid* GridOf(const IndexedMap& map) { return map.grid().get(); }
auto AfterEdits(const GridHandle& grid, std::span<const Edit> edits) { return grid->Edited(edits); }
auto AfterEdits(const IndexedMap& map, std::span<const Edit> edits) { return map.Edited(edits); }

// Each new version has a fixed cost, so the edits go in as few calls as the limits on one allow.
template <typename Map>
absl::StatusOr<Map> Replay(Map map, std::span<const Edit> edits) {
  if (edits.empty()) return map;
  if (GridOf(map) == nullptr)
    return absl::DataLossError("the stored map is damaged: a graph has edits");
  const Box bounds = GridOf(map)->bounds();
  while (!edits.empty()) {
    size_t count = 0;
    for (int64_t area = 0;
         count < std::min(edits.size(), kMaxListLength) && area <= bounds.area();) {
      area += bounds.Clip(edits[count++].region).area();
    }
    absl::StatusOr<Map> next = AfterEdits(map, edits.first(count));
    if (!next.ok()) {
      return absl::DataLossError(
          absl::StrCat("the stored map is damaged: ", next.status().message()));
    }
    map = *std::move(next);
    edits = edits.subspan(count);
  }
  return map;
}

IndexedMap WithQuickTables(const GridOrGraph& data) {
  return std::visit([](const auto& map) { return IndexedMap(map); }, data);
}

}  // namespace

Content FoundFamily(GridOrGraph snapshot) {
  return {.map = WithQuickTables(snapshot),
          .family = std::make_shared<Family>(std::move(snapshot))};
}

GridOrGraph DataOf(const IndexedMap& map) {
  if (map.grid() != nullptr) return map.grid();
  return map.graph();
}

absl::StatusOr<Content> Loader::Load(const MapHead& head, const Snapshot* previous) {
  if (previous != nullptr && previous->head.forked_at == head.forked_at) {
    if (previous->head.revision == head.revision) return Content(*previous);
    const bool was_edited = head.digest.empty();
    if (was_edited && previous->head.shape == head.shape) return CatchUp(head, *previous);
  }
  if (head.forked_at != 0) return LoadFork(head);
  if (const auto point = fork_points_.Find(head.revision)) {
    return Content{.map = point->map(), .family = point->family()};
  }
  return LoadRevision(head.revision);
}

void Loader::RememberUpload(RevisionId revision, const Content& content) {
  families_.Add(revision, content.family);
}

std::shared_ptr<ForkPoint> Loader::RememberForkPoint(const Snapshot& source) {
  const RevisionId revision = source.head.revision;
  return *fork_points_.FindOrCreate(
      revision, [&] { return std::make_shared<ForkPoint>(revision, source.map, source.family); });
}

absl::StatusOr<Content> Loader::CatchUp(const MapHead& head, const Snapshot& previous) {
  ASSIGN_OR_RETURN(const EditLog log, store_.ReadLog(head.revision, previous.head.revision));
  std::vector<Edit> edits;
  if (log.base == previous.head.revision) {
    ASSIGN_OR_RETURN(edits, EditsIn(log));
  } else {
    // The edits have been compacted away. Working them out again keeps our indexes and sharing.
    ASSIGN_OR_RETURN(Content latest, LoadFromSnapshot(log));
    const Grid& grid = *previous.map.grid();
    if (grid.header() != latest.map.grid()->header()) return latest;
    edits = EditsBetween(grid, *latest.map.grid());
  }
  ASSIGN_OR_RETURN(IndexedMap map, Replay(previous.map, edits));
  return previous.EditedTo(std::move(map));
}

absl::StatusOr<Content> Loader::LoadFork(const MapHead& head) {
  EditLog log = {.base = head.revision, .entries = {}};
  if (head.revision != head.forked_at) {
    ASSIGN_OR_RETURN(log, store_.ReadLog(head.revision, head.forked_at));
  }
  // A fork that has been edited enough to be compacted has a snapshot of its own.
  if (log.base != head.forked_at) return LoadFromSnapshot(log);
  ASSIGN_OR_RETURN(const std::shared_ptr<ForkPoint> point, LoadForkPoint(head.forked_at));
  ASSIGN_OR_RETURN(const std::vector<Edit> edits, EditsIn(log));
  ASSIGN_OR_RETURN(IndexedMap map, Replay(point->map(), edits));
  return Content{.map = std::move(map), .family = point->family(), .fork_point = point};
}

absl::StatusOr<std::shared_ptr<ForkPoint>> Loader::LoadForkPoint(RevisionId revision) {
  return fork_points_.FindOrCreate(revision, [&]() -> absl::StatusOr<std::shared_ptr<ForkPoint>> {
    const auto sources =
        cache_.Select([&](const Snapshot& map) { return map.head.revision == revision; });
    ASSIGN_OR_RETURN(Content content,
                     sources.empty() ? LoadRevision(revision) : Content(*sources[0]));
    return std::make_shared<ForkPoint>(revision, std::move(content.map), std::move(content.family));
  });
}

absl::StatusOr<Content> Loader::LoadRevision(RevisionId revision) {
  ASSIGN_OR_RETURN(const EditLog log, store_.ReadLog(revision, /*known=*/0));
  return LoadFromSnapshot(log);
}

absl::StatusOr<Content> Loader::LoadFromSnapshot(const EditLog& log) {
  const auto read = [&]() -> absl::StatusOr<std::shared_ptr<Family>> {
    ASSIGN_OR_RETURN(const std::string record, store_.ReadSnapshot(log.base));
    ASSIGN_OR_RETURN(GridOrGraph snapshot, DecodeSnapshot(record, cache_.meter()));
    return std::make_shared<Family>(std::move(snapshot));
  };
  ASSIGN_OR_RETURN(std::shared_ptr<Family> family, families_.FindOrCreate(log.base, read));
  GridOrGraph data = family->snapshot;
  if (auto* grid = std::get_if<GridHandle>(&data)) {
    ASSIGN_OR_RETURN(const std::vector<Edit> edits, EditsIn(log));
    ASSIGN_OR_RETURN(*grid, Replay(*grid, edits));
  }
  return Content{.map = WithQuickTables(data), .family = std::move(family)};
}

}  // namespace pathfinder
