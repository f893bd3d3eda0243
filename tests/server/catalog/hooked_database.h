// A real database with a hook before every statement, to make it fail or to slip a write in first.

#ifndef PATHFINDER_TESTS_SERVER_CATALOG_HOOKED_DATABASE_H_
#define PATHFINDER_TESTS_SERVER_CATALOG_HOOKED_DATABASE_H_

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "server/base/status_macros.h"
#include "server/store/sql/database.h"

namespace pathfinder::test {

// An error from the hook becomes the statement's result.
using StatementHook = std::function<absl::Status(const std::string& statement)>;

class HookedDatabase final : public sql::Database {
 public:
  HookedDatabase(std::unique_ptr<sql::Database> real, StatementHook hook)
      : real_(std::move(real)), hook_(std::move(hook)) {}

  const StoreTraits& traits() const override { return real_->traits(); }
  const sql::Dialect& dialect() const override { return real_->dialect(); }
  absl::Status Adopt() override { return real_->Adopt(); }
  absl::Status ClaimRoom(sql::Reserve reserve) override { return real_->ClaimRoom(reserve); }
  bool MakeRoom(sql::Reserve reserve) override { return real_->MakeRoom(reserve); }
  void Tidy(const absl::Status& outcome) override { real_->Tidy(outcome); }
  void AwaitNotification(absl::Duration timeout) override { real_->AwaitNotification(timeout); }

  absl::Status WithConnection(absl::FunctionRef<absl::Status(sql::Connection&)> work) override {
    return real_->WithConnection([&](sql::Connection& connection) {
      HookedConnection hooked(connection, hook_);
      return work(hooked);
    });
  }

 private:
  class HookedConnection final : public sql::Connection {
   public:
    HookedConnection(sql::Connection& real, const StatementHook& hook) : real_(real), hook_(hook) {}

    absl::StatusOr<sql::Rows> Query(const std::string& statement,
                                    std::initializer_list<sql::Parameter> parameters) override {
      RETURN_IF_ERROR(hook_(statement));
      return real_.Query(statement, parameters);
    }

   private:
    sql::Connection& real_;
    const StatementHook& hook_;
  };

  std::unique_ptr<sql::Database> real_;
  StatementHook hook_;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SERVER_CATALOG_HOOKED_DATABASE_H_
