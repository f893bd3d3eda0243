#include "client/cli/query.h"

namespace pathfinder::cli {

QueryFlags::QueryFlags(CLI::App& command) : movement_(command) {
  AddMapId(command, map_id_);
  AddWorldFlag(command, world_);
  AddRepeated(command, "--avoid", avoid_, "Cells that are walls for this request")
      ->type_name("X,Y[,W,H]");
  AddMinVersionFlag(command, min_version_);
}

}  // namespace pathfinder::cli
