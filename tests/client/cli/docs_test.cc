// Runs the `console` blocks of the docs: each command must print the lines shown under it, in that
// order. "..." stands for the rest of a line, or on its own for lines left out.

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "tests/client/cli/shell_test.h"

namespace pathfinder::test {
namespace {

class DocsTest : public ShellTest, public ::testing::WithParamInterface<const char*> {};

TEST_P(DocsTest, CommandsPrintWhatIsShown) {
  ASSERT_THAT(Sh("ln -s \"$SOURCE/client\" ."), Succeeds());
  const std::string page = Contents(absl::StrCat(PATHFINDER_SOURCE_DIR "/", GetParam(), ".md"));
  bool in_block = false;
  int commands = 0;
  std::string command;
  std::string unread;
  for (absl::string_view line : absl::StrSplit(page, '\n')) {
    if (absl::StartsWith(line, "```")) {
      in_block = line == "```console";
    } else if (in_block && absl::ConsumePrefix(&line, "$ ")) {
      ++commands;
      command = std::string(line);
      unread = "\n" + Sh(command + " 2>&1").out;
    } else if (in_block && line != "...") {
      const bool is_prefix = absl::ConsumeSuffix(&line, "...");
      const size_t found = unread.find(absl::StrCat("\n", line, is_prefix ? "" : "\n"));
      ASSERT_NE(found, std::string::npos) << command << "\nlacks: " << line << "\nin:" << unread;
      unread.erase(0, found + line.size() + 1);
    }
  }
  EXPECT_GT(commands, 0);
}

INSTANTIATE_TEST_SUITE_P(Pages, DocsTest,
                         ::testing::Values("README", "docs/recipes", "docs/cli", "docs/mesh-files",
                                           "docs/roads", "docs/fleets"));

}  // namespace

}  // namespace pathfinder::test
