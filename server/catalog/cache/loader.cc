#include "server/catalog/cache/loader.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/records/records.h"
#include "server/store/compression.h"

namespace pathfinder {
namespace {

absl::StatusOr<std::vector<Edit>> EditsIn(const EditLog& log) {
  std::vector<Edit> all;
  for (const std::string& entry : log.entries) {
    RETURN_IF_ERROR(WithinMemory([&]() -> absl::Status {
      ASSIGN_OR_RETURN(const std::string record, Decompress(entry));
      ASSIGN_OR_RETURN(std::vector<Edit> edits, DecodeEdits(record));
      std::ranges::move(edits, std::back_inserter(all));
      return absl::OkStatus();
    }));
  }
  return all;
}

// Each new version has a fixed cost, so the edits go in as few calls as the limits on one allow.
absl::StatusOr<MapHandle> Replay(MapHandle map, std::span<const Edit> edits) {
  while (!edits.empty()) {
    size_t count = 0;
    for (uint64_t weight = 0;
         count < std::min(edits.size(), kMaxListLength) && weight <= map->weight();) {
      weight += edits[count++].weight();
    }
    absl::StatusOr<MapHandle> next = WithinMemory([&] { return map->Edited(edits.first(count)); });
    if (absl::IsResourceExhausted(next.status())) return next;
    if (!next.ok()) {
      return absl::DataLossError(
          absl::StrCat("the stored map is damaged: ", next.status().message()));
    }
    map = *std::move(next);
    edits = edits.subspan(count);
  }
  return map;
}

}  // namespace

Content FoundFamily(MapHandle snapshot) {
  return {.map = snapshot->WithQuickTables(),
          .family = std::make_shared<Family>(std::move(snapshot))};
}

absl::StatusOr<Content> Loader::Load(const MapHead& head, const Snapshot* previous) {
  if (previous != nullptr && previous->head.forked_at == head.forked_at) {
    if (previous->head.revision == head.revision) return Content(*previous);
    const bool was_edited = head.digest.empty();
    if (was_edited && previous->map->shape().SameGround(DecodeShape(head.shape))) {
      return CatchUp(head, *previous);
    }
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
    using MaybeEdits = std::optional<std::vector<Edit>>;
    ASSIGN_OR_RETURN(MaybeEdits between, WithinMemory([&]() -> absl::StatusOr<MaybeEdits> {
                       return latest.map->EditsFrom(*previous.map);
                     }));
    if (!between) return latest;
    edits = *std::move(between);
  }
  ASSIGN_OR_RETURN(MapHandle map, Replay(previous.map, edits));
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
  ASSIGN_OR_RETURN(MapHandle map, Replay(point->map(), edits));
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
    ASSIGN_OR_RETURN(std::string record, store_.ReadSnapshot(log.base));
    return WithinMemory([&]() -> absl::StatusOr<std::shared_ptr<Family>> {
      ASSIGN_OR_RETURN(record, Decompress(record));
      ASSIGN_OR_RETURN(MapHandle snapshot, DecodeMap(record, kinds_, cache_.meter()));
      return std::make_shared<Family>(std::move(snapshot));
    });
  };
  ASSIGN_OR_RETURN(std::shared_ptr<Family> family, families_.FindOrCreate(log.base, read));
  ASSIGN_OR_RETURN(const std::vector<Edit> edits, EditsIn(log));
  ASSIGN_OR_RETURN(const MapHandle map, Replay(family->snapshot, edits));
  return WithinMemory([&]() -> absl::StatusOr<Content> {
    return Content{.map = map->WithQuickTables(), .family = std::move(family)};
  });
}

}  // namespace pathfinder
