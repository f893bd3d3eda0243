// pathfinder find

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <optional>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/commands/commands.h"
#include "client/cli/commands/query.h"
#include "client/cli/commands/verdict.h"
#include "client/cli/core/output.h"
#include "client/formats/roads/geojson.h"

namespace pathfinder::cli {
namespace {

// In the units that the request's places had.
std::string PlaceOfPath(const v1::Path& path, int index) {
  if (!path.world_z().empty()) return PointText(ListedPoint(path, index).point());
  if (!path.nodes().empty()) return PlaceText(AtNode(path.nodes(index)));
  const picture::Cell cell = ListedCell(path, index);
  return PlaceText(OnLevel(cell.level, path.world_x().empty()
                                           ? AtCell(cell.x, cell.y)
                                           : AtPoint(path.world_x(index), path.world_y(index))));
}

// The places and the links of a path, each if they are few enough to read.
void ListPath(const v1::Path& path) {
  constexpr int kMostListed = 40;
  const int count = std::max({path.x_size(), path.nodes_size(), path.world_z_size()});
  if (count <= kMostListed && !IsGeographic(path)) {
    for (int i = 0; i < count; ++i)
      std::cout << PlaceOfPath(path, i) << (i + 1 < count ? ' ' : '\n');
  }
  if (count <= kMostListed && !path.polygons().empty()) {
    std::vector<uint32_t> polygons(path.polygons().begin(), path.polygons().end());
    polygons.erase(std::unique(polygons.begin(), polygons.end()), polygons.end());
    std::cout << "polygons: " << absl::StrJoin(polygons, " ") << '\n';
  }
  if (path.link_ids_size() > kMostListed) return;
  for (int i = 0; i < path.link_ids_size(); ++i) {
    const int step = static_cast<int>(path.link_steps(i));
    std::cout << "link " << path.link_ids(i) << ": " << PlaceOfPath(path, step) << " to "
              << PlaceOfPath(path, step + 1) << '\n';
  }
}

// With no snap radius, a point far off a mesh still gets an answer, though its axes are most often
// in the wrong order.
void WarnOfMovedEnd(const v1::Location& typed, const v1::Location& used) {
  const double distance =
      std::hypot(used.point().x() - typed.point().x(), used.point().y() - typed.point().y(),
                 used.point().z() - typed.point().z());
  if (distance <= 2) return;
  PrintWarning(absl::StrCat(PointText(typed.point()), " is ", Number(distance),
                            " from the nearest spot of the mesh, ", PointText(used.point()),
                            ", which is used instead"));
}

void WarnOfMovedEnds(const v1::FindPathRequest& request, const v1::FindPathResponse& response) {
  const v1::Path& path = response.path();
  if (path.world_z().empty() || request.has_snap_radius()) return;
  WarnOfMovedEnd(request.start(), ListedPoint(path, 0));
  if (response.outcome() != v1::OUTCOME_FOUND || request.snap_reachable()) return;
  WarnOfMovedEnd(
      request.has_goal() ? request.goal() : request.goals(static_cast<int>(response.goal_index())),
      ListedPoint(path, path.world_z_size() - 1));
}

// No picture shows that an end lies on a one-way stub, so the reason is given unasked.
void ExplainOnGraph(const Session& session, v1::FindPathRequest request) {
  request.set_explain(true);
  const auto response = session.client.FindPath(request);
  if (response.ok() && !response->explanation().empty())
    std::cout << "explanation: " << response->explanation() << '\n';
  if (!request.snap_reachable() && request.start().has_point())
    std::cout << "--snap-reachable can move a point off a one-way stub\n";
}

void PrintStats(const v1::FindPathResponse& response) {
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
    command
        .add_option(
            "START", start_,
            "X,Y or X,Y@LEVEL; on a graph, a node's number, X,Y or LON,LAT; on a mesh, X,Y,Z")
        ->required()
        ->type_name("");
    command.add_option("GOAL", goals_, "One or more; the cheapest to reach wins")
        ->required()
        ->type_name("");
    AddFormFlag(command, form_);
    AddAlgorithmFlag(command, algorithm_);
    command.add_option("--goal-radius", goal_radius_,
                       "Any cell this near a goal will do, in world units");
    command.add_option("--goal-min-radius", goal_min_radius_,
                       "But no nearer than this, in world units");
    sight_.emplace(command,
                   MovementFlags::Use{.prefix = "--sight-",
                                      .owner = command.add_flag("--goal-sight", goal_sight_,
                                                                "The last cell must see the goal"),
                                      .is_sight = true});
    command.add_option("--flee-radius", flee_radius_,
                       "The goals are threats: get this far from all, in world units");
    command.add_option("--snap-radius", snap_radius_,
                       "Move a blocked start or goal up to this far, in world units");
    command.add_flag(
        "--snap-reachable", snap_reachable_,
        "Snap a goal only to where the start can reach; on a graph, move a stranded start too");
    AddSnapToEdgesFlag(command, snap_to_edges_);
    command.add_flag("--explain", explain_, "Say why there is no path");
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
    if (!geojson_.empty() && query_.map().kind() == v1::MAP_KIND_MESH)
      return Invalid("--geojson is for grids and graphs; on a mesh, --json lists the points");
    ASSIGN_OR_RETURN(const v1::FindPathResponse response, session.client.FindPath(request));
    WarnOfMovedEnds(request, response);
    query_.WarnOfShortRadius("--goal-radius", goal_radius_);
    query_.WarnOfShortRadius("--goal-min-radius", goal_min_radius_);
    query_.WarnOfShortRadius("--flee-radius", flee_radius_);
    query_.WarnOfShortRadius("--snap-radius", snap_radius_.value_or(0));
    if (picture_.Wanted(session, query_.map()) || !geojson_.empty()) {
      ASSIGN_OR_RETURN(const auto canvas,
                       query_.CanvasFor(session, request, response.map_version()));

      if (!geojson_.empty())
        RETURN_IF_ERROR(WriteGeoJson(geojson_, response.path(), canvas->graph()));
      Paint(request, response.path(), *canvas);
      RETURN_IF_ERROR(canvas->Draw(session, picture_));
    }
    const Exit exit = Report(session, response, Judge(request, response));
    if (!session.json) {
      ListPath(response.path());
      if (response.outcome() == v1::OUTCOME_NO_PATH && query_.map().node_count() > 0 && !explain_)
        ExplainOnGraph(session, request);
      PrintStats(response);
    }
    return exit;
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
    request.set_goal_min_radius(goal_min_radius_);
    request.set_goal_sight(goal_sight_);
    ASSIGN_OR_RETURN(const v1::Movement sight, sight_->Movement());
    if (sight.ByteSizeLong() > 0) *request.mutable_sight() = sight;
    request.set_flee_radius(flee_radius_);
    request.set_snap_reachable(snap_reachable_);
    request.set_snap_to_edges(snap_to_edges_);
    request.set_explain(explain_);
    if (snap_radius_) request.set_snap_radius(*snap_radius_);
    if (max_cost_) request.set_max_cost(*max_cost_);
    request.set_allow_partial(allow_partial_);
    request.set_max_expansions(max_expansions_);
    if (!snap_radius_ && !snap_to_edges_) WarnOfFarPoint(session, query_.map(), places);
    return request;
  }

  static void Paint(const v1::FindPathRequest& request, const v1::Path& path, Canvas& canvas) {
    canvas.graph_scene.route.assign(path.nodes().begin(), path.nodes().end());
    for (int i = 0; request.snap_to_edges() && i < path.world_x_size(); ++i)
      canvas.graph_scene.line.push_back({path.world_x(i), path.world_y(i)});
    picture::GridScene& scene = canvas.grid_scene;
    for (int i = 0; i < path.x_size(); ++i) scene.path.push_back(ListedCell(path, i));
    scene.link_steps.assign(path.link_steps().begin(), path.link_steps().end());
    scene.starts = {canvas.CellOf(request.start())};
    (request.flee_radius() > 0 ? scene.threats : scene.goals) =
        request.has_goal() ? std::vector{canvas.CellOf(request.goal())}
                           : canvas.CellsOf(request.goals());
    picture::MeshScene& mesh = canvas.mesh_scene;
    for (int i = 0; i < path.world_z_size(); ++i)
      mesh.path.push_back(canvas.PointOf(ListedPoint(path, i).point()));
    mesh.link_steps = scene.link_steps;
    mesh.starts = {canvas.PointOf(request.start().point())};
    mesh.goals = request.has_goal() ? std::vector{canvas.PointOf(request.goal().point())}
                                    : canvas.PointsOf(request.goals());
  }

  QueryFlags query_;
  PictureFlags picture_;
  std::string start_;
  std::vector<std::string> goals_;
  int form_ = v1::PATH_FORM_UNSPECIFIED;
  int algorithm_ = v1::ALGORITHM_UNSPECIFIED;
  double goal_radius_ = 0;
  double goal_min_radius_ = 0;
  bool goal_sight_ = false;
  std::optional<MovementFlags> sight_;
  double flee_radius_ = 0;
  std::optional<double> snap_radius_;
  bool snap_reachable_ = false;
  bool snap_to_edges_ = false;
  bool explain_ = false;
  std::optional<double> max_cost_;
  bool allow_partial_ = false;
  uint64_t max_expansions_ = 0;
  std::string geojson_;
};

}  // namespace

Action DefineFind(CLI::App& command) { return ActionOf<FindCommand>(command); }

}  // namespace pathfinder::cli
