// Types commands into a shell, as a user would, with a real server running.

#ifndef PATHFINDER_TESTS_CLIENT_CLI_SHELL_TEST_H_
#define PATHFINDER_TESTS_CLIENT_CLI_SHELL_TEST_H_

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <ostream>
#include <sstream>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "nlohmann/json.hpp"
#include "tests/e2e/server_process.h"
#include "tests/support/public_data.h"
#include "tests/support/temporary_folder.h"

namespace pathfinder::test {

using ::testing::HasSubstr;
using ::testing::Not;
using Json = nlohmann::json;

// What the example in each language prints.
inline constexpr char kExampleOutput[] = "cost 6: 0,0 2,0 2,2 0,2\n";

struct Ran {
  int code = 0;
  std::string out;
  std::string err;

  friend std::ostream& operator<<(std::ostream& stream, const Ran& ran) {
    return stream << "exit " << ran.code << "\n" << ran.out << ran.err;
  }
};

MATCHER_P2(Exits, code, text, absl::StrCat("exits ", code, " and prints '", text, "'")) {
  return arg.code == code && absl::StrContains(arg.out, text);
}

MATCHER(Succeeds, "") { return arg.code == 0; }

MATCHER_P(FailsSaying, text, absl::StrCat("exits 2 with one line that says '", text, "'")) {
  return arg.code == 2 && arg.out.empty() && std::ranges::count(arg.err, '\n') == 1 &&
         absl::StrContains(arg.err, text);
}

inline std::string Contents(const std::filesystem::path& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

// Commands run in an empty folder, with the programs on PATH and PATHFINDER_SERVER set. $SOURCE and
// $BUILD are the project's folders, and $DATA that of the public maps.
class ShellTest : public ::testing::Test {
 protected:
  ShellTest() { server_.emplace(); }

  Ran Sh(const std::string& command) {
    const auto set = [](absl::string_view name, absl::string_view value) {
      return absl::StrCat("export ", name, "='", absl::StrReplaceAll(value, {{"'", "'\\''"}}),
                          "'\n");
    };
    const std::string script = absl::StrCat(
        "unset $(env | grep -o '^PATHFINDER_[A-Z_]*')\n",
        set("PATHFINDER_SERVER", server_->address()), set("SOURCE", PATHFINDER_SOURCE_DIR),
        set("BUILD", PATHFINDER_BINARY_DIR),
        set("DATA", PublicDataDir().empty() ? "" : absolute(PublicDataDir()).string()),
        set("HERE", folder_.path().string()), "PATH=$BUILD/bin:$PATH; cd \"$HERE\" && (\n", command,
        "\n) >.out 2>.err </dev/null");
    const int status = std::system(script.c_str());
    return {WEXITSTATUS(status), Read(".out"), Read(".err")};
  }

  // The output of `command --json`.
  Json Ask(const std::string& command) {
    const Ran ran = Sh(command + " --json");
    EXPECT_LT(ran.code, 2) << command << ": " << ran;
    return Json::parse(ran.out);
  }

  double Cost(const std::string& command) { return Ask(command).at("path").at("cost"); }

  // `rows` is a drawing, with a slash between rows.
  void Upload(const std::string& id, const std::string& rows, const std::string& flags = "") {
    Write("drawing.txt", absl::StrReplaceAll(rows, {{"/", "\n"}}));
    ASSERT_THAT(Sh("pathfinder upload drawing.txt --id " + id + " " + flags), Succeeds());
  }

  void Write(const std::string& name, const std::string& text) {
    std::ofstream(folder_.File(name), std::ios::binary) << text;
  }

  std::string Read(const std::string& name) { return Contents(folder_.File(name)); }

  bool IsPng(const std::string& name) { return absl::StartsWith(Read(name), "\x89PNG"); }

  TemporaryFolder folder_;
  std::optional<ServerProcess> server_;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_CLIENT_CLI_SHELL_TEST_H_
