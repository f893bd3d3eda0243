#include "server/store/sql/sql_store.h"

#include <type_traits>

#include "absl/strings/str_cat.h"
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

  absl::StatusOr<std::vector<MapHead>> List(absl::string_view after, size_t limit,
                                            absl::Time now) override {
    return Read(ListHeads, after, limit, now);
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
    ASSIGN_OR_RETURN(Rows rows, database_->Query(kStatement, {revision, known}));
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

  absl::StatusOr<std::optional<MapSummary>> ReadReceipt(absl::string_view map_id,
                                                        absl::string_view request_id,
                                                        absl::Time now) override {
    return Read(FindReceipt, map_id, request_id, now);
  }

  absl::StatusOr<StoreUsage> ReadUsage() override {
    return UsageOf(database_->Query("SELECT sequence, maps, bytes FROM pathfinder_store"));
  }

  absl::StatusOr<MapHead> Put(const SnapshotWrite& write, absl::Time now) override {
    MapHead head;
    const auto change = [&](Writer& writer) -> absl::Status {
      ASSIGN_OR_RETURN(const std::optional<MapHead> old, writer.FindLiveHead(write.map_id));
      RETURN_IF_ERROR(CheckVersion(write.map_id, old ? old->version : 0, write.expected_version));
      if (old && (old->digest == write.digest || old->version == write.equal_version)) {
        head = *old;
        head.log_weight = 0;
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
      return writer.CheckQuotas(quotas_);
    };
    RETURN_IF_ERROR(Write(now, change));
    return head;
  }

  absl::StatusOr<Appended> Append(const EditWrite& write, absl::Time now) override {
    Appended result;
    const auto change = [&](Writer& writer) -> absl::Status {
      ASSIGN_OR_RETURN(const std::optional<MapHead> old, writer.FindLiveHead(write.map_id));
      if (!old) return NoSuchMap(write.map_id);
      RETURN_IF_ERROR(CheckApplies(writer.connection(), write, *old, now));
      result = {.head = *old, .parent = old->revision};
      MapHead& head = result.head;
      if (!write.edits.empty()) {
        head.version = head.revision = writer.sequence();
        head.log_weight += write.weight;
        head.digest.clear();
        RETURN_IF_ERROR(writer.AddRevision(old->revision, head.log_weight, write.edits));
      }
      RETURN_IF_ERROR(writer.SaveHead(head, old));
      if (!write.request_id.empty()) RETURN_IF_ERROR(writer.SaveReceipt(head, write.request_id));
      return writer.CheckQuotas(quotas_);
    };
    RETURN_IF_ERROR(Write(now, change));
    return result;
  }

  absl::StatusOr<MapHead> Fork(absl::string_view source_map_id, absl::string_view map_id,
                               std::optional<absl::Duration> ttl, absl::Time now) override {
    MapHead head;
    const auto change = [&](Writer& writer) -> absl::Status {
      ASSIGN_OR_RETURN(const std::optional<MapHead> source, writer.FindLiveHead(source_map_id));
      if (!source) return NoSuchMap(source_map_id);
      ASSIGN_OR_RETURN(const std::optional<MapHead> taken, writer.FindLiveHead(map_id));
      if (taken)
        return absl::AlreadyExistsError(absl::StrCat("map \"", map_id, "\" already exists"));
      head = *source;
      head.map_id = std::string(map_id);
      head.version = writer.sequence();
      head.forked_at = source->revision;
      head.ttl = ttl;
      RETURN_IF_ERROR(writer.SaveHead(head, std::nullopt));
      return writer.CheckQuotas(quotas_);
    };
    RETURN_IF_ERROR(Write(now, change));
    return head;
  }

  absl::Status Delete(absl::string_view map_id, absl::Time now) override {
    return Write(now, [&](Writer& writer) -> absl::Status {
      ASSIGN_OR_RETURN(const std::optional<MapHead> head, writer.FindLiveHead(map_id));
      return head ? writer.RemoveHead(*head) : NoSuchMap(map_id);
    });
  }

  // No quota applies: the log that this frees would otherwise grow for ever.
  absl::Status Compact(RevisionId revision, absl::string_view snapshot) override {
    return Write(absl::InfinitePast(),
                 [&](Writer& writer) { return writer.ReplaceWithSnapshot(revision, snapshot); });
  }

  absl::Status Sweep(absl::Time now) override {
    // Looks before it writes, so an idle store stays untouched, and lets other writers in between
    // batches.
    constexpr size_t kBatch = 100;
    Rows expired;
    do {
      ASSIGN_OR_RETURN(
          expired,
          database_->Query(
              "SELECT map_id FROM pathfinder_maps WHERE expires > 0 AND expires <= $1 LIMIT $2",
              {absl::ToUnixMicros(now), kBatch}));
      ASSIGN_OR_RETURN(
          const Rows old_receipts,
          database_->Query("SELECT written FROM pathfinder_receipts WHERE written <= $1 LIMIT 1",
                           {absl::ToUnixMicros(now - kReceiptLifetime)}));
      if (expired.empty() && old_receipts.empty()) break;
      const auto change = [&](Writer& writer) -> absl::Status {
        for (const Row& row : expired) RETURN_IF_ERROR(writer.FindLiveHead(row[0].bytes).status());
        return writer.RemoveOldReceipts();
      };
      RETURN_IF_ERROR(Write(now, change));
    } while (expired.size() == kBatch);
    return absl::OkStatus();
  }

  absl::StatusOr<Changes> AwaitChanges(uint64_t sequence, absl::Duration timeout) override {
    ASSIGN_OR_RETURN(Changes changes, ReadChanges(sequence));
    if (changes.sequence != sequence) return changes;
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

  absl::Status Write(absl::Time now, absl::FunctionRef<absl::Status(Writer&)> change) {
    return database_->Transact([&](Connection& connection) -> absl::Status {
      ASSIGN_OR_RETURN(Writer writer, Writer::Begin(connection, now));
      RETURN_IF_ERROR(change(writer));
      return writer.Finish(database_->dialect());
    });
  }

  static absl::Status CheckApplies(Connection& connection, const EditWrite& write,
                                   const MapHead& head, absl::Time now) {
    if (!write.request_id.empty()) {
      ASSIGN_OR_RETURN(const auto receipt,
                       FindReceipt(connection, write.map_id, write.request_id, now));
      if (receipt) return absl::AlreadyExistsError("this request_id has been applied");
    }
    RETURN_IF_ERROR(CheckVersion(write.map_id, head.version, write.expected_version));
    if (head.shape == write.shape) return absl::OkStatus();
    return absl::AbortedError(absl::StrCat("map \"", write.map_id, "\" has been replaced"));
  }

  absl::StatusOr<Changes> ReadChanges(uint64_t sequence) {
    ASSIGN_OR_RETURN(
        Rows rows,
        database_->Query(
            "SELECT sequence, map_id FROM pathfinder_changes WHERE sequence > $1 ORDER BY sequence",
            {sequence}));
    // Read second, so that it tells whether the rows we wanted had been trimmed.
    ASSIGN_OR_RETURN(const StoreUsage usage, ReadUsage());
    Changes changes;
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
};

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> MakeStore(std::unique_ptr<Database> database,
                                                 const StoreQuotas& quotas) {
  RETURN_IF_ERROR(PrepareSchema(*database));
  return std::make_unique<SqlStore>(std::move(database), quotas);
}

}  // namespace pathfinder::sql
