// Reading and writing the rows that schema.cc declares.

#ifndef PATHFINDER_SERVER_STORE_SQL_TABLES_H_
#define PATHFINDER_SERVER_STORE_SQL_TABLES_H_

#include <optional>
#include <string>
#include <vector>

#include "server/store/sql/database.h"
#include "server/store/store.h"

namespace pathfinder::sql {

// A replica that falls this many writes behind checks all its maps.
inline constexpr uint64_t kChangesKept = 10'000;

// Maps that have expired but are not yet swept are found too.
absl::StatusOr<std::optional<MapHead>> FindHead(Connection& connection, absl::string_view map_id);

absl::StatusOr<std::vector<MapHead>> ListHeads(Connection& connection, absl::string_view after,
                                               size_t limit, absl::Time now);

absl::StatusOr<std::optional<MapSummary>> FindReceipt(Connection& connection,
                                                      absl::string_view map_id,
                                                      absl::string_view request_id, absl::Time now);

// One write, inside a transaction. It keeps the counts, and frees what nothing refers to any more.
class Writer {
 public:
  // Takes the next sequence number. That locks out all other writers until the transaction ends, so
  // writes commit in the order of their numbers.
  static absl::StatusOr<Writer> Begin(Connection& connection, absl::Time now);

  Connection& connection() const { return *connection_; }
  uint64_t sequence() const { return usage_.sequence; }

  // Removes the map if it has expired.
  absl::StatusOr<std::optional<MapHead>> FindLiveHead(absl::string_view map_id);

  // Its ID is sequence(). A `parent` of 0 makes it a snapshot.
  absl::Status AddRevision(RevisionId parent, uint64_t log_weight, absl::string_view data);
  absl::Status ReplaceWithSnapshot(RevisionId revision, absl::string_view snapshot);

  // Stamps `head` with this write's sequence and expiry, and stores it in place of `previous`.
  absl::Status SaveHead(MapHead& head, const std::optional<MapHead>& previous);
  absl::Status RemoveHead(const MapHead& head);

  absl::Status SaveReceipt(const MapSummary& answer, absl::string_view request_id);
  absl::Status RemoveOldReceipts();

  // Fails if this write grew the store past a quota.
  absl::Status CheckQuotas(const StoreQuotas& quotas) const;

  // Stores the counts and, on a shared database, tells the other servers.
  absl::Status Finish(const Dialect& dialect);

 private:
  Writer(Connection& connection, absl::Time now, const StoreUsage& usage)
      : connection_(&connection), now_(now), before_(usage), usage_(usage) {}

  absl::Status Release(RevisionId revision);
  absl::Status RemoveReceipts(const std::string& condition, Parameter parameter);

  Connection* connection_;
  absl::Time now_;
  StoreUsage before_;
  StoreUsage usage_;
  std::vector<std::string> changed_;
};

// `rows` is the sequence, maps and bytes of pathfinder_store.
absl::StatusOr<StoreUsage> UsageOf(const absl::StatusOr<Rows>& rows);

}  // namespace pathfinder::sql

#endif  // PATHFINDER_SERVER_STORE_SQL_TABLES_H_
