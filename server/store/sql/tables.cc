#include "server/store/sql/tables.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"

namespace pathfinder::sql {
namespace {

// What a row and its index entries are reckoned to take, besides any blob.
constexpr uint64_t kRevisionBytes = 64;
constexpr uint64_t kReceiptBytes = 256;

constexpr char kSelectHeads[] = R"(
    SELECT map_id, version, shape, expires, sequence, revision, forked_at, digest, ttl,
           (SELECT log_weight FROM pathfinder_revisions WHERE id = revision)
    FROM pathfinder_maps )";

int64_t ExpiryColumn(const MapSummary& map) {
  return absl::ToUnixMicros(map.expire_time.value_or(absl::UnixEpoch()));
}

MapSummary SummaryOf(const Row& row) {
  MapSummary map;
  map.map_id = row[0].bytes;
  map.version = row[1].number;
  map.shape = row[2].bytes;
  if (row[3].number != 0) map.expire_time = absl::FromUnixMicros(row[3].number);
  return map;
}

MapHead HeadOf(const Row& row) {
  MapHead head;
  static_cast<MapSummary&>(head) = SummaryOf(row);
  head.sequence = row[4].number;
  head.revision = row[5].number;
  head.forked_at = row[6].number;
  head.digest = row[7].bytes;
  if (head.expire_time) head.ttl = absl::Microseconds(row[8].number);
  head.log_weight = row[9].number;
  return head;
}

}  // namespace

absl::StatusOr<std::optional<MapHead>> FindHead(Connection& connection, absl::string_view map_id) {
  ASSIGN_OR_RETURN(const Rows rows,
                   connection.Query(absl::StrCat(kSelectHeads, "WHERE map_id = $1"), {map_id}));
  if (rows.empty()) return std::nullopt;
  return HeadOf(rows[0]);
}

absl::StatusOr<std::vector<MapHead>> ListHeads(Connection& connection, absl::string_view after,
                                               size_t limit, absl::Time now) {
  const std::string statement = absl::StrCat(
      kSelectHeads, "WHERE map_id > $1 AND (expires = 0 OR expires > $2) ORDER BY map_id LIMIT $3");
  ASSIGN_OR_RETURN(const Rows rows,
                   connection.Query(statement, {after, absl::ToUnixMicros(now), limit}));
  std::vector<MapHead> heads;
  for (const Row& row : rows) heads.push_back(HeadOf(row));
  return heads;
}

absl::StatusOr<std::optional<MapSummary>> FindReceipt(Connection& connection,
                                                      absl::string_view map_id,
                                                      absl::string_view request_id,
                                                      absl::Time now) {
  constexpr char kStatement[] = R"(
      SELECT map_id, version, shape, expires
      FROM pathfinder_receipts WHERE map_id = $1 AND request_id = $2 AND written + $3 > $4)";
  ASSIGN_OR_RETURN(const Rows rows,
                   connection.Query(kStatement, {map_id, Blob{request_id},
                                                 absl::ToInt64Microseconds(kReceiptLifetime),
                                                 absl::ToUnixMicros(now)}));
  if (rows.empty()) return std::nullopt;
  return SummaryOf(rows[0]);
}

absl::StatusOr<StoreUsage> UsageOf(const absl::StatusOr<Rows>& rows) {
  if (!rows.ok()) return rows.status();
  if (rows->size() != 1) return absl::DataLossError("the store is damaged: it has no counter");
  const Row& row = rows->front();
  return StoreUsage{.sequence = row[0].number, .maps = row[1].number, .bytes = row[2].number};
}

absl::StatusOr<Writer> Writer::Begin(Connection& connection, absl::Time now) {
  constexpr char kStatement[] =
      "UPDATE pathfinder_store SET sequence = sequence + 1 RETURNING sequence, maps, bytes";
  ASSIGN_OR_RETURN(const StoreUsage usage, UsageOf(connection.Query(kStatement, {})));
  return Writer(connection, now, usage);
}

absl::StatusOr<std::optional<MapHead>> Writer::FindLiveHead(absl::string_view map_id) {
  ASSIGN_OR_RETURN(std::optional<MapHead> head, FindHead(*connection_, map_id));
  if (!head || !head->ExpiredAt(now_)) return head;
  RETURN_IF_ERROR(RemoveHead(*head));
  return std::nullopt;
}

absl::Status Writer::AddRevision(RevisionId parent, uint64_t log_weight, absl::string_view data) {
  const uint64_t bytes = kRevisionBytes + data.size();
  usage_.bytes += bytes;
  return connection_->Run("INSERT INTO pathfinder_revisions VALUES ($1, $2, $3, $4, $5)",
                          {sequence(), parent, log_weight, bytes, Blob{data}});
}

absl::Status Writer::ReplaceWithSnapshot(RevisionId revision, absl::string_view snapshot) {
  ASSIGN_OR_RETURN(
      const Rows old,
      connection_->Query(
          "SELECT parent, bytes FROM pathfinder_revisions WHERE id = $1 AND data <> $2",
          {revision, Blob{snapshot}}));
  // It has been freed, or it holds this snapshot already.
  if (old.empty()) return absl::OkStatus();
  const uint64_t bytes = kRevisionBytes + snapshot.size();
  usage_.bytes += bytes - old[0][1].number;
  RETURN_IF_ERROR(
      connection_->Run("UPDATE pathfinder_revisions SET parent = 0, log_weight = 0, bytes = $2, "
                       "data = $3 WHERE id = $1",
                       {revision, bytes, Blob{snapshot}}));
  return Release(old[0][0].number);
}

absl::Status Writer::SaveHead(MapHead& head, const std::optional<MapHead>& previous) {
  constexpr char kStatement[] = R"(
      INSERT INTO pathfinder_maps
        (map_id, version, shape, expires, sequence, revision, forked_at, digest, ttl)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
      ON CONFLICT (map_id) DO UPDATE SET version = $2, shape = $3, expires = $4, sequence = $5,
        revision = $6, forked_at = $7, digest = $8, ttl = $9)";
  head.sequence = sequence();
  head.expire_time.reset();
  const int64_t ttl = absl::ToInt64Microseconds(head.ttl.value_or(absl::ZeroDuration()));
  if (head.ttl) head.expire_time = absl::FromUnixMicros(absl::ToUnixMicros(now_) + ttl);
  RETURN_IF_ERROR(connection_->Run(
      kStatement, {head.map_id, head.version, Blob{head.shape}, ExpiryColumn(head), head.sequence,
                   head.revision, head.forked_at, head.digest, ttl}));
  changed_.push_back(head.map_id);
  if (!previous) ++usage_.maps;
  // After an edit, the previous revision is the new one's parent.
  const bool replaced = previous && head.log_weight == 0;
  return replaced ? Release(previous->revision) : absl::OkStatus();
}

absl::Status Writer::RemoveHead(const MapHead& head) {
  RETURN_IF_ERROR(connection_->Run("DELETE FROM pathfinder_maps WHERE map_id = $1", {head.map_id}));
  changed_.push_back(head.map_id);
  --usage_.maps;
  RETURN_IF_ERROR(RemoveReceipts("map_id = $1", head.map_id));
  return Release(head.revision);
}

absl::Status Writer::SaveReceipt(const MapSummary& answer, absl::string_view request_id) {
  // It may have been used too long ago to count, yet not have been swept.
  ASSIGN_OR_RETURN(
      const Rows stale,
      connection_->Query(
          "DELETE FROM pathfinder_receipts WHERE map_id = $1 AND request_id = $2 RETURNING written",
          {answer.map_id, Blob{request_id}}));
  if (stale.empty()) usage_.bytes += kReceiptBytes;
  return connection_->Run(
      "INSERT INTO pathfinder_receipts (map_id, version, shape, expires, request_id, written) "
      "VALUES ($1, $2, $3, $4, $5, $6)",
      {answer.map_id, answer.version, Blob{answer.shape}, ExpiryColumn(answer), Blob{request_id},
       absl::ToUnixMicros(now_)});
}

absl::Status Writer::RemoveOldReceipts() {
  return RemoveReceipts("written <= $1", absl::ToUnixMicros(now_ - kReceiptLifetime));
}

absl::Status Writer::RemoveReceipts(const std::string& condition, Parameter parameter) {
  ASSIGN_OR_RETURN(const Rows removed, connection_->Query("DELETE FROM pathfinder_receipts WHERE " +
                                                              condition + " RETURNING written",
                                                          {parameter}));
  usage_.bytes -= removed.size() * kReceiptBytes;
  return absl::OkStatus();
}

// Walks towards the root, as far as the first revision that a map or another branch still needs.
absl::Status Writer::Release(RevisionId revision) {
  constexpr char kStatement[] = R"(
      WITH RECURSIVE unused (id, parent) AS (
        SELECT CAST(0 AS BIGINT), $1
        UNION ALL
        SELECT r.id, r.parent FROM unused JOIN pathfinder_revisions r ON r.id = unused.parent
        WHERE NOT EXISTS (SELECT 1 FROM pathfinder_maps WHERE revision = r.id)
          AND NOT EXISTS (SELECT 1 FROM pathfinder_revisions child
                          WHERE child.parent = r.id AND child.id <> unused.id))
      DELETE FROM pathfinder_revisions WHERE id IN (SELECT id FROM unused) RETURNING bytes)";
  ASSIGN_OR_RETURN(const Rows removed, connection_->Query(kStatement, {revision}));
  for (const Row& row : removed) usage_.bytes -= row[0].number;
  return absl::OkStatus();
}

absl::Status Writer::CheckQuotas(const StoreQuotas& quotas) const {
  if (usage_.maps > before_.maps && usage_.maps > quotas.max_maps) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the store holds its quota of %d maps; delete one, or raise the quota", quotas.max_maps));
  }
  if (usage_.bytes > before_.bytes && usage_.bytes > quotas.max_bytes) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the store would hold %d bytes and its quota is %d; delete a map, or raise the quota",
        usage_.bytes, quotas.max_bytes));
  }
  return absl::OkStatus();
}

absl::Status Writer::Finish(const Dialect& dialect) {
  RETURN_IF_ERROR(connection_->Run("UPDATE pathfinder_store SET maps = $1, bytes = $2",
                                   {usage_.maps, usage_.bytes}));
  if (dialect.notify == nullptr) return absl::OkStatus();
  for (const std::string& map_id : changed_) {
    RETURN_IF_ERROR(
        connection_->Run("INSERT INTO pathfinder_changes VALUES ($1, $2) ON CONFLICT DO NOTHING",
                         {sequence(), map_id}));
  }
  constexpr uint64_t kWritesBetweenTrims = 256;
  if (sequence() > kChangesKept && sequence() % kWritesBetweenTrims == 0) {
    RETURN_IF_ERROR(connection_->Run("DELETE FROM pathfinder_changes WHERE sequence <= $1",
                                     {sequence() - kChangesKept}));
  }
  return connection_->Run(dialect.notify);
}

}  // namespace pathfinder::sql
