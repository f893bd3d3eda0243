#include "absl/cleanup/cleanup.h"
#include "absl/time/clock.h"
#include "server/base/mutex.h"
#include "server/base/status_macros.h"
#include "server/store/sql/database.h"
#include "server/store/sql/postgres_connection.h"

namespace pathfinder::sql {
namespace {

// Settings last for one transaction, since a pooler may give the session to anyone after it.
//
// Every statement is a few index look-ups, and statistics that lag a fast-growing log must not turn
// a walk along it into a table scan for each step. The timeouts keep a frozen replica from holding
// a lock, and a call from waiting on one for ever.
#define PATHFINDER_TRANSACTION_SETTINGS                               \
  "SET LOCAL enable_seqscan = off; SET LOCAL enable_hashjoin = off; " \
  "SET LOCAL enable_mergejoin = off; SET LOCAL jit = off; "           \
  "SET LOCAL idle_in_transaction_session_timeout = '15s'; SET LOCAL lock_timeout = '20s'"

constexpr Dialect kPostgresDialect = {
    // Writers take turns on one row, and each must then see what the one before it did. A commit
    // must outlast a crash.
    .begin = "BEGIN ISOLATION LEVEL READ COMMITTED; " PATHFINDER_TRANSACTION_SETTINGS
             "; SELECT set_config('synchronous_commit', 'on', true) "
             "WHERE current_setting('synchronous_commit') = 'off'",
    .begin_walk = "START TRANSACTION READ ONLY; " PATHFINDER_TRANSACTION_SETTINGS,
    // A promoted standby and restored files have another start time, and a restored dump another
    // table. A standby is left alone until it is promoted.
    .incarnation =
        "CASE WHEN pg_is_in_recovery() THEN incarnation ELSE tableoid::bigint + "
        "(extract(epoch FROM pg_postmaster_start_time()) * 1000000)::bigint END",
    .lock_schema = "SELECT pg_advisory_xact_lock(hashtext('pathfinder'))",
    .list_tables =
        "SELECT tablename::text FROM pg_tables "
        "WHERE schemaname = current_schema() AND tablename = 'pathfinder_store'",
    .id_type = "TEXT COLLATE \"C\"",
    .key_type = "BIGINT",
    .blob_type = "BYTEA",
    .notify = "NOTIFY pathfinder",
};

#undef PATHFINDER_TRANSACTION_SETTINGS

// A pool of connections, opened as they are needed, and one more that listens.
class Postgres final : public Database {
 public:
  Postgres(std::string url, std::string name)
      : url_(std::move(url)), traits_{.name = std::move(name), .shared = true} {}

  const StoreTraits& traits() const override { return traits_; }
  const Dialect& dialect() const override { return kPostgresDialect; }

  absl::Status WithConnection(absl::FunctionRef<absl::Status(Connection&)> work) override {
    ASSIGN_OR_RETURN(Handle connection, Borrow());
    const absl::Cleanup give_back = [&] { GiveBack(std::move(connection)); };
    if (connection == nullptr || !connection->IsReady()) RETURN_IF_ERROR(Connect(connection));
    return work(*connection);
  }

  void AwaitNotification(absl::Duration timeout) override {
    if (listener_ != nullptr) {
      listener_->AwaitNotification(timeout);
      if (!listener_->IsReady()) listener_.reset();
    } else if (behind_pooler_ || !Listen().ok()) {
      listener_.reset();
      absl::SleepFor(timeout);
    }
    // Having just begun to listen we return at once, so the caller reads what it has missed.
  }

 private:
  using Handle = std::unique_ptr<PostgresConnection>;

  static constexpr int kMaxConnections = 8;

  // Through a pooler, LISTEN would stay on a session that others are given.
  absl::Status Listen() {
    RETURN_IF_ERROR(Connect(listener_));
    ASSIGN_OR_RETURN(behind_pooler_, listener_->IsPooled());
    if (behind_pooler_) return absl::FailedPreconditionError("the session is not ours");
    return listener_->Run("LISTEN pathfinder");
  }

  // Null if the caller is to open one.
  absl::StatusOr<Handle> Borrow() {
    const MutexLock lock(mutex_);
    while (lent_ >= kMaxConnections && outage_.ok()) returned_.Wait(mutex_);
    // While connecting takes seconds to fail, one caller tries and the rest are not held up: their
    // threads are needed for the cached maps.
    if (!outage_.ok() && lent_ > 0) return outage_;
    ++lent_;
    if (idle_.empty()) return nullptr;
    Handle connection = std::move(idle_.back());
    idle_.pop_back();
    return connection;
  }

  void GiveBack(Handle connection) {
    const MutexLock lock(mutex_);
    --lent_;
    if (connection != nullptr) {
      outage_ = absl::OkStatus();
      idle_.push_back(std::move(connection));
    }
    returned_.NotifyAll();
  }

  absl::Status Connect(Handle& connection) {
    connection.reset();
    const absl::Time start = absl::Now();
    absl::StatusOr<Handle> opened = PostgresConnection::Open(url_);
    const bool was_slow = absl::Now() - start > absl::Seconds(1);
    const MutexLock lock(mutex_);
    outage_ = was_slow ? opened.status() : absl::OkStatus();
    ASSIGN_OR_RETURN(connection, std::move(opened));
    return absl::OkStatus();
  }

  const std::string url_;
  const StoreTraits traits_;

  // Used by the one thread that awaits notifications.
  Handle listener_;
  bool behind_pooler_ = false;

  Mutex mutex_;
  CondVar returned_;
  std::vector<Handle> idle_ ABSL_GUARDED_BY(mutex_);
  int lent_ ABSL_GUARDED_BY(mutex_) = 0;
  absl::Status outage_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace

absl::StatusOr<std::unique_ptr<Database>> OpenPostgres(const std::string& url) {
  ASSIGN_OR_RETURN(std::string name, DescribePostgresUrl(url));
  return std::make_unique<Postgres>(url, std::move(name));
}

}  // namespace pathfinder::sql
