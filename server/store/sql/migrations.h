// Brings a store of an older format up to date. Every released format must open for ever.

#ifndef PATHFINDER_SERVER_STORE_SQL_MIGRATIONS_H_
#define PATHFINDER_SERVER_STORE_SQL_MIGRATIONS_H_

#include "absl/status/status.h"
#include "server/store/sql/database.h"

namespace pathfinder::sql {

// Runs inside a transaction, so a kill leaves the old format whole. Revisions are not rewritten.
absl::Status MigrateFromFormat1(Connection& connection, const Dialect& dialect);

}  // namespace pathfinder::sql

#endif  // PATHFINDER_SERVER_STORE_SQL_MIGRATIONS_H_
