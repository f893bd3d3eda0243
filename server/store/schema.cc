#include "server/store/schema.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "server/map/status_macros.h"

namespace pathfinder::sql {
namespace {

constexpr uint64_t kFormatVersion = 1;

// No column is ever NULL: 0 means none. Times are microseconds since 1970. docs/storage.md says
// what each table is for.
constexpr char kSchema[] = R"(
CREATE TABLE pathfinder_store (
  format_version BIGINT NOT NULL, sequence BIGINT NOT NULL,
  maps BIGINT NOT NULL, bytes BIGINT NOT NULL);
CREATE TABLE pathfinder_revisions (
  id {key} PRIMARY KEY, parent BIGINT NOT NULL, log_weight BIGINT NOT NULL,
  bytes BIGINT NOT NULL, data {blob} NOT NULL);
CREATE INDEX pathfinder_revisions_by_parent ON pathfinder_revisions (parent);
CREATE TABLE pathfinder_maps (
  map_id {id} PRIMARY KEY, version BIGINT NOT NULL,
  width BIGINT NOT NULL, height BIGINT NOT NULL,
  node_count BIGINT NOT NULL, edge_count BIGINT NOT NULL, expires BIGINT NOT NULL,
  sequence BIGINT NOT NULL, revision BIGINT NOT NULL, forked_at BIGINT NOT NULL,
  digest TEXT NOT NULL, ttl BIGINT NOT NULL);
CREATE INDEX pathfinder_maps_by_revision ON pathfinder_maps (revision);
CREATE INDEX pathfinder_maps_by_expiry ON pathfinder_maps (expires) WHERE expires > 0;
CREATE TABLE pathfinder_receipts (
  map_id {id} NOT NULL, version BIGINT NOT NULL,
  width BIGINT NOT NULL, height BIGINT NOT NULL,
  node_count BIGINT NOT NULL, edge_count BIGINT NOT NULL, expires BIGINT NOT NULL,
  request_id {blob} NOT NULL, written BIGINT NOT NULL, PRIMARY KEY (map_id, request_id));
CREATE INDEX pathfinder_receipts_by_age ON pathfinder_receipts (written);
CREATE TABLE pathfinder_changes (
  sequence BIGINT NOT NULL, map_id {id} NOT NULL, PRIMARY KEY (sequence, map_id)))";

// False if the database is empty.
absl::StatusOr<bool> HoldsOurTables(Connection& connection, const Dialect& dialect) {
  ASSIGN_OR_RETURN(const Rows tables, connection.Query(dialect.list_tables, {}));
  if (tables.empty()) return false;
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
  return true;
}

}  // namespace

absl::Status PrepareSchema(Database& database) {
  const Dialect& dialect = database.dialect();
  RETURN_IF_ERROR(database.WithConnection(
      [&](Connection& connection) { return HoldsOurTables(connection, dialect).status(); }));
  RETURN_IF_ERROR(database.Adopt());
  return database.Transact([&](Connection& connection) -> absl::Status {
    if (dialect.lock_schema != nullptr) RETURN_IF_ERROR(connection.Run(dialect.lock_schema));
    ASSIGN_OR_RETURN(const bool exists, HoldsOurTables(connection, dialect));
    if (exists) return absl::OkStatus();
    const std::string schema = absl::StrReplaceAll(
        kSchema,
        {{"{id}", dialect.id_type}, {"{key}", dialect.key_type}, {"{blob}", dialect.blob_type}});
    for (const absl::string_view statement : absl::StrSplit(schema, ';')) {
      RETURN_IF_ERROR(connection.Run(std::string(statement)));
    }
    return connection.Run("INSERT INTO pathfinder_store VALUES ($1, 0, 0, 0)", {kFormatVersion});
  });
}

}  // namespace pathfinder::sql
