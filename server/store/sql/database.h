// The little that the store needs of a SQL database. Statements are literals, and everything a user
// wrote travels as a parameter.

#ifndef PATHFINDER_SERVER_STORE_SQL_DATABASE_H_
#define PATHFINDER_SERVER_STORE_SQL_DATABASE_H_

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "server/store/store.h"

namespace pathfinder::sql {

struct Blob {
  absl::string_view bytes;
};

// Borrows text and blobs.
struct Parameter {
  // NOLINTBEGIN(google-explicit-constructor): parameters are written as a braced list.
  Parameter(std::integral auto number) : value(static_cast<int64_t>(number)) {}
  Parameter(absl::string_view text) : value(text) {}
  Parameter(const std::string& text) : value(absl::string_view(text)) {}
  Parameter(Blob blob) : value(blob) {}
  // NOLINTEND(google-explicit-constructor)

  std::variant<int64_t, absl::string_view, Blob> value;
};

// One of the two is set, according to the column's type.
struct Field {
  uint64_t number = 0;
  std::string bytes;
};

using Row = std::vector<Field>;
using Rows = std::vector<Row>;

class Connection {
 public:
  virtual ~Connection() = default;

  // `statement` is one statement, with parameters $1, $2...
  virtual absl::StatusOr<Rows> Query(const std::string& statement,
                                     std::initializer_list<Parameter> parameters) = 0;

  absl::Status Run(const std::string& statement, std::initializer_list<Parameter> parameters = {}) {
    return Query(statement, parameters).status();
  }
};

// Where the two databases' SQL differs.
struct Dialect {
  const char* begin;
  const char* begin_walk;  // Before a recursive query. Null if that needs no transaction.
  // An expression on pathfinder_store's row. It changes whenever commits may have been lost.
  const char* incarnation;
  const char* lock_schema;  // Keeps two servers from creating the tables at once. May be null.
  const char* list_tables;  // Those whose presence means that the store is not new.
  const char* id_type;      // Of a map ID, ordered by bytes.
  const char* key_type;     // Of a 64-bit primary key.
  const char* blob_type;
  const char* notify;  // Wakes other servers' AwaitNotification at commit. Null unless shared.
};

// Runs statements that are separated by semicolons, with the dialect's types in place of {id},
// {key} and {blob}.
absl::Status RunScript(Connection& connection, const Dialect& dialect, absl::string_view script);

// Whether a transaction may use the room on disk that is set aside for freeing more.
enum class Reserve { kKeep, kMayUse };

// Thread-safe.
class Database {
 public:
  virtual ~Database() = default;

  virtual const StoreTraits& traits() const = 0;
  virtual const Dialect& dialect() const = 0;

  // Lends a connection to `work` alone.
  virtual absl::Status WithConnection(absl::FunctionRef<absl::Status(Connection&)> work) = 0;

  // Called once the format is known to be ours. Until then the database's files are not changed.
  virtual absl::Status Adopt() { return absl::OkStatus(); }

  // Returns at `timeout`, or earlier if another server may have written.
  virtual void AwaitNotification(absl::Duration timeout) = 0;

  // For a database that looks after its own disk. Transact calls them while it has the connection.
  virtual absl::Status ClaimRoom(Reserve /*reserve*/) { return absl::OkStatus(); }  // To commit.
  virtual bool MakeRoom(Reserve /*reserve*/) { return false; }  // Whether to try once more.
  virtual void Tidy(const absl::Status& /*outcome*/) {}

  // One statement, outside any transaction.
  absl::StatusOr<Rows> Query(const std::string& statement,
                             std::initializer_list<Parameter> parameters = {});

  // As Query, for a recursive one, each of whose steps must use an index.
  absl::StatusOr<Rows> Walk(const std::string& statement,
                            std::initializer_list<Parameter> parameters);

  // Commits what `work` does if it succeeds, and rolls it back if not. On a full disk `work` may be
  // run a second time.
  absl::Status Transact(Reserve reserve, absl::FunctionRef<absl::Status(Connection&)> work);
};

absl::StatusOr<std::unique_ptr<Database>> OpenSqliteInMemory();
absl::StatusOr<std::unique_ptr<Database>> OpenSqliteFile(const std::string& path);
absl::StatusOr<std::unique_ptr<Database>> OpenPostgres(const std::string& url);

}  // namespace pathfinder::sql

#endif  // PATHFINDER_SERVER_STORE_SQL_DATABASE_H_
