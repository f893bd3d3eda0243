#include "server/store/database.h"

#include "server/map/status_macros.h"

namespace pathfinder::sql {

absl::StatusOr<Rows> Database::Query(const std::string& statement,
                                     std::initializer_list<Parameter> parameters) {
  absl::StatusOr<Rows> rows;
  RETURN_IF_ERROR(WithConnection([&](Connection& connection) {
    rows = connection.Query(statement, parameters);
    return rows.status();
  }));
  return rows;
}

absl::Status Database::Transact(absl::FunctionRef<absl::Status(Connection&)> work) {
  return WithConnection([&](Connection& connection) {
    absl::Status status = connection.Run(dialect().begin);
    if (status.ok()) status = work(connection);
    if (status.ok()) status = connection.Run("COMMIT");
    // This fails only if the transaction has ended already.
    if (!status.ok()) connection.Run("ROLLBACK").IgnoreError();
    return status;
  });
}

}  // namespace pathfinder::sql
