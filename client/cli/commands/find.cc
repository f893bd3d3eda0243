// pathfinder find

#include <algorithm>
#include <cmath>
#include <iostream>
#include <optional>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/commands/commands.h"
#include "client/cli/commands/query.h"
#include "client/cli/core/output.h"
#include "client/formats/roads/geojson.h"

namespace pathfinder::cli {
namespace {

std::string WhyNoPath(v1::Outcome outcome) {
  switch (outcome) {
    case v1::OUTCOME_START_BLOCKED:
      return "no path: the start is blocked";
    case v1::OUTCOME_GOAL_BLOCKED:
      return "no path: the goal is blocked";
    case v1::OUTCOME_LIMIT_REACHED:
      return "no path within the limit";
    default:
      return "no path: the goal cannot be reached from the start";
  }
}

// The places of a path that is short enough to read.
std::string ListPlaces(const v1::Path& path) {
  constexpr int kMostListed = 40;
  if (std::max(path.x_size(), path.nodes_size()) > kMostListed) return "";
  std::vector<std::string> places;
  for (const uint32_t node : path.nodes()) places.push_back(absl::StrCat(node));
  for (int i = 0; i < path.x_size(); ++i) {
    places.push_back(path.world_x().empty()
                         ? absl::StrCat(path.x(i), ",", path.y(i))
                         : absl::StrCat(Number(path.world_x(i)), ",", Number(path.world_y(i))));
  }
  return absl::StrJoin(places, " ");
}

// Tells a geographic graph without downloading it: only there is `length` not that of the points.
bool IsGeographic(const v1::Path& path) {
  double flat = 0;
  for (int i = 1; i < path.world_x_size(); ++i) {
    flat +=
        std::hypot(path.world_x(i) - path.world_x(i - 1), path.world_y(i) - path.world_y(i - 1));
  }
  return flat > 0 && path.length() > 2 * flat;
}

void PrintPath(const v1::Path& path, v1::PathForm form) {
  const bool geographic = !path.nodes().empty() && IsGeographic(path);
  std::cout << "cost " << Number(path.cost());
  if (geographic) {
    std::cout << ", distance " << Distance(path.length()) << ", time " << TravelTime(path.cost());
  } else if (path.length() > 0) {
    std::cout << ", length " << Number(path.length());
  }
  const bool sparse = form == v1::PATH_FORM_TURNS || form == v1::PATH_FORM_SMOOTH;
  if (!path.x().empty()) std::cout << ", " << Count(path.x_size(), sparse ? "waypoint" : "cell");
  if (!path.nodes().empty()) std::cout << ", " << Count(path.nodes_size(), "node");
  std::cout << '\n';
  if (const std::string places = ListPlaces(path); !places.empty() && !geographic) {
    std::cout << places << '\n';
  }
}

void PrintAnswer(const v1::FindPathRequest& request, const v1::FindPathResponse& response) {
  if (response.outcome() == v1::OUTCOME_FOUND) {
    std::cout << "found";
    if (!request.goals().empty()) std::cout << " goal " << response.goal_index();
  } else {
    std::cout << WhyNoPath(response.outcome()) << (response.has_path() ? "\npartial path" : "\n");
  }
  if (response.has_path()) {
    std::cout << ": ";
    PrintPath(response.path(), request.form());
  }
  const v1::SearchStats& stats = response.stats();
  std::cout << absl::StrFormat("%s%d expanded in %.0f us, map version %d\n",
                               stats.method().empty() ? "" : stats.method() + ": ",
                               stats.expanded(), stats.search_micros(), response.map_version());
}

absl::Status WriteGeoJson(const std::string& file, const v1::Path& path, const v1::Graph& graph) {
  std::vector<double> x(path.world_x().begin(), path.world_x().end());
  std::vector<double> y(path.world_y().begin(), path.world_y().end());
  if (x.empty()) {
    if (!path.x().empty()) return Invalid("--geojson on a grid needs --world");
    for (const uint32_t node : path.nodes()) {
      if (node >= static_cast<uint32_t>(graph.x_size()))
        return Invalid("--geojson needs a graph with coordinates");
      x.push_back(graph.x(static_cast<int>(node)));
      y.push_back(graph.y(static_cast<int>(node)));
    }
  }
  return WriteTextFile(
      file, roads::RouteToGeoJson(x, y, {{"cost", path.cost()}, {"length", path.length()}}));
}

class FindCommand {
 public:
  explicit FindCommand(CLI::App& command) : query_(command), picture_(command) {
    command.add_option("START", start_, "X,Y; on a graph, a node's number, X,Y or LON,LAT")
        ->required()
        ->type_name("");
    command.add_option("GOAL", goals_, "One or more; the cheapest to reach wins")
        ->required()
        ->type_name("");
    AddFormFlag(command, form_);
    AddAlgorithmFlag(command, algorithm_);
    command.add_option("--goal-radius", goal_radius_,
                       "Any cell this near a goal will do, in world units");
    command.add_option("--snap-radius", snap_radius_,
                       "Move a blocked start or goal up to this far");
    command.add_flag("--allow-partial", allow_partial_, "With no path, get as near as possible");
    command.add_option("--max-cost", max_cost_, "Give up on paths dearer than this");
    command.add_option("--max-expansions", max_expansions_, "Give up after this much plain A*")
        ->transform(WholeNumber());
    command.add_option("--geojson", geojson_, "Write the path as GeoJSON")->type_name("FILE");
  }

  Result Run(const Session& session) {
    ASSIGN_OR_RETURN(const v1::FindPathRequest request, Request(session));
    if (!geojson_.empty() && form_ == v1::PATH_FORM_COST_ONLY) {
      return Invalid("--geojson needs a path, which --form cost-only leaves out");
    }
    ASSIGN_OR_RETURN(const v1::FindPathResponse response, session.client.FindPath(request));
    if (picture_.Wanted(session, query_.map()) || !geojson_.empty()) {
      ASSIGN_OR_RETURN(const auto canvas, CanvasFor(session, request, response.map_version()));
      if (!geojson_.empty())
        RETURN_IF_ERROR(WriteGeoJson(geojson_, response.path(), canvas->graph()));
      Paint(request, response.path(), *canvas);
      RETURN_IF_ERROR(canvas->Draw(session, picture_));
    }
    if (session.json) {
      std::cout << ToJson(response);
    } else {
      PrintAnswer(request, response);
    }
    return response.outcome() == v1::OUTCOME_FOUND ? Exit::kYes : Exit::kNo;
  }

 private:
  absl::StatusOr<v1::FindPathRequest> Request(const Session& session) {
    v1::FindPathRequest request;
    std::vector<std::string> texts = goals_;
    texts.insert(texts.begin(), start_);
    ASSIGN_OR_RETURN(const auto places, query_.Fill(session, texts, request));
    *request.mutable_start() = places[0];
    if (goals_.size() == 1) {
      *request.mutable_goal() = places[1];
    } else {
      request.mutable_goals()->Add(places.begin() + 1, places.end());
    }
    request.set_form(static_cast<v1::PathForm>(form_));
    request.set_algorithm(static_cast<v1::Algorithm>(algorithm_));
    request.set_goal_radius(goal_radius_);
    if (snap_radius_) request.set_snap_radius(*snap_radius_);
    if (max_cost_) request.set_max_cost(*max_cost_);
    request.set_allow_partial(allow_partial_);
    request.set_max_expansions(max_expansions_);
    if (!snap_radius_) WarnOfFarPoint(session, query_.map(), places);
    return request;
  }

  static void Paint(const v1::FindPathRequest& request, const v1::Path& path, Canvas& canvas) {
    canvas.graph_scene.route.assign(path.nodes().begin(), path.nodes().end());
    picture::GridScene& scene = canvas.grid_scene;
    for (int i = 0; i < path.x_size(); ++i) scene.path.push_back({path.x(i), path.y(i)});
    scene.starts = {canvas.CellOf(request.start())};
    if (request.has_goal()) scene.goals = {canvas.CellOf(request.goal())};
    for (const v1::Location& goal : request.goals()) scene.goals.push_back(canvas.CellOf(goal));
  }

  QueryFlags query_;
  PictureFlags picture_;
  std::string start_;
  std::vector<std::string> goals_;
  int form_ = v1::PATH_FORM_UNSPECIFIED;
  int algorithm_ = v1::ALGORITHM_UNSPECIFIED;
  double goal_radius_ = 0;
  std::optional<double> snap_radius_;
  std::optional<double> max_cost_;
  bool allow_partial_ = false;
  uint64_t max_expansions_ = 0;
  std::string geojson_;
};

}  // namespace

Action DefineFind(CLI::App& command) { return ActionOf<FindCommand>(command); }

}  // namespace pathfinder::cli
