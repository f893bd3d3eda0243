#include <cstdlib>
#include <string>

#include "gtest/gtest.h"
#include "tests/e2e/server_process.h"

namespace pathfinder::test {
namespace {

void ExpectToWork(const std::string& program) {
  const ServerProcess server;
  const std::string command = "'" + program + "' " + server.address();
  EXPECT_EQ(std::system(command.c_str()), 0) << server.Log();
}

TEST(Compatibility, AProgramWrittenForRelease10StillWorks) {
  ExpectToWork(PATHFINDER_SDK_USER_1_0);
}
TEST(Compatibility, AProgramWrittenForRelease11StillWorks) {
  ExpectToWork(PATHFINDER_SDK_USER_1_1);
}

}  // namespace
}  // namespace pathfinder::test
