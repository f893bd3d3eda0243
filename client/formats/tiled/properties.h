// Custom properties, with the defaults of their classes. Tiled saves those with the project, and
// leaves them out of the map.

#ifndef PATHFINDER_CLIENT_FORMATS_TILED_PROPERTIES_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_PROPERTIES_H_

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/formats/json.h"

namespace pathfinder::formats::tiled {

// Names are in lower case. A member of a class-typed property is named as in "physics.collides".
using Properties = std::map<std::string, std::string>;

class PropertyReader {
 public:
  explicit PropertyReader(std::filesystem::path map_path) : map_path_(std::move(map_path)) {}

  // Reads a .tiled-project, or a file of object types or property types. Without this, the first
  // use of a class reads those of the map's folder, or of the nearest above it that has any.
  absl::Status LoadClasses(const std::filesystem::path& path);

  // Each overwrites. A default of false is left out, since Tiled gives it to every new member, and
  // it would deny a tile's shapes. `list` has names and values or, as before Tiled 1.2, is an
  // object.
  absl::Status AddDefaults(const std::string& class_name, Properties& properties);
  absl::Status Add(const Json& list, Properties& properties);

  // The names of the files read, and why others could not be.
  const std::vector<std::string>& files() const { return files_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  void FindClasses();
  absl::Status AddMembers(const Json& list, const std::string& prefix, bool are_defaults,
                          Properties& properties);
  absl::Status AddClass(const std::string& name, const std::string& prefix, Properties& properties);

  const std::filesystem::path map_path_;
  bool has_searched_ = false;
  std::map<std::string, Json> members_;  // By class.
  std::vector<std::string> files_;
  std::vector<std::string> warnings_;
  size_t bytes_ = 0;
};

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_PROPERTIES_H_
