// The store's rules, written once for every database.

#ifndef PATHFINDER_SERVER_STORE_SQL_SQL_STORE_H_
#define PATHFINDER_SERVER_STORE_SQL_SQL_STORE_H_

#include <memory>

#include "server/store/sql/database.h"
#include "server/store/store.h"

namespace pathfinder::sql {

// Checks or creates the schema.
absl::StatusOr<std::unique_ptr<Store>> MakeStore(std::unique_ptr<Database> database,
                                                 const StoreQuotas& quotas);

}  // namespace pathfinder::sql

#endif  // PATHFINDER_SERVER_STORE_SQL_SQL_STORE_H_
