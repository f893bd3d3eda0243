#ifndef PATHFINDER_CLIENT_CLI_ARGUMENTS_EDITS_H_
#define PATHFINDER_CLIENT_CLI_ARGUMENTS_EDITS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "pathfinder/client.h"

namespace pathfinder::cli {

inline constexpr char kEditForms[] =
    "X,Y=TERRAIN, X,Y,WIDTH,HEIGHT=TERRAIN, X,Y=@FILE, X,Y[,W,H]=barred:DIRECTIONS, "
    "link:ID=START:END[:cost=C][:terrain=T][:two-way], link:ID=none, edge:INDEX=COST|closed|open, "
    "polygon:INDEX=TERRAIN, obstacle:ID=X,Y,Z:X,Y,Z[:X,Y,Z...] or obstacle:ID=none";

struct TypedEdit {
  v1::Edit edit;
  // Of a link that is put. They are left as text, since the map and the command's other places
  // decide how they are read.
  std::vector<std::string> ends;
};

absl::StatusOr<TypedEdit> ParseEdit(absl::string_view text);

// Whether CompleteMeshEdit has something to do.
bool NeedsMesh(const v1::Edit& edit);

// Makes an obstacle of the points that were typed, now that it is known which way is up: a box
// from two, or else an outline from the lowest to the highest. Makes "wall" a terrain that the mesh
// blocks.
absl::Status CompleteMeshEdit(const v1::Mesh& mesh, v1::Edit& edit);

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_ARGUMENTS_EDITS_H_
