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

// The edits of each of some writes, in order.
using Writes = std::vector<std::vector<Edit>>;

absl::StatusOr<Writes> WritesIn(const EditLog& log) {
  Writes writes;
  for (const std::string& entry : log.entries) {
    RETURN_IF_ERROR(WithinMemory([&]() -> absl::Status {
      ASSIGN_OR_RETURN(const std::string record, Decompress(entry));
      ASSIGN_OR_RETURN(writes.emplace_back(), DecodeEdits(record));
      return absl::OkStatus();
    }));
  }
  return writes;
}

// How many of the first writes one call to `map` should take: at least one.
size_t CountForOneCall(const Map& map, std::span<const std::vector<Edit>> writes) {
  size_t edits = 0;
  uint64_t weight = 0;
  for (size_t count = 0; count < writes.size(); ++count) {
    edits += writes[count].size();
    for (const Edit& edit : writes[count]) weight += edit.weight();
    if (edits > kMaxListLength || weight > map.weight()) return std::max<size_t>(count, 1);
  }
  return writes.size();
}

// Each new version has a fixed cost, so writes go in as few calls as the limits on one allow. None
// is split, since the map may pass a limit partway through a write.
absl::StatusOr<MapHandle> Replay(MapHandle map, std::span<const std::vector<Edit>> writes) {
  size_t most = writes.size();
  while (!writes.empty()) {
    const size_t count = CountForOneCall(*map, writes.first(std::min(most, writes.size())));
    absl::StatusOr<MapHandle> next = WithinMemory([&] {
      std::vector<Edit> edits;
      for (const std::vector<Edit>& write : writes.first(count))
        edits.insert(edits.end(), write.begin(), write.end());
      return map->Edited(edits);
    });
    if (absl::IsResourceExhausted(next.status())) return next;
    if (next.ok()) {
      map = *std::move(next);
      writes = writes.subspan(count);
    } else if (count > 1) {
      most = count / 2;  // A kind may have limits of its own on one call.
    } else {
      return absl::DataLossError(
          absl::StrCat("the stored map is damaged: ", next.status().message()));
    }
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
  if (log.base == previous.head.revision) {
    ASSIGN_OR_RETURN(const Writes writes, WritesIn(log));
    ASSIGN_OR_RETURN(MapHandle map, Replay(previous.map, writes));
    return previous.EditedTo(std::move(map));
  }

  // The edits have been compacted away. Working them out again keeps our indexes and sharing.
  ASSIGN_OR_RETURN(Content latest, LoadFromSnapshot(log));
  const absl::StatusOr<Writes> between = WithinMemory([&]() -> absl::StatusOr<Writes> {
    std::optional<std::vector<Edit>> edits = latest.map->EditsFrom(*previous.map);
    if (!edits) return absl::NotFoundError("no edits lead there");
    Writes writes(edits->size());
    for (size_t i = 0; i < writes.size(); ++i) writes[i].push_back(std::move((*edits)[i]));
    return writes;
  });
  if (!between.ok()) return latest;
  // No caller made these edits, so the versions between them need not be valid.
  absl::StatusOr<MapHandle> map = Replay(previous.map, *between);
  return map.ok() ? previous.EditedTo(*std::move(map)) : latest;
}

absl::StatusOr<Content> Loader::LoadFork(const MapHead& head) {
  EditLog log = {.base = head.revision, .entries = {}};
  if (head.revision != head.forked_at) {
    ASSIGN_OR_RETURN(log, store_.ReadLog(head.revision, head.forked_at));
  }
  // A fork that has been edited enough to be compacted has a snapshot of its own.
  if (log.base != head.forked_at) return LoadFromSnapshot(log);
  ASSIGN_OR_RETURN(const std::shared_ptr<ForkPoint> point, LoadForkPoint(head.forked_at));
  ASSIGN_OR_RETURN(const Writes writes, WritesIn(log));
  ASSIGN_OR_RETURN(MapHandle map, Replay(point->map(), writes));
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
  ASSIGN_OR_RETURN(const Writes writes, WritesIn(log));
  ASSIGN_OR_RETURN(const MapHandle map, Replay(family->snapshot, writes));
  return WithinMemory([&]() -> absl::StatusOr<Content> {
    return Content{.map = map->WithQuickTables(), .family = std::move(family)};
  });
}

}  // namespace pathfinder
