// Keeps a SQLite file on a full disk from becoming a trap. Even a delete is first written to the
// log, so it needs room; and the log can be emptied only if the file has room for what it holds.

#ifndef PATHFINDER_SERVER_STORE_SQL_DISK_ROOM_H_
#define PATHFINDER_SERVER_STORE_SQL_DISK_ROOM_H_

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "server/store/sql/database.h"

namespace pathfinder::sql {

// Whether `error`, an errno, means that a file cannot grow: the disk, a quota or RLIMIT_FSIZE.
bool IsOutOfRoom(int error);

// The reserve is a file beside the database that has no name, so it goes with the process. Not
// thread-safe.
class DiskRoom {
 public:
  // Borrows `descriptor`, which is open on the database at `path`.
  DiskRoom(int descriptor, std::string path) : database_(descriptor), path_(std::move(path)) {}

  // Gives the database's file `bytes` of disk, ahead of the commit that makes it that large.
  absl::Status Claim(uint64_t bytes, Reserve reserve);

  void ReleaseReserve();

  // Sets aside what a database of `bytes` needs, or as much of that as there is.
  void RestoreReserve(uint64_t bytes);

  bool reserve_is_released() const { return released_; }

 private:
  int GrowReserve(uint64_t bytes);  // Returns an errno, or 0.

  const int database_;
  const std::string path_;
  std::unique_ptr<FILE, int (*)(FILE*)> reserve_{nullptr, std::fclose};
  bool released_ = true;
};

}  // namespace pathfinder::sql

#endif  // PATHFINDER_SERVER_STORE_SQL_DISK_ROOM_H_
