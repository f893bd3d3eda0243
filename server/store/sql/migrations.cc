#include "server/store/sql/migrations.h"

#include <string>

#include "absl/strings/str_replace.h"
#include "protozero/pbf_writer.hpp"
#include "server/base/status_macros.h"

namespace pathfinder::sql {
namespace {

// Format 1 had a column for each size, and only two kinds of map: 1 had a width, and 2 did not.
std::string ShapeFromColumns(const Row& row) {
  std::string shape;
  protozero::pbf_writer fields(shape);
  fields.add_uint64(1, row[1].number != 0 ? 1 : 2);
  for (protozero::pbf_tag_type column = 1; column <= 4; ++column) {
    if (row[column].number != 0) fields.add_uint64(column + 1, row[column].number);
  }
  return shape;
}

// Dropping the columns also fences off servers of format 1 that are still running: all their reads
// and writes of maps name them, so none can meet a record that it would take for damage.
absl::Status ReplaceSizesWithShape(Connection& connection, const Dialect& dialect,
                                   absl::string_view table) {
  const auto on_table = [&](absl::string_view statement) {
    return absl::StrReplaceAll(statement, {{"{table}", table}});
  };
  RETURN_IF_ERROR(
      RunScript(connection, dialect,
                on_table("ALTER TABLE {table} ADD COLUMN shape {blob} NOT NULL DEFAULT ''")));
  ASSIGN_OR_RETURN(
      const Rows sizes,
      connection.Query(
          on_table("SELECT DISTINCT map_id, width, height, node_count, edge_count FROM {table}"),
          {}));
  const std::string update = on_table(R"(
      UPDATE {table} SET shape = $1
      WHERE map_id = $2 AND width = $3 AND height = $4 AND node_count = $5 AND edge_count = $6)");
  for (const Row& row : sizes) {
    RETURN_IF_ERROR(
        connection.Run(update, {Blob{ShapeFromColumns(row)}, row[0].bytes, row[1].number,
                                row[2].number, row[3].number, row[4].number}));
  }
  return RunScript(connection, dialect, on_table(R"(
      ALTER TABLE {table} DROP COLUMN width;
      ALTER TABLE {table} DROP COLUMN height;
      ALTER TABLE {table} DROP COLUMN node_count;
      ALTER TABLE {table} DROP COLUMN edge_count)"));
}

// Receipts are copied, since SQLite cannot change a table's key. All were of edits (kind 1), and
// ended with their maps.
constexpr char kAddedInFormat2[] = R"(
ALTER TABLE pathfinder_store ADD COLUMN incarnation BIGINT NOT NULL DEFAULT 0;
ALTER TABLE pathfinder_store ADD COLUMN leapt_from BIGINT NOT NULL DEFAULT 0;
ALTER TABLE pathfinder_store ADD COLUMN leapt_to BIGINT NOT NULL DEFAULT 0;
ALTER TABLE pathfinder_maps ADD COLUMN source_map_id TEXT NOT NULL DEFAULT '';
CREATE TABLE pathfinder_old_receipts AS SELECT * FROM pathfinder_receipts;
DROP TABLE pathfinder_receipts;
CREATE TABLE pathfinder_receipts (
  map_id {id} NOT NULL, version BIGINT NOT NULL,
  shape {blob} NOT NULL, expires BIGINT NOT NULL, source_map_id TEXT NOT NULL,
  kind BIGINT NOT NULL, request_id {blob} NOT NULL, written BIGINT NOT NULL,
  outlives_map BIGINT NOT NULL, PRIMARY KEY (map_id, kind, request_id));
CREATE INDEX pathfinder_receipts_by_age ON pathfinder_receipts (written);
INSERT INTO pathfinder_receipts
  SELECT map_id, version, shape, expires, '', 1, request_id, written, 0
  FROM pathfinder_old_receipts;
DROP TABLE pathfinder_old_receipts)";

}  // namespace

absl::Status MigrateFromFormat1(Connection& connection, const Dialect& dialect) {
  // First, since every writer takes this row before any other.
  RETURN_IF_ERROR(connection.Run("UPDATE pathfinder_store SET format_version = 2"));
  RETURN_IF_ERROR(ReplaceSizesWithShape(connection, dialect, "pathfinder_maps"));
  RETURN_IF_ERROR(ReplaceSizesWithShape(connection, dialect, "pathfinder_receipts"));
  return RunScript(connection, dialect, kAddedInFormat2);
}

}  // namespace pathfinder::sql
