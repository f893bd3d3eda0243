#include <fcntl.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <optional>
#include <system_error>
#include <unordered_map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/time/clock.h"
#include "server/base/mutex.h"
#include "server/base/status_macros.h"
#include "server/store/sql/database.h"
#include "server/store/sql/disk_room.h"

namespace pathfinder::sql {
namespace {

constexpr Dialect kSqliteDialect = {
    .begin = "BEGIN IMMEDIATE",
    .begin_walk = nullptr,
    .incarnation = "0",
    .lock_schema = nullptr,
    .list_tables = "SELECT name FROM sqlite_schema WHERE type = 'table'",
    .id_type = "TEXT",
    .key_type = "INTEGER",
    .blob_type = "BLOB",
    .notify = nullptr,
};

constexpr int kBusyMilliseconds = 5000;   // For a backup in progress.
constexpr uint64_t kFreePagesKept = 256;  // For the next writes. More go back to the file system.

// Keeps other servers off a file, but not SQLite's own tools, which lock in another way. The kernel
// releases it however the process ends.
class FileClaim {
 public:
  FileClaim() = default;
  FileClaim(const FileClaim&) = delete;
  FileClaim& operator=(const FileClaim&) = delete;
  ~FileClaim() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  absl::Status Take(const std::filesystem::path& path) {
    std::error_code error;
    std::filesystem::create_directories(path.parent_path(), error);
    if (!error) descriptor_ = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return absl::OkStatus();
    if (!error) error = std::error_code(errno, std::generic_category());
    return absl::FailedPreconditionError(
        error == std::errc::operation_would_block
            ? "it is in use by another server; replicas need a postgresql:// store"
            : error.message());
  }

  int descriptor() const { return descriptor_; }

 private:
  int descriptor_ = -1;
};

// One connection, lent to a thread at a time.
class Sqlite final : public Database, private Connection {
 public:
  explicit Sqlite(StoreTraits traits) : traits_(std::move(traits)) {}

  absl::Status OpenInMemory() { return Connect(":memory:"); }

  absl::Status OpenFile() {
    // Absolute, so that no file name has a special meaning to SQLite.
    const std::string path = std::filesystem::absolute(traits_.name);
    RETURN_IF_ERROR(claim_.Take(path));
    room_.emplace(claim_.descriptor(), path);
    const bool has_log = std::filesystem::exists(path + "-wal");
    RETURN_IF_ERROR(Connect(path));
    // Closing would fold a log that a crash left into a file that we may yet refuse.
    SetKeepsLogOnClose(has_log);
    ASSIGN_OR_RETURN(const Rows check, Query("PRAGMA quick_check(1)", {}));
    if (check.at(0)[0].bytes == "ok") return absl::OkStatus();
    return absl::DataLossError(absl::StrCat("the store is damaged: ",
                                            absl::StrReplaceAll(check[0][0].bytes, {{"\n", " "}})));
  }

  absl::Status Adopt() override {
    SetKeepsLogOnClose(false);
    // To move or wipe pages as part of a delete would take as much log as the delete frees.
    constexpr uint64_t kFullVacuum = 1;
    constexpr uint64_t kIncrementalVacuum = 2;
    const uint64_t vacuum = room_ ? kIncrementalVacuum : kFullVacuum;
    ASSIGN_OR_RETURN(const uint64_t present, Pragma("auto_vacuum"));
    if (present != vacuum) RETURN_IF_ERROR(Run(absl::StrCat("PRAGMA auto_vacuum = ", vacuum)));
    for (const char* setting :
         {"PRAGMA secure_delete = FAST", "PRAGMA journal_mode = WAL", "PRAGMA synchronous = FULL",
          "PRAGMA journal_size_limit = 16777216", "PRAGMA temp_store = MEMORY"}) {
      RETURN_IF_ERROR(Run(setting));
    }
    ASSIGN_OR_RETURN(page_bytes_, Pragma("page_size"));
    return absl::OkStatus();
  }

  const StoreTraits& traits() const override { return traits_; }
  const Dialect& dialect() const override { return kSqliteDialect; }

  absl::Status WithConnection(absl::FunctionRef<absl::Status(Connection&)> work) override {
    const MutexLock lock(mutex_);
    return work(*this);
  }

  void AwaitNotification(absl::Duration timeout) override { absl::SleepFor(timeout); }

  absl::Status ClaimRoom(Reserve reserve) override {
    if (!room_) return absl::OkStatus();
    ASSIGN_OR_RETURN(const uint64_t pages, Pragma("page_count"));
    return room_->Claim(pages * page_bytes_, reserve);
  }

  bool MakeRoom(Reserve reserve) override {
    if (!room_) return false;
    if (reserve == Reserve::kMayUse) room_->ReleaseReserve();
    Shrink();
    return true;
  }

  void Tidy(const absl::Status& outcome) override {
    if (!room_) return;
    if (!IsDiskFull(outcome) && !room_->reserve_is_released() && FreePages() <= kFreePagesKept)
      return;
    Shrink();
    room_->RestoreReserve(Pragma("page_count").value_or(0) * page_bytes_);
  }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

  absl::StatusOr<uint64_t> Pragma(absl::string_view name) {
    ASSIGN_OR_RETURN(const Rows rows, Query(absl::StrCat("PRAGMA ", name), {}));
    return rows.at(0)[0].number;
  }

  uint64_t FreePages() { return Pragma("freelist_count").value_or(0); }

  // Gives the log's room and the free pages back to the file system, in steps that there is room
  // for.
  void Shrink() {
    EmptyLog();
    uint64_t free_pages = FreePages();
    for (int step = 1024; step > 0 && free_pages > 0; EmptyLog()) {
      if (!Run(absl::StrCat("PRAGMA incremental_vacuum(", step, ")")).ok()) {
        room_->ReleaseReserve();
        step /= 4;
      } else if (const uint64_t left = FreePages(); left < free_pages) {
        free_pages = left;
      } else {
        return;  // A file that was restored from SQL text cannot shrink.
      }
    }
  }

  // Does not wait for a backup in progress, which needs the log.
  void EmptyLog() {
    sqlite3_busy_timeout(handle_.get(), 0);
    sqlite3_wal_checkpoint_v2(handle_.get(), nullptr, SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
    sqlite3_busy_timeout(handle_.get(), kBusyMilliseconds);
  }

  absl::Status Connect(const std::string& path) {
    sqlite3* handle = nullptr;
    const int code = sqlite3_open_v2(path.c_str(), &handle,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(handle);
    if (code == SQLITE_OK) sqlite3_busy_timeout(handle, kBusyMilliseconds);
    return Check(code);
  }

  void SetKeepsLogOnClose(bool keeps) {
    sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keeps ? 1 : 0, nullptr);
  }

  absl::StatusOr<Rows> Query(const std::string& text,
                             std::initializer_list<Parameter> parameters) override {
    errno = 0;  // For Check.
    ASSIGN_OR_RETURN(sqlite3_stmt* const statement, Prepared(text));
    const Statement reset_at_exit(statement, sqlite3_reset);
    int index = 0;
    for (const Parameter& parameter : parameters) {
      RETURN_IF_ERROR(Check(Bind(statement, ++index, parameter)));
    }
    Rows rows;
    int code = SQLITE_OK;
    while ((code = sqlite3_step(statement)) == SQLITE_ROW) rows.push_back(ReadRow(statement));
    RETURN_IF_ERROR(Check(code));
    return rows;
  }

  absl::StatusOr<sqlite3_stmt*> Prepared(const std::string& text) {
    if (const auto found = statements_.find(text); found != statements_.end()) {
      return found->second.get();
    }
    sqlite3_stmt* statement = nullptr;
    const std::string numbered = absl::StrReplaceAll(text, {{"$", "?"}});
    RETURN_IF_ERROR(
        Check(sqlite3_prepare_v2(handle_.get(), numbered.c_str(), -1, &statement, nullptr)));
    statements_.emplace(text, Statement(statement, sqlite3_finalize));
    return statement;
  }

  static int Bind(sqlite3_stmt* statement, int index, const Parameter& parameter) {
    // A null pointer would bind NULL.
    const auto data = [](absl::string_view view) { return view.empty() ? "" : view.data(); };
    if (const auto* text = std::get_if<absl::string_view>(&parameter.value)) {
      return sqlite3_bind_text64(statement, index, data(*text), text->size(), SQLITE_STATIC,
                                 SQLITE_UTF8);
    }
    if (const auto* blob = std::get_if<Blob>(&parameter.value)) {
      return sqlite3_bind_blob64(statement, index, data(blob->bytes), blob->bytes.size(),
                                 SQLITE_STATIC);
    }
    return sqlite3_bind_int64(statement, index, std::get<int64_t>(parameter.value));
  }

  static Row ReadRow(sqlite3_stmt* statement) {
    Row row(sqlite3_column_count(statement));
    for (int column = 0; Field & field : row) {
      if (sqlite3_column_type(statement, column) == SQLITE_INTEGER) {
        field.number = sqlite3_column_int64(statement, column);
      } else if (const void* bytes = sqlite3_column_blob(statement, column)) {
        field.bytes.assign(static_cast<const char*>(bytes),
                           sqlite3_column_bytes(statement, column));
      }
      ++column;
    }
    return row;
  }

  absl::Status Check(int code) const {
    if (code == SQLITE_OK || code == SQLITE_DONE) return absl::OkStatus();
    // SQLite takes a quota or a limit on file size for an I/O error. After a failed sync, though,
    // the write may have happened.
    if (const int error = errno; code == SQLITE_IOERR && IsOutOfRoom(error) &&
                                 sqlite3_extended_errcode(handle_.get()) != SQLITE_IOERR_FSYNC) {
      return DiskFull(std::generic_category().message(error));
    }
    const char* cause = sqlite3_errmsg(handle_.get());
    switch (code) {
      case SQLITE_FULL:
        return DiskFull(std::generic_category().message(ENOSPC));
      case SQLITE_NOMEM:
      case SQLITE_TOOBIG:
        return absl::ResourceExhaustedError(absl::StrCat("the store is full: ", cause));
      case SQLITE_CORRUPT:
      case SQLITE_NOTADB:
      case SQLITE_ERROR:  // Our statements are fixed, so a table or column has gone.
        return absl::DataLossError(absl::StrCat("the store is damaged: ", cause));
      default:
        return absl::UnavailableError(absl::StrCat("the store failed: ", cause));
    }
  }

  const StoreTraits traits_;
  FileClaim claim_;  // Outlives the handle: closing any descriptor drops SQLite's own locks.
  Mutex mutex_;      // Held for as long as the connection is lent.
  std::optional<DiskRoom> room_;  // Unset in memory.
  uint64_t page_bytes_ = 0;
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_{nullptr, sqlite3_close};
  std::unordered_map<std::string, Statement> statements_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Database>> OpenSqliteInMemory() {
  auto database = std::make_unique<Sqlite>(StoreTraits{.name = "memory", .durable = false});
  RETURN_IF_ERROR(database->OpenInMemory());
  return database;
}

absl::StatusOr<std::unique_ptr<Database>> OpenSqliteFile(const std::string& path) {
  auto database = std::make_unique<Sqlite>(StoreTraits{.name = path});
  RETURN_IF_ERROR(database->OpenFile());
  return database;
}

}  // namespace pathfinder::sql
