#include "tests/client/cli/shell_test.h"

namespace pathfinder::test {
namespace {

using ExamplesTest = ShellTest;

TEST_F(ExamplesTest, Python) {
  ASSERT_THAT(Sh(R"("$SOURCE/client/examples/python/generate.sh" stubs)"), Succeeds());
  EXPECT_THAT(
      Sh(R"(PYTHONPATH=stubs /usr/bin/python3 "$SOURCE/client/examples/python/find_path.py" $PATHFINDER_SERVER)"),
      Exits(0, kExampleOutput));
}

TEST_F(ExamplesTest, Node) {
  const Ran install = Sh(R"(cp "$SOURCE"/client/examples/node/*.js* . &&
      npm ci --ignore-scripts --no-audit --prefer-offline --fetch-retries 0 --fetch-timeout 30000)");
  if (install.code != 0 &&
      !absl::StrContains(install.err, "EUSAGE")) {  // EUSAGE: a stale lock file.
    GTEST_SKIP() << "npm is missing, or cannot reach its registry: " << install;
  }
  EXPECT_THAT(Sh(R"(PATHFINDER_PROTO_DIR="$SOURCE/proto" node find_path.js $PATHFINDER_SERVER)"),
              Exits(0, kExampleOutput));
}

TEST_F(ExamplesTest, TowerDefenceBuildsRefusesAndClearsUp) {
  const Ran ran = Sh("tower_defence $PATHFINDER_SERVER");
  ASSERT_THAT(ran, Succeeds());
  EXPECT_THAT(ran.out,
              ::testing::ContainsRegex(
                  "towers: [1-9][0-9] built, [1-9][0-9]* refused; creeps: [1-9][0-9]* stopped"));
  EXPECT_EQ(Ask("pathfinder maps")["maps"].size(), 1);
  EXPECT_THAT(Sh("pathfinder find tower-defence/level 0,3 23,3"), Exits(0, "cost 29"));
}

}  // namespace

}  // namespace pathfinder::test
