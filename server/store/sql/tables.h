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

absl::StatusOr<std::vector<MapHead>> ListHeads(Connection& connection, const MapRange& range,
                                               absl::Time now);

absl::StatusOr<std::optional<MapSummary>> FindReceipt(Connection& connection, const WriteId& id,
                                                      absl::Time now);

// The row of pathfinder_store.
//
// A database that fails over or is restored may lack commits whose numbers servers and callers have
// seen. So the counter then leaps to the time in microseconds, which no earlier count can have
// reached, and a version or revision never has two meanings.
struct Counter {
  // `seen` is a sequence that was known to have been committed before this row was read.
  bool MustLeap(uint64_t seen) const {
    return incarnation != stored_incarnation || usage.sequence < seen;
  }

  StoreUsage usage;
  uint64_t incarnation = 0;  // See Dialect.
  uint64_t stored_incarnation = 0;
  // The ends of the last leap.
  uint64_t leapt_from = 0;
  uint64_t leapt_to = 0;
};

absl::StatusOr<Counter> ReadCounter(Connection& connection, const Dialect& dialect);

// One write, inside a transaction. It keeps the counts, and frees what nothing refers to any more.
class Writer {
 public:
  // Takes the next sequence number. That locks out all other writers until the transaction ends, so
  // writes commit in the order of their numbers. `seen` is for Counter::MustLeap.
  static absl::StatusOr<Writer> Begin(Connection& connection, const Dialect& dialect, uint64_t seen,
                                      absl::Time now);

  const Counter& counter() const { return counter_; }
  uint64_t sequence() const { return counter_.usage.sequence; }

  // Removes the map if it has expired.
  absl::StatusOr<std::optional<MapHead>> FindLiveHead(absl::string_view map_id);

  // Its ID is sequence(). A `parent` of 0 makes it a snapshot.
  absl::Status AddRevision(RevisionId parent, uint64_t log_weight, absl::string_view data);
  absl::Status ReplaceWithSnapshot(RevisionId revision, absl::string_view snapshot);

  // Stamps `head` with this write's sequence and expiry, and stores it in place of `previous`.
  absl::Status SaveHead(MapHead& head, const std::optional<MapHead>& previous);
  absl::Status RemoveHead(const MapHead& head);

  // These two do nothing for a write that has no request_id.
  absl::Status RefuseRepeat(const WriteId& id);
  absl::Status SaveReceipt(const WriteId& id, const MapSummary& answer, bool outlives_map = true);
  absl::Status RemoveReceiptsUpTo(absl::Time written);

  // Fails if this write grew the store past a quota.
  absl::Status CheckQuotas(const StoreQuotas& quotas) const;

  // Stores the counts and, on a shared database, tells the other servers.
  absl::Status Finish(const Dialect& dialect);

 private:
  Writer(Connection& connection, absl::Time now, const Counter& counter)
      : connection_(&connection), now_(now), before_(counter.usage), counter_(counter) {}

  absl::Status Release(RevisionId revision);
  absl::Status RemoveReceipts(const std::string& condition, Parameter parameter);

  Connection* connection_;
  absl::Time now_;
  StoreUsage before_;
  Counter counter_;
  std::vector<std::string> changed_;
};

}  // namespace pathfinder::sql

#endif  // PATHFINDER_SERVER_STORE_SQL_TABLES_H_
