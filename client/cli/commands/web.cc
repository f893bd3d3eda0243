#include "client/cli/commands/commands.h"

namespace pathfinder::cli {

Action DefineWeb(CLI::App& /*command*/) {
  return [](const Session&) -> Result { return absl::UnimplementedError("web is not built yet"); };
}

}  // namespace pathfinder::cli
