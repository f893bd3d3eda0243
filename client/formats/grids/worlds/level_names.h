// Finds levels by what files and people call them.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_LEVEL_NAMES_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_LEVEL_NAMES_H_

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "client/formats/grid_reader.h"

namespace pathfinder::formats {

class LevelNames {
 public:
  explicit LevelNames(std::vector<LevelSource> sources);

  // The levels that `name` could mean: by their own name or their file's, in any letter case.
  // Of several, it prefers those in the folder that the name leads to from the file `from`,
  // and then those of that file's type.
  std::vector<int> Find(absl::string_view name, const std::filesystem::path& from) const;

 private:
  std::vector<LevelSource> sources_;
  std::map<std::string, std::vector<int>> levels_;
};

// The level's name as a message shows it: its file's, unless it has its own.
std::string LabelOf(const LevelSource& source);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_LEVEL_NAMES_H_
