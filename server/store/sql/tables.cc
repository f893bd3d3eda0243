#include "server/store/sql/tables.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "server/base/status_macros.h"

namespace pathfinder::sql {
namespace {

// What a row and its index entries are reckoned to take, besides any blob.
constexpr uint64_t kRevisionBytes = 64;
constexpr uint64_t kReceiptBytes = 256;

constexpr char kSelectHeads[] = R"(
    SELECT map_id, version, shape, expires, source_map_id, sequence, revision, forked_at, digest,
           ttl, (SELECT log_weight FROM pathfinder_revisions WHERE id = revision)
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
  map.source_map_id = row[4].bytes;
  return map;
}

MapHead HeadOf(const Row& row) {
  MapHead head;
  static_cast<MapSummary&>(head) = SummaryOf(row);
  head.sequence = row[5].number;
  head.revision = row[6].number;
  head.forked_at = row[7].number;
  head.digest = row[8].bytes;
  if (head.expire_time) head.ttl = absl::Microseconds(row[9].number);
  head.log_weight = row[10].number;
  return head;
}

// `start` is a statement up to its list of columns, and `end` the rest.
absl::StatusOr<Counter> QueryCounter(Connection& connection, const Dialect& dialect,
                                     absl::string_view start, absl::string_view end) {
  ASSIGN_OR_RETURN(
      const Rows rows,
      connection.Query(absl::StrCat(start, " sequence, maps, bytes, ", dialect.incarnation,
                                    ", incarnation, leapt_from, leapt_to ", end),
                       {}));
  if (rows.size() != 1) return absl::DataLossError("the store is damaged: it has no counter");
  const Row& row = rows[0];
  return Counter{
      .usage = {.sequence = row[0].number, .maps = row[1].number, .bytes = row[2].number},
      .incarnation = row[3].number,
      .stored_incarnation = row[4].number,
      .leapt_from = row[5].number,
      .leapt_to = row[6].number};
}

}  // namespace

absl::StatusOr<std::optional<MapHead>> FindHead(Connection& connection, absl::string_view map_id) {
  ASSIGN_OR_RETURN(const Rows rows,
                   connection.Query(absl::StrCat(kSelectHeads, "WHERE map_id = $1"), {map_id}));
  if (rows.empty()) return std::nullopt;
  return HeadOf(rows[0]);
}

absl::StatusOr<std::vector<MapHead>> ListHeads(Connection& connection, const MapRange& range,
                                               absl::Time now) {
  // One lower bound, so that the index is entered at the page's first ID.
  const bool resumes = range.after >= range.prefix;
  const std::string statement =
      absl::StrCat(kSelectHeads, resumes ? "WHERE map_id > $1" : "WHERE map_id >= $1",
                   " AND map_id < $2 AND (expires = 0 OR expires > $3) ORDER BY map_id LIMIT $4");
  const std::string beyond_prefix = absl::StrCat(range.prefix, "\x7f");
  ASSIGN_OR_RETURN(const Rows rows,
                   connection.Query(statement, {resumes ? range.after : range.prefix, beyond_prefix,
                                                absl::ToUnixMicros(now), range.limit}));
  std::vector<MapHead> heads;
  for (const Row& row : rows) heads.push_back(HeadOf(row));
  return heads;
}

absl::StatusOr<std::optional<MapSummary>> FindReceipt(Connection& connection, const WriteId& id,
                                                      absl::Time now) {
  constexpr char kStatement[] = R"(
      SELECT map_id, version, shape, expires, source_map_id FROM pathfinder_receipts
      WHERE map_id = $1 AND kind = $2 AND request_id = $3 AND written + $4 > $5)";
  if (id.request_id.empty()) return std::nullopt;
  ASSIGN_OR_RETURN(const Rows rows,
                   connection.Query(kStatement, {id.map_id, int{id.kind}, Blob{id.request_id},
                                                 absl::ToInt64Microseconds(kReceiptLifetime),
                                                 absl::ToUnixMicros(now)}));
  if (rows.empty()) return std::nullopt;
  return SummaryOf(rows[0]);
}

absl::StatusOr<Counter> ReadCounter(Connection& connection, const Dialect& dialect) {
  return QueryCounter(connection, dialect, "SELECT", "FROM pathfinder_store");
}

absl::StatusOr<Writer> Writer::Begin(Connection& connection, const Dialect& dialect, uint64_t seen,
                                     absl::Time now) {
  ASSIGN_OR_RETURN(
      Counter counter,
      QueryCounter(connection, dialect,
                   "UPDATE pathfinder_store SET sequence = sequence + 1 RETURNING", ""));
  uint64_t& sequence = counter.usage.sequence;
  if (counter.MustLeap(seen + 1)) {
    counter.leapt_from = sequence - 1;
    // Further than changes are kept, so that every replica checks all its maps.
    sequence = counter.leapt_to = std::max<uint64_t>(absl::ToUnixMicros(absl::Now()),
                                                     std::max(sequence, seen) + 2 * kChangesKept);
    RETURN_IF_ERROR(
        connection.Run("UPDATE pathfinder_store SET sequence = $1, leapt_to = $1, leapt_from = $2, "
                       "incarnation = $3",
                       {sequence, counter.leapt_from, counter.incarnation}));
  }
  return Writer(connection, now, counter);
}

absl::StatusOr<std::optional<MapHead>> Writer::FindLiveHead(absl::string_view map_id) {
  ASSIGN_OR_RETURN(std::optional<MapHead> head, FindHead(*connection_, map_id));
  if (!head || !head->ExpiredAt(now_)) return head;
  RETURN_IF_ERROR(RemoveHead(*head));
  return std::nullopt;
}

absl::Status Writer::AddRevision(RevisionId parent, uint64_t log_weight, absl::string_view data) {
  const uint64_t bytes = kRevisionBytes + data.size();
  counter_.usage.bytes += bytes;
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
  counter_.usage.bytes += bytes - old[0][1].number;
  RETURN_IF_ERROR(
      connection_->Run("UPDATE pathfinder_revisions SET parent = 0, log_weight = 0, bytes = $2, "
                       "data = $3 WHERE id = $1",
                       {revision, bytes, Blob{snapshot}}));
  return Release(old[0][0].number);
}

absl::Status Writer::SaveHead(MapHead& head, const std::optional<MapHead>& previous) {
  constexpr char kStatement[] = R"(
      INSERT INTO pathfinder_maps
        (map_id, version, shape, expires, sequence, revision, forked_at, digest, ttl, source_map_id)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
      ON CONFLICT (map_id) DO UPDATE SET version = $2, shape = $3, expires = $4, sequence = $5,
        revision = $6, forked_at = $7, digest = $8, ttl = $9, source_map_id = $10)";
  head.sequence = sequence();
  head.expire_time.reset();
  const int64_t ttl = absl::ToInt64Microseconds(head.ttl.value_or(absl::ZeroDuration()));
  if (head.ttl) head.expire_time = absl::FromUnixMicros(absl::ToUnixMicros(now_) + ttl);
  RETURN_IF_ERROR(connection_->Run(
      kStatement, {head.map_id, head.version, Blob{head.shape}, ExpiryColumn(head), head.sequence,
                   head.revision, head.forked_at, head.digest, ttl, head.source_map_id}));
  changed_.push_back(head.map_id);
  if (!previous) ++counter_.usage.maps;
  // After an edit, the previous revision is the new one's parent.
  const bool replaced = previous && head.log_weight == 0;
  return replaced ? Release(previous->revision) : absl::OkStatus();
}

absl::Status Writer::RemoveHead(const MapHead& head) {
  RETURN_IF_ERROR(connection_->Run("DELETE FROM pathfinder_maps WHERE map_id = $1", {head.map_id}));
  changed_.push_back(head.map_id);
  --counter_.usage.maps;
  RETURN_IF_ERROR(RemoveReceipts("map_id = $1 AND outlives_map = 0", head.map_id));
  return Release(head.revision);
}

absl::Status Writer::RefuseRepeat(const WriteId& id) {
  ASSIGN_OR_RETURN(const auto receipt, FindReceipt(*connection_, id, now_));
  return receipt ? absl::AlreadyExistsError("this request_id has been applied") : absl::OkStatus();
}

absl::Status Writer::SaveReceipt(const WriteId& id, const MapSummary& answer, bool outlives_map) {
  // It may have been used too long ago to count, yet not have been swept.
  constexpr char kRemoveStale[] = R"(
      DELETE FROM pathfinder_receipts WHERE map_id = $1 AND kind = $2 AND request_id = $3
      RETURNING written)";
  constexpr char kInsert[] = R"(
      INSERT INTO pathfinder_receipts
        (map_id, version, shape, expires, source_map_id, kind, request_id, written, outlives_map)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9))";
  if (id.request_id.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Rows stale, connection_->Query(kRemoveStale, {id.map_id, int{id.kind},
                                                                       Blob{id.request_id}}));
  if (stale.empty()) counter_.usage.bytes += kReceiptBytes;
  return connection_->Run(kInsert, {id.map_id, answer.version, Blob{answer.shape},
                                    ExpiryColumn(answer), answer.source_map_id, int{id.kind},
                                    Blob{id.request_id}, absl::ToUnixMicros(now_), outlives_map});
}

absl::Status Writer::RemoveReceiptsUpTo(absl::Time written) {
  return RemoveReceipts("written <= $1", absl::ToUnixMicros(written));
}

absl::Status Writer::RemoveReceipts(const std::string& condition, Parameter parameter) {
  ASSIGN_OR_RETURN(const Rows removed, connection_->Query("DELETE FROM pathfinder_receipts WHERE " +
                                                              condition + " RETURNING written",
                                                          {parameter}));
  counter_.usage.bytes -= removed.size() * kReceiptBytes;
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
  for (const Row& row : removed) counter_.usage.bytes -= row[0].number;
  return absl::OkStatus();
}

absl::Status Writer::CheckQuotas(const StoreQuotas& quotas) const {
  if (counter_.usage.maps > before_.maps && counter_.usage.maps > quotas.max_maps) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the store holds its quota of %d maps; delete one, or raise the quota", quotas.max_maps));
  }
  if (counter_.usage.bytes > before_.bytes && counter_.usage.bytes > quotas.max_bytes) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the store would hold %d bytes and its quota is %d; delete a map, or raise the quota",
        counter_.usage.bytes, quotas.max_bytes));
  }
  return absl::OkStatus();
}

absl::Status Writer::Finish(const Dialect& dialect) {
  RETURN_IF_ERROR(connection_->Run("UPDATE pathfinder_store SET maps = $1, bytes = $2",
                                   {counter_.usage.maps, counter_.usage.bytes}));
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
