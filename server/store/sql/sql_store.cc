#include "server/store/sql/sql_store.h"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/mutex.h"
#include "server/base/status_macros.h"
#include "server/store/sql/schema.h"
#include "server/store/sql/tables.h"

namespace pathfinder::sql {
namespace {

absl::Status RevisionFreed(RevisionId revision) {
  return absl::NotFoundError(absl::StrCat("the store has no revision ", revision));
}

class SqlStore final : public Store {
 public:
  SqlStore(std::unique_ptr<Database> database, const StoreQuotas& quotas)
      : database_(std::move(database)), quotas_(quotas) {}

  const StoreTraits& traits() const override { return database_->traits(); }

  absl::StatusOr<MapHead> ReadHead(absl::string_view map_id, absl::Time now) override {
    ASSIGN_OR_RETURN(std::optional<MapHead> head, Read(FindHead, map_id));
    if (!head || head->ExpiredAt(now)) return NoSuchMap(map_id);
    return *std::move(head);
  }

  absl::StatusOr<std::vector<MapHead>> List(const MapRange& range, absl::Time now) override {
    return Read(ListHeads, range, now);
  }

  absl::StatusOr<EditLog> ReadLog(RevisionId revision, RevisionId known) override {
    // One statement, so a compaction cannot come between its steps. A parent is always older.
    constexpr char kStatement[] = R"(
        WITH RECURSIVE ancestry (id, parent) AS (
          SELECT id, parent FROM pathfinder_revisions WHERE id = $1
          UNION ALL
          SELECT r.id, r.parent FROM ancestry JOIN pathfinder_revisions r ON r.id = ancestry.parent
          WHERE ancestry.id <> $2 AND r.id < ancestry.id)
        SELECT id, parent, (SELECT data FROM pathfinder_revisions r
                            WHERE r.id = ancestry.id AND ancestry.parent <> 0 AND ancestry.id <> $2)
        FROM ancestry ORDER BY id)";
    ASSIGN_OR_RETURN(Rows rows, database_->Walk(kStatement, {revision, known}));
    if (rows.empty()) return RevisionFreed(revision);
    EditLog log;
    log.base = rows[0][0].number;
    if (log.base != known && rows[0][1].number != 0) {
      return absl::DataLossError(
          absl::StrCat("the store is damaged: revision ", log.base, " has lost its parent"));
    }
    for (size_t i = 1; i < rows.size(); ++i) log.entries.push_back(std::move(rows[i][2].bytes));
    return log;
  }

  absl::StatusOr<std::string> ReadSnapshot(RevisionId revision) override {
    ASSIGN_OR_RETURN(
        Rows rows,
        database_->Query("SELECT data FROM pathfinder_revisions WHERE id = $1 AND parent = 0",
                         {revision}));
    if (rows.empty()) return RevisionFreed(revision);
    return std::move(rows[0][0].bytes);
  }

  absl::StatusOr<std::optional<MapSummary>> ReadReceipt(const WriteId& id,
                                                        absl::Time now) override {
    return Read(FindReceipt, id, now);
  }

  absl::StatusOr<StoreUsage> ReadUsage() override {
    ASSIGN_OR_RETURN(const Counter counter, Read(ReadCounter, database_->dialect()));
    Observe(counter);
    return counter.usage;
  }

  absl::StatusOr<MapHead> Put(const SnapshotWrite& write, absl::Time now) override {
    const WriteId id = {WriteId::kUpload, write.map_id, write.request_id};
    MapHead head;
    const auto change = [&](Writer& writer) -> absl::Status {
      RETURN_IF_ERROR(writer.RefuseRepeat(id));
      ASSIGN_OR_RETURN(const std::optional<MapHead> old, writer.FindLiveHead(write.map_id));
      RETURN_IF_ERROR(CheckVersion(write.map_id, old ? old->version : 0, write.expected_version));
      if (old && (old->digest == write.digest || old->version == write.equal_version)) {
        head = *old;
        head.log_weight = 0;
        head.source_map_id.clear();
        // Uploading a map again mends its stored copy, should that be damaged.
        RETURN_IF_ERROR(writer.ReplaceWithSnapshot(head.revision, write.snapshot));
      } else {
        head.map_id = std::string(write.map_id);
        head.version = head.revision = writer.sequence();
        head.shape = std::string(write.shape);
        RETURN_IF_ERROR(writer.AddRevision(/*parent=*/0, /*log_weight=*/0, write.snapshot));
      }
      head.digest = std::string(write.digest);
      head.ttl = write.ttl;
      RETURN_IF_ERROR(writer.SaveHead(head, old));
      // Before the receipt, so that a full store still takes a map in place of one as large.
      RETURN_IF_ERROR(writer.CheckQuotas(quotas_));
      return writer.SaveReceipt(id, head);
    };
    RETURN_IF_ERROR(Write(Reserve::kKeep, now, change));
    return head;
  }

  absl::StatusOr<Appended> Append(const EditWrite& write, absl::Time now) override {
    const WriteId id = {WriteId::kEdit, write.map_id, write.request_id};
    Appended result;
    const auto change = [&](Writer& writer) -> absl::Status {
      ASSIGN_OR_RETURN(const std::optional<MapHead> old, writer.FindLiveHead(write.map_id));
      RETURN_IF_ERROR(writer.RefuseRepeat(id));
      if (!old) return NoSuchMap(write.map_id);
      RETURN_IF_ERROR(CheckVersion(write.map_id, old->version, write.expected_version));
      if (old->shape != write.shape) {
        return absl::AbortedError(
            absl::StrCat("map \"", write.map_id, "\" has been replaced or reshaped"));
      }
      result = {.head = *old, .parent = old->revision};
      MapHead& head = result.head;
      if (!write.edits.empty()) {
        head.version = head.revision = writer.sequence();
        head.log_weight += write.weight;
        head.digest.clear();
        if (write.new_shape) head.shape = std::string(*write.new_shape);
        RETURN_IF_ERROR(writer.AddRevision(old->revision, head.log_weight, write.edits));
      }
      RETURN_IF_ERROR(writer.SaveHead(head, old));
      RETURN_IF_ERROR(writer.SaveReceipt(id, head, write.receipt_outlives_map));
      return writer.CheckQuotas(quotas_);
    };
    RETURN_IF_ERROR(Write(Reserve::kKeep, now, change));
    return result;
  }

  absl::StatusOr<MapHead> Fork(const ForkWrite& write, absl::Time now) override {
    const WriteId id = {WriteId::kFork, write.map_id, write.request_id};
    MapHead head;
    const auto change = [&](Writer& writer) -> absl::Status {
      RETURN_IF_ERROR(writer.RefuseRepeat(id));
      ASSIGN_OR_RETURN(const std::optional<MapHead> source,
                       writer.FindLiveHead(write.source_map_id));
      if (!source) return NoSuchMap(write.source_map_id);
      ASSIGN_OR_RETURN(const std::optional<MapHead> taken, writer.FindLiveHead(write.map_id));
      if (taken)
        return absl::AlreadyExistsError(absl::StrCat("map \"", write.map_id, "\" already exists"));
      head = *source;
      head.map_id = std::string(write.map_id);
      head.source_map_id = source->map_id;
      head.version = writer.sequence();
      head.forked_at = source->revision;
      head.ttl = write.ttl;
      RETURN_IF_ERROR(writer.SaveHead(head, std::nullopt));
      RETURN_IF_ERROR(writer.CheckQuotas(quotas_));
      return writer.SaveReceipt(id, head);
    };
    RETURN_IF_ERROR(Write(Reserve::kKeep, now, change));
    return head;
  }

  absl::Status Delete(absl::string_view map_id, absl::string_view request_id,
                      absl::Time now) override {
    const WriteId id = {WriteId::kDelete, map_id, request_id};
    return Write(Reserve::kMayUse, now, [&](Writer& writer) -> absl::Status {
      RETURN_IF_ERROR(writer.RefuseRepeat(id));
      ASSIGN_OR_RETURN(const std::optional<MapHead> head, writer.FindLiveHead(map_id));
      if (!head) return NoSuchMap(map_id);
      RETURN_IF_ERROR(writer.RemoveHead(*head));
      return writer.SaveReceipt(id, *head);
    });
  }

  // No quota applies: the log that this frees would otherwise grow for ever.
  absl::Status Compact(RevisionId revision, absl::string_view snapshot) override {
    return Write(Reserve::kKeep, absl::InfinitePast(),
                 [&](Writer& writer) { return writer.ReplaceWithSnapshot(revision, snapshot); });
  }

  absl::Status Sweep(absl::Time now) override {
    // Looks before it writes, so an idle store stays untouched, and lets other writers in between
    // batches, which are small enough for a full disk's reserve.
    constexpr size_t kBatch = 100;
    Rows expired;
    Rows old_receipts;
    do {
      ASSIGN_OR_RETURN(
          expired,
          database_->Query(
              "SELECT map_id FROM pathfinder_maps WHERE expires > 0 AND expires <= $1 LIMIT $2",
              {absl::ToUnixMicros(now), kBatch}));
      ASSIGN_OR_RETURN(old_receipts,
                       database_->Query("SELECT written FROM pathfinder_receipts WHERE written <= "
                                        "$1 ORDER BY written LIMIT $2",
                                        {absl::ToUnixMicros(now - kReceiptLifetime), kBatch}));
      if (expired.empty() && old_receipts.empty()) break;
      const auto change = [&](Writer& writer) -> absl::Status {
        for (const Row& row : expired) RETURN_IF_ERROR(writer.FindLiveHead(row[0].bytes).status());
        if (old_receipts.empty()) return absl::OkStatus();
        return writer.RemoveReceiptsUpTo(absl::FromUnixMicros(old_receipts.back()[0].number));
      };
      RETURN_IF_ERROR(Write(Reserve::kMayUse, now, change));
    } while (expired.size() == kBatch || old_receipts.size() == kBatch);
    return absl::OkStatus();
  }

  absl::StatusOr<Changes> AwaitChanges(uint64_t sequence, absl::Duration timeout) override {
    ASSIGN_OR_RETURN(Changes changes, ReadChanges(sequence));
    if (changes.sequence != sequence || changes.lost) return changes;
    database_->AwaitNotification(timeout);
    return ReadChanges(sequence);
  }

 private:
  // Calls one of the readers in tables.h on a connection.
  template <typename Reader, typename... Arguments>
  std::invoke_result_t<Reader, Connection&, const Arguments&...> Read(
      Reader reader, const Arguments&... arguments) {
    std::invoke_result_t<Reader, Connection&, const Arguments&...> result;
    RETURN_IF_ERROR(database_->WithConnection([&](Connection& connection) {
      result = reader(connection, arguments...);
      return result.status();
    }));
    return result;
  }

  absl::Status Write(Reserve reserve, absl::Time now,
                     absl::FunctionRef<absl::Status(Writer&)> change) {
    const Dialect& dialect = database_->dialect();
    Counter counter;
    const auto work = [&](Connection& connection) -> absl::Status {
      ASSIGN_OR_RETURN(Writer writer, Writer::Begin(connection, dialect, Seen(), now));
      RETURN_IF_ERROR(change(writer));
      counter = writer.counter();
      return writer.Finish(dialect);
    };
    RETURN_IF_ERROR(database_->Transact(reserve, work));
    Observe(counter);
    return absl::OkStatus();
  }

  uint64_t Seen() {
    const MutexLock lock(mutex_);
    return seen_;
  }

  // `counter` has been committed.
  void Observe(const Counter& counter) {
    const MutexLock lock(mutex_);
    if (counter.leapt_from < seen_ && seen_ < counter.leapt_to) {
      lost_ = {.kept = counter.leapt_from, .seen = seen_};
    }
    seen_ = std::max(seen_, counter.usage.sequence);
  }

  // Any write would leap too, but replicas must not wait for one to drop what has been lost.
  absl::StatusOr<StoreUsage> ReadUsageAfterAnyLeap() {
    const uint64_t seen = Seen();
    ASSIGN_OR_RETURN(const Counter counter, Read(ReadCounter, database_->dialect()));
    if (!counter.MustLeap(seen)) {
      Observe(counter);
      return counter.usage;
    }
    RETURN_IF_ERROR(Write(Reserve::kMayUse, absl::InfinitePast(),
                          [](Writer& /*writer*/) { return absl::OkStatus(); }));
    return ReadUsage();
  }

  absl::StatusOr<Changes> ReadChanges(uint64_t sequence) {
    ASSIGN_OR_RETURN(
        Rows rows,
        database_->Query(
            "SELECT sequence, map_id FROM pathfinder_changes WHERE sequence > $1 ORDER BY sequence",
            {sequence}));
    // Read second, so that it tells whether the rows we wanted had been trimmed.
    ASSIGN_OR_RETURN(const StoreUsage usage, ReadUsageAfterAnyLeap());
    Changes changes;
    {
      const MutexLock lock(mutex_);
      changes.lost = std::exchange(lost_, std::nullopt);
    }
    changes.complete = sequence <= usage.sequence && usage.sequence <= sequence + kChangesKept;
    changes.sequence = changes.complete ? sequence : usage.sequence;
    if (!changes.complete) return changes;
    for (Row& row : rows) {
      changes.sequence = row[0].number;
      changes.maps.push_back({.sequence = row[0].number, .map_id = std::move(row[1].bytes)});
    }
    return changes;
  }

  const std::unique_ptr<Database> database_;
  const StoreQuotas quotas_;

  Mutex mutex_;
  uint64_t seen_ ABSL_GUARDED_BY(mutex_) = 0;  // The highest sequence known to have been committed.
  std::optional<LostWrites> lost_ ABSL_GUARDED_BY(mutex_);  // Until AwaitChanges tells of it.
};

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> MakeStore(std::unique_ptr<Database> database,
                                                 const StoreQuotas& quotas) {
  RETURN_IF_ERROR(PrepareSchema(*database));
  return std::make_unique<SqlStore>(std::move(database), quotas);
}

}  // namespace pathfinder::sql
