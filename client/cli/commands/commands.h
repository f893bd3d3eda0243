#ifndef PATHFINDER_CLIENT_CLI_COMMANDS_COMMANDS_H_
#define PATHFINDER_CLIENT_CLI_COMMANDS_COMMANDS_H_

#include "client/cli/core/command.h"

namespace pathfinder::cli {

// Each declares its arguments on `command`, and returns what runs once they are parsed.
Action DefineUpload(CLI::App& command);
Action DefineDownload(CLI::App& command);
Action DefineMaps(CLI::App& command);
Action DefineShow(CLI::App& command);
Action DefineEdit(CLI::App& command);
Action DefineFork(CLI::App& command);
Action DefineDelete(CLI::App& command);
Action DefineHealth(CLI::App& command);
Action DefineFind(CLI::App& command);
Action DefineCheck(CLI::App& command);
Action DefineReach(CLI::App& command);
Action DefineFlow(CLI::App& command);
Action DefineMatrix(CLI::App& command);
Action DefineRandom(CLI::App& command);
Action DefineFleet(CLI::App& command);
Action DefineGroup(CLI::App& command);
Action DefineBatch(CLI::App& command);
Action DefineScenario(CLI::App& command);
Action DefineBench(CLI::App& command);
Action DefineWeb(CLI::App& command);

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_COMMANDS_COMMANDS_H_
