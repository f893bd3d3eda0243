// pathfinder maps, show, download and health

#include <iostream>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/arguments/flags.h"
#include "client/cli/commands/commands.h"
#include "client/cli/core/output.h"
#include "client/cli/maps/canvas.h"
#include "client/cli/maps/convert.h"
#include "client/formats/grids/grid_file.h"
#include "client/formats/grids/summary.h"
#include "client/formats/meshes/summary.h"
#include "google/protobuf/util/time_util.h"

namespace pathfinder::cli {
namespace {

Result ListMaps(const Session& session, const std::string& prefix) {
  v1::ListMapsResponse all;
  v1::ListMapsRequest request;
  request.set_prefix(prefix);
  do {
    ASSIGN_OR_RETURN(const auto page, session.client.ListMaps(request));
    all.mutable_maps()->MergeFrom(page.maps());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());

  std::vector<std::vector<std::string>> rows = {{"ID", "VERSION", "SIZE", "INDEXED", "MEMORY",
                                                 "EXPIRES", "OWN", "KIND", "LEVELS", "LINKS",
                                                 "SOURCE"}};
  for (const v1::MapInfo& map : all.maps()) {
    rows.push_back(
        {map.map_id(), absl::StrCat(map.version()), SizeOf(map), map.indexed() ? "yes" : "no",
         absl::StrFormat("%.1f MB", static_cast<double>(map.memory_bytes()) / 1e6),
         map.has_expire_time() ? google::protobuf::util::TimeUtil::ToString(map.expire_time())
                               : "never",
         absl::StrFormat("%.1f MB", static_cast<double>(map.own_memory_bytes()) / 1e6), KindOf(map),
         absl::StrCat(map.levels()), absl::StrCat(map.link_count()), map.source_map_id()});
  }
  Print(session, all, all.maps().empty() ? "no maps" : Table(rows));
  return Exit::kYes;
}

Result CheckHealth(const Session& session) {
  RETURN_IF_ERROR(session.client.CheckHealth());
  std::cout << (session.json ? R"({"status":"SERVING"})" : "serving") << '\n';
  return Exit::kYes;
}

class MapsCommand {
 public:
  explicit MapsCommand(CLI::App& command) {
    command.add_option("--prefix", prefix_, "Only IDs that start with this text");
  }

  Result Run(const Session& session) const { return ListMaps(session, prefix_); }

 private:
  std::string prefix_;
};

std::string TableOfLinks(const v1::GetMapResponse& map) {
  const auto text = [&](const v1::Location& end) {
    return map.has_mesh() ? PointText(end.point()) : PlaceText(end);
  };
  std::vector<std::vector<std::string>> rows = {
      {"LINK", "START", "END", "COST", "TERRAIN", "TWO-WAY"}};
  for (const v1::Link& link : map.has_mesh() ? map.mesh().links() : map.grid().links()) {
    rows.push_back({absl::StrCat(link.id()), text(link.start()), text(link.end()),
                    Number(link.cost()), absl::StrCat(link.terrain()),
                    link.two_way() ? "yes" : "no"});
  }
  return rows.size() == 1 ? "no links" : Table(rows);
}

std::string TableOfObstacles(const v1::Mesh& mesh) {
  std::vector<std::vector<std::string>> rows = {{"OBSTACLE", "BOTTOM", "TOP", "OUTLINE"}};
  for (const v1::Obstacle& obstacle : mesh.obstacles()) {
    rows.push_back(
        {absl::StrCat(obstacle.id()), Number(obstacle.bottom()), Number(obstacle.top()),
         absl::StrJoin(obstacle.outline(), " ", [](std::string* out, const v1::Point& point) {
           out->append(PointText(point));
         })});
  }
  return rows.size() == 1 ? "no obstacles" : Table(rows);
}

// Whole lines. Empty for a graph.
std::string SummaryOf(const v1::GetMapResponse& map) {
  if (map.has_mesh()) {
    meshes::MeshFile file = {FromMessage(map.mesh()), "Mesh", {}, {}};
    if (!map.mesh().obstacles().empty())
      file.notes.push_back(Count(map.mesh().obstacles_size(), "obstacle"));
    return meshes::Summarize(file);
  }
  if (!map.has_grid()) return "";
  std::string text = formats::Summarize({FromMessage(map.grid()), "Grid", {}, {}, {}});
  for (const v1::Movement& movement : map.grid().prepared_movements())
    absl::StrAppend(&text, "prepared: ", MovementText(movement), "\n");
  return text;
}

class ShowCommand {
 public:
  explicit ShowCommand(CLI::App& command) : picture_(command) {
    AddMapId(command, map_id_);
    AddMinVersionFlag(command, min_version_);
    command.add_flag("--list-links", list_links_, "List the map's links");
    command.add_flag("--list-obstacles", list_obstacles_, "List a mesh's obstacles");
  }

  Result Run(const Session& session) const {
    v1::GetMapResponse response;
    ASSIGN_OR_RETURN(*response.mutable_map(), FetchInfo(session, map_id_, min_version_));
    std::string text;
    if (picture_.Wanted(session, response.map()) || list_links_ || list_obstacles_) {
      ASSIGN_OR_RETURN(v1::GetMapResponse map, FetchMap(session, map_id_, min_version_));
      response = Listed(map);
      if (!session.json) text = SummaryOf(map);
      RETURN_IF_ERROR(Canvas(std::move(map), v1::Movement()).Draw(session, picture_));
    }
    if (list_links_) text += TableOfLinks(response) + "\n";
    if (list_obstacles_) text += TableOfObstacles(response.mesh()) + "\n";
    const std::string& source = response.map().source_map_id();
    Print(session, response,
          absl::StrCat(text, "kind: ", KindOf(response.map()), "\n", Describe(response.map()),
                       source.empty() ? "" : ", forked from " + source));
    return Exit::kYes;
  }

 private:
  // With only the content that is to be listed.
  v1::GetMapResponse Listed(const v1::GetMapResponse& map) const {
    v1::GetMapResponse listed;
    *listed.mutable_map() = map.map();
    if (map.has_grid() && list_links_) *listed.mutable_grid()->mutable_links() = map.grid().links();
    if (map.has_mesh() && list_links_) *listed.mutable_mesh()->mutable_links() = map.mesh().links();
    if (map.has_mesh() && list_obstacles_)
      *listed.mutable_mesh()->mutable_obstacles() = map.mesh().obstacles();
    return listed;
  }

  PictureFlags picture_;
  std::string map_id_;
  uint64_t min_version_ = 0;
  bool list_links_ = false;
  bool list_obstacles_ = false;
};

class DownloadCommand {
 public:
  explicit DownloadCommand(CLI::App& command) {
    AddMapId(command, map_id_);
    command.add_option("FILE", file_, "A name ending in .json")->required()->type_name("");
    AddMinVersionFlag(command, min_version_);
  }

  Result Run(const Session& session) const {
    if (!absl::EndsWithIgnoreCase(file_, ".json")) {
      return Invalid(file_, ": a download is JSON, so its name must end in .json");
    }
    ASSIGN_OR_RETURN(v1::GetMapResponse response, FetchMap(session, map_id_, min_version_));
    RETURN_IF_ERROR(response.has_grid()
                        ? formats::WriteGridFile(FromMessage(response.grid()), file_)
                        : WriteTextFile(file_, response.has_mesh() ? ToJson(response.mesh())
                                                                   : ToJson(response.graph())));
    response.clear_data();
    Print(session, response, "downloaded " + Describe(response.map()));
    return Exit::kYes;
  }

 private:
  std::string map_id_;
  std::string file_;
  uint64_t min_version_ = 0;
};

}  // namespace

Action DefineMaps(CLI::App& command) { return ActionOf<MapsCommand>(command); }
Action DefineHealth(CLI::App&) { return CheckHealth; }
Action DefineShow(CLI::App& command) { return ActionOf<ShowCommand>(command); }
Action DefineDownload(CLI::App& command) { return ActionOf<DownloadCommand>(command); }

}  // namespace pathfinder::cli
