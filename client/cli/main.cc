// The `pathfinder` command.

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "client/cli/arguments/connection_flags.h"
#include "client/cli/commands/commands.h"
#include "client/cli/core/command.h"
#include "client/cli/core/output.h"

namespace pathfinder::cli {
namespace {

struct Subcommand {
  const char* name;
  const char* description;
  Action (*define)(CLI::App&);
};

constexpr Subcommand kSubcommands[] = {
    {"upload", "Read a map file and store it on the server", DefineUpload},
    {"download", "Write a map to a file that upload restores exactly", DefineDownload},
    {"maps", "List the server's maps", DefineMaps},
    {"show", "Describe and draw a map", DefineShow},
    {"edit", "Change a map, by all edits or none", DefineEdit},
    {"fork", "Make a cheap, independent copy of a map", DefineFork},
    {"delete", "Delete a map", DefineDelete},
    {"find", "Find the cheapest path", DefineFind},
    {"check", "Test a line of sight, or test and price a walk", DefineCheck},
    {"reach", "List the places within a cost of a start", DefineReach},
    {"flow", "Get every cell's first step toward the goals", DefineFlow},
    {"matrix", "Get the cost from each source to each target", DefineMatrix},
    {"random", "Pick places that a start can reach", DefineRandom},
    {"fleet", "Plan routes that never collide, for the agents in a file", DefineFleet},
    {"group", "Send units to places of their own round one goal", DefineGroup},
    {"batch", "Ask the questions in a file, in one call", DefineBatch},
    {"scenario", "Replay a Moving AI scenario and check every cost", DefineScenario},
    {"bench", "Measure throughput and latency on a map", DefineBench},
    {"web", "Serve the API as HTTP and JSON, and a console to see maps live", DefineWeb},
    {"health", "Ask whether the server is serving", DefineHealth},
};

void ReadFlagsFromEnvironment(CLI::App& app) {
  for (CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr() || option == app.get_version_ptr()) continue;
    if (option->get_lnames().empty() || !option->get_envname().empty()) continue;
    const std::string name = absl::StrReplaceAll(option->get_lnames().front(), {{"-", "_"}});
    option->envname("PATHFINDER_" + absl::AsciiStrToUpper(name));
  }
}

// The arguments as CLI11 takes them: last first, and with -.5 as -0.5, lest it be read as a flag.
std::vector<std::string> Arguments(int argc, char** argv) {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  for (std::string& argument : arguments) {
    if (absl::StartsWith(argument, "-.")) argument.insert(1, "0");
  }
  std::ranges::reverse(arguments);
  return arguments;
}

Result Run(int argc, char** argv) {
  CLI::App app("A client for the Pathfinder service.", "pathfinder");
  app.set_version_flag("--version", "pathfinder " PATHFINDER_VERSION);
  app.require_subcommand(0, 1);
  ConnectionFlags connection(app);
  bool json = false;
  app.add_flag("--json", json, "Print the response as JSON");
  ReadFlagsFromEnvironment(app);

  std::map<const CLI::App*, Action> actions;
  for (const Subcommand& subcommand : kSubcommands) {
    CLI::App* command = app.add_subcommand(subcommand.name, subcommand.description);
    command->fallthrough()->footer("Also --json, --server and the rest of `pathfinder --help`.");
    actions[command] = subcommand.define(*command);
    // Only once it is chosen, so that a setting meant for one subcommand cannot fail another.
    command->preparse_callback([command](size_t) { ReadFlagsFromEnvironment(*command); });
  }
  app.footer(
      "Every flag also reads PATHFINDER_<FLAG>, as in PATHFINDER_SERVER.\n"
      "Exit codes: 0 yes, 1 no (no path, a blocked line, a wrong cost), 2 error.");

  try {
    app.parse(Arguments(argc, argv));
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return Exit::kYes;
  } catch (const CLI::ParseError& error) {
    return Invalid(error.what(), " (see --help)");
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return Exit::kError;
  }
  ASSIGN_OR_RETURN(const ClientOptions options, connection.Options());
  const Session session{connection.server(), options, Client(connection.server(), options), json};
  return actions.at(app.get_subcommands().front())(session);
}

}  // namespace
}  // namespace pathfinder::cli

int main(int argc, char** argv) {
  using pathfinder::cli::Exit;
  setenv("GRPC_VERBOSITY", "NONE", /*replace=*/0);  // Its log repeats the error, at length.
  pathfinder::cli::Result result;
  try {
    result = pathfinder::cli::Run(argc, argv);
  } catch (const std::exception& error) {
    result = absl::InternalError(error.what());
  }
  if (result.ok() && !std::cout.flush()) result = absl::DataLossError("cannot write the output");
  if (!result.ok()) pathfinder::cli::PrintError(result.status());
  return static_cast<int>(result.value_or(Exit::kError));
}
