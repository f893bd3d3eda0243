#include "client/cli/maps/dropped_map.h"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "client/cli/maps/map_files.h"
#include "client/formats/confinement.h"
#include "client/formats/grids/worlds/world.h"
#include "client/formats/meshes/recognise.h"
#include "client/formats/text.h"

namespace pathfinder::cli {
namespace {

// What to name to `upload` so that all of a folder's `files` make one map.
std::vector<std::string> PartsOfOneMap(const std::filesystem::path& folder,
                                       const std::vector<std::filesystem::path>& files) {
  if (formats::HoldsTiledMaps(folder)) return {folder};
  std::vector<std::string> parts(files.begin(), files.end());
  const auto is_mesh = [](const std::string& part) { return meshes::Recognise(part).ok(); };
  if (std::ranges::none_of(parts, is_mesh)) return parts;
  std::erase_if(parts, [&](const std::string& part) { return !is_mesh(part); });
  // These bring in what they need. The rest would be read twice, or is a scene's art.
  const auto is_whole = [](const std::string& part) {
    const std::string extension = formats::ExtensionOf(part);
    return extension == ".mmap" || extension == ".tscn" || extension == ".escn";
  };
  if (std::ranges::any_of(parts, is_whole)) std::erase_if(parts, std::not_fn(is_whole));
  return parts;
}

}  // namespace

absl::StatusOr<web::ReadMap> ReadDroppedMap(const web::Drop& drop) {
  ASSIGN_OR_RETURN(const auto files, formats::ListFiles(drop.folder));
  if (files.empty()) return Invalid("no file was sent");
  const formats::Confinement confinement(drop.folder, drop.max_unpacked_bytes, drop.stop);
  const std::vector<std::string> named =
      drop.map == drop.folder ? PartsOfOneMap(drop.folder, files) : std::vector{drop.map.string()};
  CLI::App no_arguments;
  ASSIGN_OR_RETURN(Upload upload, MapFileFlags(no_arguments).Read(named, [](double) {}));
  std::vector<std::string> unused;
  for (const std::filesystem::path& file : files) {
    if (!confinement.Used(file) && std::ranges::count(named, file.string()) == 0)
      unused.push_back(formats::Quote(file.filename().string()));
  }
  if (!unused.empty()) {
    upload.warnings.push_back(
        absl::StrCat("left out ", formats::Count(unused.size(), "file"),
                     " that the map does not use: ", formats::ListSome(unused)));
  }
  return web::ReadMap{std::move(upload.request), std::move(upload.summary),
                      std::move(upload.warnings)};
}

}  // namespace pathfinder::cli
