// The catalog's writes. Each builds the new content, commits it to the store and only then
// publishes it, so a failure at any step leaves the old version in service.

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/catalog/catalog.h"
#include "server/catalog/validation.h"
#include "server/engine/core/questions/path.h"
#include "server/engine/core/records/records.h"
#include "server/store/compression.h"

namespace pathfinder {
namespace {

constexpr int kMaxEditAttempts = 64;

uint64_t WeightOf(std::span<const Edit> edits) {
  uint64_t weight = 256;
  for (const Edit& edit : edits) weight += edit.weight();
  return weight;
}

// A log is compacted once it weighs as much as the map, so compaction costs each edit a constant.
uint64_t MaxLogWeight(const Map& map, const CatalogOptions& options) {
  return std::max(map.weight(), options.min_log_weight);
}

absl::Status MemoryIsFull(const MapCache& cache) {
  return absl::ResourceExhaustedError(
      absl::StrFormat("this write would pass the memory budget of %d MiB, and a memory store "
                      "evicts nothing; delete a map, raise --cache-mb or use a durable store",
                      cache.budget() >> 20));
}

absl::Status CheckRoutes(const QueryContext& context, std::span<const Route> routes) {
  PathRequest request;
  request.form = PathForm::kCostOnly;
  for (size_t i = 0; i < routes.size(); ++i) {
    request.start = routes[i].start;
    request.goals = {routes[i].goal};
    request.traveller.movement = routes[i].movement;
    const absl::StatusOr<PathAnswer> answer = FindPath(context, request);
    if (!answer.ok()) {
      return {answer.status().code(),
              absl::StrFormat("keep_connected[%d]: %s", i, answer.status().message())};
    }
    if (answer->outcome == Outcome::kFound) continue;
    return absl::FailedPreconditionError(
        absl::StrFormat("after the edits, keep_connected[%d] would have %s", i,
                        answer->outcome == Outcome::kStartBlocked  ? "its start blocked"
                        : answer->outcome == Outcome::kGoalBlocked ? "its goal blocked"
                                                                   : "no path"));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<MapInfo> Catalog::Upload(const UploadRequest& request) {
  RETURN_IF_ERROR(Validate(request));
  Content content;
  EncodedMap encoded;
  RETURN_IF_ERROR(WithinMemory([&]() -> absl::Status {
    ASSIGN_OR_RETURN(MapHandle map, request.create(cache_.meter()));
    encoded = map->Encode();
    encoded.bytes = Compress(encoded.bytes);
    content = FoundFamily(std::move(map));
    return absl::OkStatus();
  }));
  const std::string shape = EncodeShape(content.map->shape());
  ASSIGN_OR_RETURN(const std::string map_id, ResolveMapId(request.map_id, encoded.digest));
  const SnapshotWrite write = {.map_id = map_id,
                               .shape = shape,
                               .digest = encoded.digest,
                               .snapshot = encoded.bytes,
                               .expected_version = request.expected_version,
                               .ttl = request.ttl,
                               .request_id = request.request_id};
  return Once({WriteId::kUpload, map_id, request.request_id},
              [&] { return CommitUpload(write, std::move(content)); });
}

absl::StatusOr<MapInfo> Catalog::Edit(const EditRequest& request, Scratch& scratch,
                                      Interrupt interrupt) {
  RETURN_IF_ERROR(Validate(request));
  const WriteId id = {WriteId::kEdit, request.map_id, request.request_id};
  const auto turn = edit_turns_.Lock(request.map_id);
  if (!request.keep_connected.empty()) {  // A retry is spared the searches.
    ASSIGN_OR_RETURN(std::optional<MapInfo> first, FirstAnswer(id));
    if (first) return *std::move(first);
  }
  return Once(id, [&]() -> absl::StatusOr<MapInfo> {
    for (int attempt = 0; attempt < kMaxEditAttempts; ++attempt) {
      RETURN_IF_ERROR(interrupt());
      std::optional<uint64_t> checked_version;
      if (!request.keep_connected.empty()) {
        ASSIGN_OR_RETURN(checked_version, CheckRoutesAfter(request, scratch, interrupt));
      }
      ASSIGN_OR_RETURN(std::optional<MapInfo> info, TryEdit(request, checked_version));
      if (info) return *std::move(info);
    }
    return absl::AbortedError(absl::StrFormat(
        "other writes kept changing map \"%s\" while the edits were being checked; try again",
        request.map_id));
  });
}

absl::StatusOr<MapInfo> Catalog::Fork(const ForkRequest& request) {
  RETURN_IF_ERROR(Validate(request));
  return Once({WriteId::kFork, request.map_id, request.request_id},
              [&] { return CommitFork(request); });
}

absl::Status Catalog::Delete(absl::string_view map_id, absl::string_view request_id) {
  RETURN_IF_ERROR(ValidateMapId("map_id", map_id));
  RETURN_IF_ERROR(ValidateRequestId(request_id));
  const auto commit = [&]() -> absl::StatusOr<MapInfo> {
    const auto lock = map_locks_.Lock(map_id);
    const absl::Status status = store_->Delete(map_id, request_id, Now());
    if (status.ok() || absl::IsNotFound(status)) cache_.Erase(map_id);
    RETURN_IF_ERROR(status);
    return MapInfo();
  };
  return Once({WriteId::kDelete, map_id, request_id}, commit).status();
}

// The store refuses to repeat a write, but a repeat may fail sooner and for any cause, since the
// map has moved on. So after every failure the receipt decides.
absl::StatusOr<MapInfo> Catalog::Once(const WriteId& id,
                                      absl::FunctionRef<absl::StatusOr<MapInfo>()> write) {
  absl::StatusOr<MapInfo> info;
  try {
    info = write();
  } catch (const std::bad_alloc&) {
    // It may have been committed, and not published.
    cache_.Erase(id.map_id);
    info = MemoryAccount::Refusal();
  }
  if (info.ok()) store_full_ = false;
  if (IsDiskFull(info.status()) && !store_full_.exchange(true)) {
    options_.on_background_error(info.status());
  }
  if (info.ok() || absl::IsUnavailable(info.status())) return info;
  ASSIGN_OR_RETURN(std::optional<MapInfo> first, FirstAnswer(id));
  if (first) return *std::move(first);
  return info;
}

absl::StatusOr<std::optional<MapInfo>> Catalog::FirstAnswer(const WriteId& id) {
  if (id.request_id.empty()) return std::nullopt;
  ASSIGN_OR_RETURN(const std::optional<MapSummary> receipt, store_->ReadReceipt(id, Now()));
  if (!receipt) return std::nullopt;
  // Another replica may have applied it, and later calls to this one must see it.
  RETURN_IF_ERROR(RefreshIfCached(id.map_id));
  return Describe(*receipt, cache_.Peek(id.map_id).get());
}

absl::StatusOr<MapInfo> Catalog::CommitUpload(SnapshotWrite write, Content content) {
  const auto lock = map_locks_.Lock(write.map_id);
  ASSIGN_OR_RETURN(write.equal_version, VersionEditedInto(write.map_id, *content.map));
  RETURN_IF_ERROR(AdmitUpload(write, content));
  ASSIGN_OR_RETURN(MapHead head, store_->Put(write, Now()));
  if (const bool kept_its_version = head.version != head.sequence; kept_its_version) {
    content = {};
    return Acknowledge(head);
  }
  loader_.RememberUpload(head.revision, content);
  return Describe(*Publish(std::move(content), std::move(head)));
}

absl::StatusOr<MapInfo> Catalog::CommitFork(const ForkRequest& request) {
  std::shared_ptr<ForkPoint> point;
  {
    const auto source_lock = map_locks_.Lock(request.source_map_id);
    ASSIGN_OR_RETURN(const std::shared_ptr<const Snapshot> source, Latest(request.source_map_id));
    point = loader_.RememberForkPoint(*source);
  }

  const auto lock = map_locks_.Lock(request.map_id);
  RETURN_IF_ERROR(Admit(sizeof(Snapshot), 0));
  ASSIGN_OR_RETURN(MapHead head, store_->Fork({request.source_map_id, request.map_id, request.ttl,
                                               request.request_id},
                                              Now()));
  if (head.revision != point->revision()) return Acknowledge(head);
  // Compacting once, here, keeps every fork from inheriting a log that its first edit would fill.
  if (head.log_weight > MaxLogWeight(*point->map(), options_) / 2) {
    CompactLog(head.revision, *point->map());
  }
  return Describe(*Publish({.map = point->map(), .family = point->family(), .fork_point = point},
                           std::move(head)));
}

// Returns the version on which the routes survive the edits.
absl::StatusOr<uint64_t> Catalog::CheckRoutesAfter(const EditRequest& request, Scratch& scratch,
                                                   Interrupt interrupt) {
  std::shared_ptr<const Snapshot> current;
  {
    const auto lock = map_locks_.Lock(request.map_id);
    ASSIGN_OR_RETURN(current, Latest(request.map_id));
  }
  RETURN_IF_ERROR(CheckVersion(request.map_id, current->version(), request.expected_version));
  MapHandle edited = current->map;
  if (!request.edits.empty()) {
    ASSIGN_OR_RETURN(edited, WithinMemory([&] { return current->map->Edited(request.edits); }));
  }
  RETURN_IF_ERROR(CheckRoutes({*edited, scratch, interrupt}, request.keep_connected));
  return current->version();
}

// Returns nothing if the edit must start again, as when another write got in first. It applies the
// edits afresh, since the map may have gained an index while its routes were being checked.
absl::StatusOr<std::optional<MapInfo>> Catalog::TryEdit(const EditRequest& request,
                                                        std::optional<uint64_t> checked_version) {
  const auto lock = map_locks_.Lock(request.map_id);
  ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> current, Latest(request.map_id));
  RETURN_IF_ERROR(CheckVersion(request.map_id, current->version(), request.expected_version));
  if (checked_version && checked_version != current->version()) return std::nullopt;

  Content next = *current;
  std::string record;
  if (!request.edits.empty()) {
    ASSIGN_OR_RETURN(MapHandle edited, WithinMemory([&] {
                       record = Compress(EncodeEdits(request.edits));
                       return current->map->Edited(request.edits);
                     }));
    next = current->EditedTo(std::move(edited));
    const absl::Status room = Admit(record.size(), 0);
    // If the map's own index was dropped, the room comes only when this attempt lets go of it.
    if (!room.ok() && cache_.Peek(request.map_id) != current) return std::nullopt;
    RETURN_IF_ERROR(room);
  }

  // Checked routes, edits by ID and a new shape are right for one version. Without them the
  // edits suit whichever is the latest, and so no replica can starve another.
  const std::string shape = EncodeShape(next.map->shape());
  const bool reshapes = next.map->shape() != DecodeShape(current->head.shape);
  const bool needs_this_version =
      request.expected_version || checked_version || reshapes ||
      std::ranges::any_of(request.edits, &pathfinder::Edit::names_an_id);
  const absl::StatusOr<Appended> appended = store_->Append(
      {.map_id = request.map_id,
       .shape = current->head.shape,
       .edits = record,
       .weight = WeightOf(request.edits),
       .expected_version = needs_this_version ? std::optional(current->version()) : std::nullopt,
       .request_id = request.request_id,
       // Any other ID, such as "turn-1", may be meant anew for the next map of this name.
       .receipt_outlives_map = IsUuid(request.request_id),
       .new_shape = reshapes ? std::optional<absl::string_view>(shape) : std::nullopt},
      Now());
  if (absl::IsAborted(appended.status())) return std::nullopt;
  RETURN_IF_ERROR(appended.status());

  const MapHead& head = appended->head;
  const bool follows_ours =
      appended->parent == current->head.revision && head.forked_at == current->head.forked_at;
  const bool log_is_full = head.log_weight > MaxLogWeight(*next.map, options_);
  current.reset();
  ASSIGN_OR_RETURN(MapInfo info,
                   follows_ours ? Describe(*Publish(std::move(next), head)) : Acknowledge(head));
  if (log_is_full) {
    if (const auto published = cache_.Peek(head.map_id))
      CompactLog(published->head.revision, *published->map);
  }
  return info;
}

Catalog::SnapshotOr Catalog::Latest(absl::string_view map_id) {
  std::shared_ptr<const Snapshot> cached = FindLive(map_id, 0);
  if (cached != nullptr && !store_traits().shared) return cached;
  return Refresh(map_id);
}

// The map's version if edits have made it equal to `upload`, else 0. The store recognises content
// by its digest, and an edit does not work one out.
absl::StatusOr<uint64_t> Catalog::VersionEditedInto(absl::string_view map_id, const Map& upload) {
  const absl::StatusOr<MapHead> head = store_->ReadHead(map_id, Now());
  if (absl::IsNotFound(head.status())) return 0;
  RETURN_IF_ERROR(head.status());
  if (!head->digest.empty() || DecodeShape(head->shape) != upload.shape()) return 0;
  // A map too damaged to load can still be replaced.
  const SnapshotOr current = Follow(*head);
  if (!current.ok()) return 0;
  return WithinMemory([&]() -> absl::StatusOr<uint64_t> {
    const auto differences = upload.EditsFrom(*(*current)->map);
    return differences && differences->empty() ? head->version : 0;
  });
}

// Brings the cache up to a write that has been committed. If an outage prevents that, the cached
// map must go on serving, so the write cannot be acknowledged: later calls would not see it.
absl::StatusOr<MapInfo> Catalog::Acknowledge(const MapHead& head) {
  SnapshotOr snapshot = Follow(head);
  if (absl::IsNotFound(snapshot.status())) snapshot = Refresh(head.map_id);
  if (snapshot.ok()) return Describe(head, snapshot->get());
  if (absl::IsUnavailable(snapshot.status()) && cache_.Peek(head.map_id) != nullptr)
    return snapshot.status();
  cache_.Erase(head.map_id);
  return Describe(head);
}

absl::Status Catalog::AdmitUpload(const SnapshotWrite& write, const Content& content) {
  std::shared_ptr<const Snapshot> old = cache_.Find(write.map_id);
  if (store_traits().durable) return absl::OkStatus();
  if (old != nullptr &&
      (old->head.digest == write.digest || old->version() == write.equal_version)) {
    return absl::OkStatus();
  }
  // No index is dropped for a map that could never fit.
  if (content.map->memory_bytes() > cache_.budget()) return MemoryIsFull(cache_);
  RETURN_IF_ERROR(MeasureStore().status());
  const auto is_relative = [&](const Snapshot& map) { return map.family == old->family; };
  const bool frees_old = old != nullptr && cache_.Select(is_relative).size() == 1;
  const size_t freeing =
      frees_old ? old->map->WithoutIndexes()->memory_bytes() + write.snapshot.size() : 0;
  old.reset();
  return Admit(write.snapshot.size(), freeing);
}

// Where nothing can be evicted, a write that would pass the budget is refused. The content that it
// has built is on the meter already.
absl::Status Catalog::Admit(size_t adding, size_t freeing) {
  if (store_traits().durable || cache_.Fits(adding, freeing)) return absl::OkStatus();
  RETURN_IF_ERROR(MeasureStore().status());
  flow_fields_.Clear();
  return cache_.MakeRoomByDroppingIndexes(adding, freeing) ? absl::OkStatus()
                                                           : MemoryIsFull(cache_);
}

// The write that calls this has succeeded whatever happens here, and the next will try again.
void Catalog::CompactLog(RevisionId revision, const Map& map) {
  const auto snapshot =
      WithinMemory([&]() -> absl::StatusOr<std::string> { return Compress(map.Encode().bytes); });
  const absl::Status status =
      snapshot.ok() ? store_->Compact(revision, *snapshot) : snapshot.status();
  if (!status.ok()) options_.on_background_error(status);
}

}  // namespace pathfinder
