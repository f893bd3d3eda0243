#include "server/store/sql/database.h"

#include <new>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "server/base/status_macros.h"

namespace pathfinder::sql {
namespace {

absl::Status InTransaction(Connection& connection, const char* begin,
                           absl::FunctionRef<absl::Status()> work) {
  absl::Status status = connection.Run(begin);
  try {
    if (status.ok()) status = work();
  } catch (const std::bad_alloc&) {  // The transaction must not be left open.
    status = absl::ResourceExhaustedError("the server has too little memory for this call");
  }
  if (status.ok()) status = connection.Run("COMMIT");
  // This fails only if the transaction has ended already.
  if (!status.ok()) connection.Run("ROLLBACK").IgnoreError();
  return status;
}

}  // namespace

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

absl::StatusOr<Rows> Database::Walk(const std::string& statement,
                                    std::initializer_list<Parameter> parameters) {
  if (dialect().begin_walk == nullptr) return Query(statement, parameters);
  absl::StatusOr<Rows> rows;
  RETURN_IF_ERROR(WithConnection([&](Connection& connection) {
    return InTransaction(connection, dialect().begin_walk, [&] {
      rows = connection.Query(statement, parameters);
      return rows.status();
    });
  }));
  return rows;
}

absl::Status Database::Transact(Reserve reserve,
                                absl::FunctionRef<absl::Status(Connection&)> work) {
  return WithConnection([&](Connection& connection) {
    const auto work_and_claim = [&]() -> absl::Status {
      RETURN_IF_ERROR(work(connection));
      return ClaimRoom(reserve);
    };
    absl::Status status = InTransaction(connection, dialect().begin, work_and_claim);
    if (IsDiskFull(status) && MakeRoom(reserve)) {
      status = InTransaction(connection, dialect().begin, work_and_claim);
    }
    Tidy(status);
    return status;
  });
}

}  // namespace pathfinder::sql
