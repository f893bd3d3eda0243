// A place for a store of any kind, which a test can open again and again.

#ifndef PATHFINDER_TESTS_SERVER_STORE_STORE_LOCATION_H_
#define PATHFINDER_TESTS_SERVER_STORE_STORE_LOCATION_H_

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "server/store/sql/database.h"
#include "server/store/store.h"
#include "tests/server/store/postgres_server.h"
#include "tests/support/temporary_folder.h"

namespace pathfinder::test {

class StoreLocation {
 public:
  // `kind` is "memory", "sqlite" or "postgres".
  explicit StoreLocation(const std::string& kind) : spec_(kind) {
    if (kind == "sqlite") spec_ = folder_.File("maps.db");
    if (kind == "postgres") spec_ = postgres_.emplace().url();
  }

  const std::string& spec() const { return spec_; }
  PostgresServer& postgres() { return *postgres_; }

  std::unique_ptr<Store> Open(const StoreQuotas& quotas = {}) const {
    auto store = OpenStore(spec_, quotas);
    if (!store.ok()) throw std::runtime_error(store.status().ToString());
    return *std::move(store);
  }

  std::unique_ptr<sql::Database> OpenDatabase() const {
    if (spec_ == "memory") return sql::OpenSqliteInMemory().value();
    return (postgres_ ? sql::OpenPostgres(spec_) : sql::OpenSqliteFile(spec_)).value();
  }

 private:
  TemporaryFolder folder_;
  std::optional<PostgresServer> postgres_;
  std::string spec_;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SERVER_STORE_STORE_LOCATION_H_
