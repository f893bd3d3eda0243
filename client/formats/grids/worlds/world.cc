#include "client/formats/grids/worlds/world.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <system_error>
#include <utility>

#include "client/formats/cells.h"
#include "client/formats/grids/grid_file.h"
#include "client/formats/grids/worlds/link_table.h"
#include "client/formats/grids/worlds/seams.h"
#include "client/formats/grids/worlds/stack.h"
#include "client/formats/grids/worlds/warps.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"
#include "client/formats/tiled/map_lists.h"

namespace pathfinder::formats {
namespace {

template <typename T>
void MoveToEnd(std::vector<T> items, std::vector<T>& list) {
  std::ranges::move(items, std::back_inserter(list));
}

// A file that folders or worlds list again is one level. One that is only named twice is two.
absl::StatusOr<std::vector<tiled::ListedMap>> ListInputs(
    const std::vector<std::filesystem::path>& paths, std::vector<std::string>& warnings) {
  struct Seen {
    size_t index;
    bool named;
  };
  std::vector<tiled::ListedMap> inputs;
  std::map<std::filesystem::path, Seen> seen;
  for (const std::filesystem::path& path : paths) {
    std::error_code ignored;
    const bool is_folder = is_directory(path, ignored);
    const bool named = !is_folder && ExtensionOf(path) != ".world";
    std::vector<tiled::ListedMap> maps = {{path, std::nullopt}};
    if (!named) {
      ASSIGN_OR_RETURN(maps, At(path.string(), is_folder ? tiled::ListFolder(path)
                                                         : tiled::ListWorld(path, warnings)));
    }
    for (tiled::ListedMap& map : maps) {
      const auto [earlier, is_new] =
          seen.emplace(absolute(map.file, ignored).lexically_normal(), Seen{inputs.size(), named});
      if (is_new || (named && earlier->second.named)) {
        inputs.push_back(std::move(map));
      } else if (auto& position = inputs[earlier->second.index].position; !position) {
        position = std::move(map.position);
      }
    }
  }
  return inputs;
}

absl::Status CheckWallLayersExist(const std::vector<GridFile>& levels, const ReadOptions& options) {
  for (const std::string& name : options.wall_layers) {
    const auto lacks = [&](const GridFile& level) {
      return std::ranges::count(level.absent_layers, name) > 0;
    };
    if (std::ranges::all_of(levels, lacks)) return Invalid("no map has a layer ", Quote(name));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<GridFile>> ReadLevels(const std::vector<tiled::ListedMap>& inputs,
                                                 ReadOptions options) {
  options.layers_may_be_absent = inputs.size() > 1;
  std::vector<GridFile> levels;
  int64_t count = std::ssize(inputs);
  int width = 1;
  int height = 1;
  RETURN_IF_ERROR(CheckGridSize(width, height, count));
  for (const auto& [path, position] : inputs) {
    ASSIGN_OR_RETURN(std::vector<GridFile> grids, ReadGrids(path, options));
    for (GridFile& grid : grids) {
      if (grid.map.levels > 1 && inputs.size() > 1) {
        return Invalid(path.string(), ": has ", grid.map.levels, " levels itself; upload it alone");
      }
      if (position) grid.position = position;
      width = std::max(width, grid.map.width);
      height = std::max(height, grid.map.height);
    }
    // Before the rest are read, so that too large a world is refused quickly.
    count += std::ssize(grids) - 1;
    RETURN_IF_ERROR(At(path.string(), CheckGridSize(width, height, count)));
    MoveToEnd(std::move(grids), levels);
  }
  RETURN_IF_ERROR(CheckWallLayersExist(levels, options));
  return levels;
}

// The links of saved grids, whose IDs could clash.
FoundLinks OwnLinks(const std::vector<GridFile>& levels) {
  FoundLinks found;
  for (int level = 0; level < std::ssize(levels); ++level) {
    for (Link link : levels[level].map.links) {
      link.start.level = link.end.level = level;
      found.links.push_back(link);
    }
  }
  if (!found.links.empty()) found.notes.emplace_back("the saved links have new IDs");
  return found;
}

// Gives them the lowest IDs that are free, from 1.
absl::Status AddNumbered(const std::vector<Link>& links, GridMap& map) {
  RETURN_IF_ERROR(CheckLinkCount(map.links.size() + links.size()));
  std::set<uint32_t> taken;
  for (const Link& link : map.links) taken.insert(link.id);
  uint32_t id = 1;
  for (Link link : links) {
    while (taken.contains(id)) ++id;
    link.id = id++;
    map.links.push_back(link);
  }
  return absl::OkStatus();
}

}  // namespace

bool HoldsTiledMaps(const std::filesystem::path& folder) { return tiled::ListFolder(folder).ok(); }

absl::StatusOr<GridFile> ReadWorld(const std::vector<std::filesystem::path>& paths,
                                   const ReadOptions& options, const LinkOptions& link_options) {
  RETURN_IF_ERROR(At("--link-cost", CheckLinkCost(link_options.cost.value_or(0))));
  std::vector<std::string> list_warnings;
  ASSIGN_OR_RETURN(const std::vector<tiled::ListedMap> inputs, ListInputs(paths, list_warnings));
  ASSIGN_OR_RETURN(std::vector<GridFile> levels, ReadLevels(inputs, options));
  const double step_cost =
      link_options.straight_cost.value_or(levels[0].map.movement.straight_cost.value_or(1));
  const double link_cost = link_options.cost.value_or(step_cost);

  std::vector<FoundLinks> found;
  ASSIGN_OR_RETURN(found.emplace_back(), FollowWarps(levels, options.warp_units, link_cost));
  GridFile world;
  if (levels.size() == 1) {
    world = std::move(levels[0]);
  } else {
    ASSIGN_OR_RETURN(world, StackLevels(levels));
    found.push_back(OwnLinks(levels));
    if (!options.no_join) {
      ASSIGN_OR_RETURN(found.emplace_back(), FindSeams(levels, step_cost));
    }
  }
  MoveToEnd(std::move(list_warnings), world.warnings);
  if (options.warp_properties && found[0].links.empty() && found[0].warnings.empty()) {
    world.warnings.push_back("no warp has the property " + Quote(options.warp_properties->map));
  }

  std::vector<Link> unnumbered;
  for (const std::filesystem::path& table : link_options.tables) {
    ASSIGN_OR_RETURN(std::vector<Link> rows, ReadLinkTable(table, link_cost, world));
    MoveToEnd(std::move(rows), unnumbered);
  }
  for (FoundLinks& some : found) {
    for (Link& link : some.links) {
      for (Place* end : {&link.start, &link.end}) {
        if (levels.size() > 1) *end = PlaceOnStack(*end, levels[end->level], world);
      }
    }
    MoveToEnd(std::move(some.links), unnumbered);
    MoveToEnd(std::move(some.notes), world.notes);
    MoveToEnd(std::move(some.warnings), world.warnings);
  }
  RETURN_IF_ERROR(AddNumbered(unnumbered, world.map));
  return world;
}

}  // namespace pathfinder::formats
