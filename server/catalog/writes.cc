// The catalog's writes. Each builds the new content, commits it to the store and only then
// publishes it, so a failure at any step leaves the old version in service.

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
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
  ASSIGN_OR_RETURN(MapHandle map, request.create(cache_.meter()));
  EncodedMap encoded = map->Encode();
  encoded.bytes = Compress(encoded.bytes);
  const std::string shape = EncodeShape(map->shape());
  ASSIGN_OR_RETURN(const std::string map_id, ResolveMapId(request.map_id, encoded.digest));
  std::optional<Content> content = FoundFamily(std::move(map));
  SnapshotWrite write = {.map_id = map_id,
                         .shape = shape,
                         .digest = encoded.digest,
                         .snapshot = encoded.bytes,
                         .expected_version = request.expected_version,
                         .ttl = request.ttl};

  const auto lock = map_locks_.Lock(map_id);
  ASSIGN_OR_RETURN(write.equal_version, VersionEditedInto(map_id, *content->map));
  RETURN_IF_ERROR(AdmitUpload(write, *content));
  ASSIGN_OR_RETURN(MapHead head, store_->Put(write, Now()));
  if (const bool kept_its_version = head.version != head.sequence; kept_its_version) {
    content.reset();
    return Acknowledge(head);
  }
  loader_.RememberUpload(head.revision, *content);
  return Describe(*Publish(*std::move(content), std::move(head)));
}

absl::StatusOr<MapInfo> Catalog::Edit(const EditRequest& request, Scratch& scratch,
                                      Interrupt interrupt) {
  RETURN_IF_ERROR(Validate(request));
  const auto lock = map_locks_.Lock(request.map_id);
  for (int attempt = 0; attempt < kMaxEditAttempts; ++attempt) {
    RETURN_IF_ERROR(interrupt());
    ASSIGN_OR_RETURN(std::optional<MapInfo> info, TryEdit(request, scratch, interrupt));
    if (info) return *std::move(info);
  }
  return absl::AbortedError(absl::StrFormat(
      "other servers kept changing map \"%s\" while keep_connected was being checked; try again",
      request.map_id));
}

absl::StatusOr<MapInfo> Catalog::Fork(const ForkRequest& request) {
  RETURN_IF_ERROR(Validate(request));
  std::shared_ptr<ForkPoint> point;
  {
    const auto source_lock = map_locks_.Lock(request.source_map_id);
    ASSIGN_OR_RETURN(const std::shared_ptr<const Snapshot> source, Latest(request.source_map_id));
    point = loader_.RememberForkPoint(*source);
  }

  const auto lock = map_locks_.Lock(request.map_id);
  RETURN_IF_ERROR(Admit(sizeof(Snapshot), 0));
  ASSIGN_OR_RETURN(MapHead head,
                   store_->Fork(request.source_map_id, request.map_id, request.ttl, Now()));
  if (head.revision != point->revision()) return Acknowledge(head);
  // Compacting once, here, keeps every fork from inheriting a log that its first edit would fill.
  if (head.log_weight > MaxLogWeight(*point->map(), options_) / 2) {
    CompactLog(head.revision, *point->map());
  }
  return Describe(*Publish({.map = point->map(), .family = point->family(), .fork_point = point},
                           std::move(head)));
}

absl::Status Catalog::Delete(absl::string_view map_id) {
  RETURN_IF_ERROR(ValidateMapId("map_id", map_id));
  const auto lock = map_locks_.Lock(map_id);
  absl::Status status = store_->Delete(map_id, Now());
  if (status.ok() || absl::IsNotFound(status)) cache_.Erase(map_id);
  return status;
}

// Returns nothing if the edit must start again, as when another replica got in first.
absl::StatusOr<std::optional<MapInfo>> Catalog::TryEdit(const EditRequest& request,
                                                        Scratch& scratch, Interrupt interrupt) {
  // The map is read before the receipt: if it shows this request's edits, the receipt is there too.
  ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> current, Latest(request.map_id));
  if (!request.request_id.empty()) {
    ASSIGN_OR_RETURN(const auto receipt,
                     store_->ReadReceipt(request.map_id, request.request_id, Now()));
    if (receipt && receipt->version > current->version()) return std::nullopt;
    if (receipt) return Describe(*receipt, current.get());
  }
  RETURN_IF_ERROR(CheckVersion(request.map_id, current->version(), request.expected_version));

  Content next = *current;
  std::string record;
  if (!request.edits.empty()) {
    ASSIGN_OR_RETURN(MapHandle edited, current->map->Edited(request.edits));
    next = current->EditedTo(std::move(edited));
    record = Compress(EncodeEdits(request.edits));
    const absl::Status room = Admit(record.size(), 0);
    // If the map's own index was dropped, the room comes only when this attempt lets go of it.
    if (!room.ok() && cache_.Peek(request.map_id) != current) return std::nullopt;
    RETURN_IF_ERROR(room);
  }
  RETURN_IF_ERROR(CheckRoutes({*next.map, scratch, interrupt}, request.keep_connected));

  // Routes were checked on one version. Without any, the edits suit whichever is the latest, and
  // so no replica can starve another.
  const bool needs_this_version = request.expected_version || !request.keep_connected.empty();
  const absl::StatusOr<Appended> appended = store_->Append(
      {.map_id = request.map_id,
       .shape = current->head.shape,
       .edits = record,
       .weight = WeightOf(request.edits),
       .expected_version = needs_this_version ? std::optional(current->version()) : std::nullopt,
       .request_id = request.request_id},
      Now());
  if (absl::IsAborted(appended.status()) || absl::IsAlreadyExists(appended.status()))
    return std::nullopt;
  RETURN_IF_ERROR(appended.status());

  const MapHead& head = appended->head;
  const bool follows_ours =
      appended->parent == current->head.revision && head.forked_at == current->head.forked_at;
  const bool log_is_full = head.log_weight > MaxLogWeight(*next.map, options_);
  current.reset();
  MapInfo info = follows_ours ? Describe(*Publish(std::move(next), head)) : Acknowledge(head);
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
  const auto differences = upload.EditsFrom(*(*current)->map);
  return differences && differences->empty() ? head->version : 0;
}

// Brings the cache up to a write that has been committed, and so must succeed.
MapInfo Catalog::Acknowledge(const MapHead& head) {
  if (const SnapshotOr snapshot = Follow(head); snapshot.ok()) return Describe(**snapshot);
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
  const absl::Status status = store_->Compact(revision, Compress(map.Encode().bytes));
  if (!status.ok()) options_.on_background_error(status);
}

}  // namespace pathfinder
