#include <cstdlib>
#include <string>

#include "gtest/gtest.h"
#include "tests/e2e/server_process.h"

namespace pathfinder::test {
namespace {

TEST(Compatibility, AProgramWrittenForTheFirstSdkStillWorks) {
  const ServerProcess server;
  const std::string command = "'" PATHFINDER_SDK_USER_1_0 "' " + server.address();
  EXPECT_EQ(std::system(command.c_str()), 0) << server.Log();
}

}  // namespace
}  // namespace pathfinder::test
