// The store's tables. Every later release must go on opening format 1.

#ifndef PATHFINDER_SERVER_STORE_SCHEMA_H_
#define PATHFINDER_SERVER_STORE_SCHEMA_H_

#include "absl/status/status.h"
#include "server/store/database.h"

namespace pathfinder::sql {

// Creates the tables in an empty database. Refuses, without writing, one that is not ours or that a
// newer release has written.
absl::Status PrepareSchema(Database& database);

}  // namespace pathfinder::sql

#endif  // PATHFINDER_SERVER_STORE_SCHEMA_H_
