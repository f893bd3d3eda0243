// The store's tables.

#ifndef PATHFINDER_SERVER_STORE_SQL_SCHEMA_H_
#define PATHFINDER_SERVER_STORE_SQL_SCHEMA_H_

#include "absl/status/status.h"
#include "server/store/sql/database.h"

namespace pathfinder::sql {

// Creates the tables in an empty database, or migrates those of an older format. Refuses, without
// writing, one that is not ours or that a newer release has written.
absl::Status PrepareSchema(Database& database);

}  // namespace pathfinder::sql

#endif  // PATHFINDER_SERVER_STORE_SQL_SCHEMA_H_
