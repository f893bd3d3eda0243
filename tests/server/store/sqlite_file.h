// Reads and changes a SQLite file behind the store's back.

#ifndef PATHFINDER_TESTS_SERVER_STORE_SQLITE_FILE_H_
#define PATHFINDER_TESTS_SERVER_STORE_SQLITE_FILE_H_

#include <sqlite3.h>

#include <fstream>
#include <sstream>
#include <string>

#include "gtest/gtest.h"

namespace pathfinder::test {

inline std::string ContentsOf(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

inline void ExecuteOn(const std::string& path, const std::string& sql, bool leave_log = false) {
  sqlite3* database = nullptr;
  sqlite3_open(path.c_str(), &database);
  sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, leave_log ? 1 : 0, nullptr);
  EXPECT_EQ(sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr), SQLITE_OK)
      << sqlite3_errmsg(database);
  sqlite3_close(database);
}

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SERVER_STORE_SQLITE_FILE_H_
