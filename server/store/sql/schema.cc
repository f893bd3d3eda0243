#include "server/store/sql/schema.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/store/sql/migrations.h"

namespace pathfinder::sql {
namespace {

constexpr uint64_t kFormatVersion = 2;

// No column is ever NULL: 0 means none. Times are microseconds since 1970. docs/storage.md says
// what each table is for.
constexpr char kSchema[] = R"(
CREATE TABLE pathfinder_store (
  format_version BIGINT NOT NULL, sequence BIGINT NOT NULL,
  maps BIGINT NOT NULL, bytes BIGINT NOT NULL,
  incarnation BIGINT NOT NULL, leapt_from BIGINT NOT NULL, leapt_to BIGINT NOT NULL);
CREATE TABLE pathfinder_revisions (
  id {key} PRIMARY KEY, parent BIGINT NOT NULL, log_weight BIGINT NOT NULL,
  bytes BIGINT NOT NULL, data {blob} NOT NULL);
CREATE INDEX pathfinder_revisions_by_parent ON pathfinder_revisions (parent);
CREATE TABLE pathfinder_maps (
  map_id {id} PRIMARY KEY, version BIGINT NOT NULL,
  shape {blob} NOT NULL, expires BIGINT NOT NULL,
  sequence BIGINT NOT NULL, revision BIGINT NOT NULL, forked_at BIGINT NOT NULL,
  digest TEXT NOT NULL, ttl BIGINT NOT NULL, source_map_id TEXT NOT NULL);
CREATE INDEX pathfinder_maps_by_revision ON pathfinder_maps (revision);
CREATE INDEX pathfinder_maps_by_expiry ON pathfinder_maps (expires) WHERE expires > 0;
CREATE TABLE pathfinder_receipts (
  map_id {id} NOT NULL, version BIGINT NOT NULL,
  shape {blob} NOT NULL, expires BIGINT NOT NULL, source_map_id TEXT NOT NULL,
  kind BIGINT NOT NULL, request_id {blob} NOT NULL, written BIGINT NOT NULL,
  outlives_map BIGINT NOT NULL, PRIMARY KEY (map_id, kind, request_id));
CREATE INDEX pathfinder_receipts_by_age ON pathfinder_receipts (written);
CREATE TABLE pathfinder_changes (
  sequence BIGINT NOT NULL, map_id {id} NOT NULL, PRIMARY KEY (sequence, map_id)))";

// 0 if the database is empty.
absl::StatusOr<uint64_t> ReadFormat(Connection& connection, const Dialect& dialect) {
  ASSIGN_OR_RETURN(const Rows tables, connection.Query(dialect.list_tables, {}));
  if (tables.empty()) return 0;
  if (std::ranges::none_of(tables,
                           [](const Row& row) { return row[0].bytes == "pathfinder_store"; })) {
    return absl::FailedPreconditionError("it is another program's database");
  }
  ASSIGN_OR_RETURN(const Rows rows,
                   connection.Query("SELECT format_version FROM pathfinder_store", {}));
  if (rows.size() != 1 || rows[0][0].number == 0) {
    return absl::DataLossError("the store is damaged: it does not state its format");
  }
  if (rows[0][0].number > kFormatVersion) {
    return absl::FailedPreconditionError(
        absl::StrFormat("it has format %d, from a newer release; this server reads up to format %d",
                        rows[0][0].number, kFormatVersion));
  }
  return rows[0][0].number;
}

}  // namespace

absl::Status PrepareSchema(Database& database) {
  const Dialect& dialect = database.dialect();
  RETURN_IF_ERROR(database.WithConnection(
      [&](Connection& connection) { return ReadFormat(connection, dialect).status(); }));
  RETURN_IF_ERROR(database.Adopt());
  // A server must start on a full disk, so that maps can be deleted.
  return database.Transact(Reserve::kMayUse, [&](Connection& connection) -> absl::Status {
    if (dialect.lock_schema != nullptr) RETURN_IF_ERROR(connection.Run(dialect.lock_schema));
    ASSIGN_OR_RETURN(const uint64_t format, ReadFormat(connection, dialect));
    if (format == kFormatVersion) return absl::OkStatus();
    if (format == 1) {
      RETURN_IF_ERROR(MigrateFromFormat1(connection, dialect));
    } else {
      RETURN_IF_ERROR(RunScript(connection, dialect, kSchema));
      RETURN_IF_ERROR(connection.Run("INSERT INTO pathfinder_store VALUES ($1, 0, 0, 0, 0, 0, 0)",
                                     {kFormatVersion}));
    }
    return connection.Run(
        absl::StrCat("UPDATE pathfinder_store SET incarnation = ", dialect.incarnation));
  });
}

}  // namespace pathfinder::sql
