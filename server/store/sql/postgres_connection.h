// One libpq connection.

#ifndef PATHFINDER_SERVER_STORE_SQL_POSTGRES_CONNECTION_H_
#define PATHFINDER_SERVER_STORE_SQL_POSTGRES_CONNECTION_H_

#include <libpq-fe.h>

#include <memory>
#include <string>

#include "server/store/sql/database.h"

namespace pathfinder::sql {

// Where `url` points, without its password. INVALID_ARGUMENT if it is malformed.
absl::StatusOr<std::string> DescribePostgresUrl(const std::string& url);

// Not thread-safe.
class PostgresConnection final : public Connection {
 public:
  static absl::StatusOr<std::unique_ptr<PostgresConnection>> Open(const std::string& url);

  // Takes ownership.
  explicit PostgresConnection(PGconn* handle) : handle_(handle, PQfinish) {}

  // Also takes several statements that have no parameters, and whose rows are not wanted.
  absl::StatusOr<Rows> Query(const std::string& statement,
                             std::initializer_list<Parameter> parameters) override;

  // Whether it is open, outside any transaction and has not refused a write, as far as can be told
  // without waiting.
  bool IsReady();

  // Whether a pooler such as PgBouncer stands between us and the database.
  absl::StatusOr<bool> IsPooled();

  // Returns at the first notification, the loss of the connection or `timeout`.
  void AwaitNotification(absl::Duration timeout);

 private:
  bool AwaitInput(absl::Duration timeout) const;
  absl::StatusOr<Rows> AwaitRows();
  absl::Status ErrorOf(const PGresult* result);

  std::unique_ptr<PGconn, decltype(&PQfinish)> handle_;
  bool is_read_only_ = false;
};

}  // namespace pathfinder::sql

#endif  // PATHFINDER_SERVER_STORE_SQL_POSTGRES_CONNECTION_H_
