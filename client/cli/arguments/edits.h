#ifndef PATHFINDER_CLIENT_CLI_ARGUMENTS_EDITS_H_
#define PATHFINDER_CLIENT_CLI_ARGUMENTS_EDITS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "pathfinder/client.h"

namespace pathfinder::cli {

inline constexpr char kEditForms[] =
    "X,Y=TERRAIN, X,Y,WIDTH,HEIGHT=TERRAIN, X,Y=@FILE, X,Y[,W,H]=barred:DIRECTIONS, "
    "link:ID=START:END[:cost=C][:terrain=T][:two-way], link:ID=none or edge:INDEX=COST|closed|open";

struct TypedEdit {
  v1::Edit edit;
  // Of a link that is put. They are left as text, since the map and the command's other places
  // decide how they are read.
  std::vector<std::string> ends;
};

absl::StatusOr<TypedEdit> ParseEdit(absl::string_view text);

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_ARGUMENTS_EDITS_H_
