#include "server/store/sql/database.h"

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "server/base/status_macros.h"

namespace pathfinder::sql {

absl::Status RunScript(Connection& connection, const Dialect& dialect, absl::string_view script) {
  const std::string typed = absl::StrReplaceAll(
      script,
      {{"{id}", dialect.id_type}, {"{key}", dialect.key_type}, {"{blob}", dialect.blob_type}});
  for (const absl::string_view statement : absl::StrSplit(typed, ';')) {
    RETURN_IF_ERROR(connection.Run(std::string(statement)));
  }
  return absl::OkStatus();
}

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
