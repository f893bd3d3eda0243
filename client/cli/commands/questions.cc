// pathfinder check, reach, flow, matrix and random

#include <algorithm>
#include <cmath>
#include <optional>
#include <random>

#include "client/cli/commands/commands.h"
#include "client/cli/commands/query.h"
#include "client/cli/commands/verdict.h"
#include "client/cli/core/output.h"

namespace pathfinder::cli {
namespace {

// Where an open link leads from one waypoint to the next.
std::vector<size_t> LinkSteps(const formats::GridMap& map, const std::vector<picture::Cell>& path) {
  const formats::TerrainCosts costs = formats::CostsOf(map.movement);
  std::vector<size_t> steps;
  for (size_t i = 0; i + 1 < path.size(); ++i) {
    const auto joins = [&](const formats::Link& link) {
      return costs[link.terrain] &&
             ((link.start == path[i] && link.end == path[i + 1]) ||
              (link.two_way && link.end == path[i] && link.start == path[i + 1]));
    };
    if (std::ranges::any_of(map.links, joins)) steps.push_back(i);
  }
  return steps;
}

class CheckCommand {
 public:
  explicit CheckCommand(CLI::App& command) : query_(command), picture_(command) {
    command.add_option("WAYPOINT", waypoints_, "Places, as for find; two make a line of sight")
        ->required()
        ->type_name("");
    command.add_flag("--step-by-step", step_by_step_,
                     "Judge and price a walk, in steps that the movement allows");
  }

  Result Run(const Session& session) {
    v1::CheckPathRequest request;
    ASSIGN_OR_RETURN(const auto places, query_.Fill(session, waypoints_, request));
    request.mutable_waypoints()->Add(places.begin(), places.end());
    request.set_step_by_step(step_by_step_);
    ASSIGN_OR_RETURN(const auto response, session.client.CheckPath(request));
    const v1::Cell& wall = response.blocked_cell();
    if (picture_.Wanted(session, query_.map())) {
      ASSIGN_OR_RETURN(const auto canvas,
                       query_.CanvasFor(session, request, response.map_version()));
      picture::GridScene& scene = canvas->grid_scene;
      scene.path = canvas->CellsOf(places);
      scene.link_steps = LinkSteps(canvas->grid(), scene.path);
      scene.starts = {scene.path.front()};
      scene.goals = {scene.path.back()};
      if (!response.clear())
        scene.marks = {{wall.x(), wall.y(), static_cast<int>(response.blocked_level())}};
      picture::MeshScene& mesh = canvas->mesh_scene;
      mesh.path = canvas->PointsOf(places);
      mesh.starts = {mesh.path.front()};
      mesh.goals = {mesh.path.back()};
      if (!response.clear()) mesh.marks = {canvas->PointOf(response.blocked_point())};
      RETURN_IF_ERROR(canvas->Draw(session, picture_));
    }
    return Report(session, response, Judge(request, response));
  }

 private:
  QueryFlags query_;
  PictureFlags picture_;
  std::vector<std::string> waypoints_;
  bool step_by_step_ = false;
};

class ReachCommand {
 public:
  explicit ReachCommand(CLI::App& command) : query_(command), picture_(command) {
    command.add_option("START", start_, "A place, as for find")->required()->type_name("");
    command.add_option("--max-cost", max_cost_, "What the agent can spend")->required();
  }

  Result Run(const Session& session) {
    v1::GetReachableRequest request;
    ASSIGN_OR_RETURN(const auto places, query_.Fill(session, {start_}, request));
    *request.mutable_start() = places[0];
    request.set_max_cost(max_cost_);
    WarnOfFarPoint(session, query_.map(), places);
    ASSIGN_OR_RETURN(const auto response, session.client.GetReachable(request));
    if (picture_.Wanted(session, query_.map())) {
      ASSIGN_OR_RETURN(const auto canvas,
                       query_.CanvasFor(session, request, response.map_version()));
      canvas->grid_scene.starts = {canvas->CellOf(request.start())};
      for (int i = 0; i < response.x_size(); ++i) {
        canvas->grid_scene.range.push_back({ListedCell(response, i), response.costs(i)});
      }
      canvas->graph_scene.range_nodes.assign(response.nodes().begin(), response.nodes().end());
      canvas->graph_scene.range_costs.assign(response.costs().begin(), response.costs().end());
      RETURN_IF_ERROR(canvas->Draw(session, picture_));
    }
    return Report(session, response, Judge(request, response));
  }

 private:
  QueryFlags query_;
  PictureFlags picture_;
  std::string start_;
  double max_cost_ = 0;
};

class FlowCommand {
 public:
  explicit FlowCommand(CLI::App& command) : query_(command), picture_(command) {
    command.add_option("GOAL", goals_, "X,Y each")->required()->type_name("");
    command
        .add_option("--region", region_, "Return these cells, or this level; level 0 if left out")
        ->type_name("[X,Y,W,H][@LEVEL]");
  }

  Result Run(const Session& session) {
    v1::GetFlowFieldRequest request;
    ASSIGN_OR_RETURN(const auto places, query_.Fill(session, goals_, request));
    request.mutable_goals()->Add(places.begin(), places.end());
    if (!region_.empty()) {
      ASSIGN_OR_RETURN(*request.mutable_region(), ParseRegion("--region", region_, query_.map()));
    }
    ASSIGN_OR_RETURN(const auto response, session.client.GetFlowField(request));
    if (picture_.Wanted(session, query_.map())) {
      ASSIGN_OR_RETURN(const auto canvas,
                       query_.CanvasFor(session, request, response.map_version()));
      picture::GridScene& scene = canvas->grid_scene;
      scene.goals = canvas->CellsOf(places);
      scene.flow = {ToPicture(response.region()), response.directions()};
      RETURN_IF_ERROR(canvas->Draw(session, picture_));
    }
    return Report(session, response, Judge(response));
  }

 private:
  QueryFlags query_;
  PictureFlags picture_;
  std::vector<std::string> goals_;
  std::string region_;
};

class MatrixCommand {
 public:
  explicit MatrixCommand(CLI::App& command) : query_(command) {
    command.add_option("--from", sources_, "The sources, a row each")
        ->required()
        ->type_name("PLACE");
    command.add_option("--to", targets_, "The targets, a column each; the sources if left out")
        ->type_name("PLACE");
    AddSnapToEdgesFlag(command, snap_to_edges_);
  }

  Result Run(const Session& session) {
    const std::vector<std::string>& targets = targets_.empty() ? sources_ : targets_;
    std::vector<std::string> texts = sources_;
    texts.insert(texts.end(), targets.begin(), targets.end());
    v1::GetCostMatrixRequest request;
    ASSIGN_OR_RETURN(const auto places, query_.Fill(session, texts, request));
    const auto first_target = places.begin() + std::ssize(sources_);
    request.mutable_sources()->Add(places.begin(), first_target);
    request.mutable_targets()->Add(first_target, places.end());
    request.set_snap_to_edges(snap_to_edges_);
    if (!snap_to_edges_) WarnOfFarPoint(session, query_.map(), places);
    ASSIGN_OR_RETURN(const auto response, session.client.GetCostMatrix(request));

    std::vector<std::vector<std::string>> rows = {targets};
    rows[0].insert(rows[0].begin(), "from \\ to");
    for (int i = 0; i < response.costs_size(); ++i) {
      if (i % targets.size() == 0) rows.push_back({sources_[i / targets.size()]});
      rows.back().push_back(std::isinf(response.costs(i)) ? "-" : Number(response.costs(i)));
    }
    Print(session, response, Table(rows));
    return Judge(response).exit;
  }

 private:
  QueryFlags query_;
  std::vector<std::string> sources_;
  std::vector<std::string> targets_;
  bool snap_to_edges_ = false;
};

class RandomCommand {
 public:
  explicit RandomCommand(CLI::App& command) : query_(command), picture_(command) {
    command.add_option("START", start_, "A place, as for find")->required()->type_name("");
    command.add_option("--max-cost", max_cost_, "Pick among the places within this cost");
    command.add_option("--count", count_, "How many places, which may repeat")
        ->capture_default_str()
        ->transform(WholeNumber(1, 10'000));
    command.add_option("--seed", seed_, "The same seed picks the same places; random if left out")
        ->transform(WholeNumber());
  }

  Result Run(const Session& session) {
    v1::GetRandomPlacesRequest request;
    ASSIGN_OR_RETURN(const auto places, query_.Fill(session, {start_}, request));
    *request.mutable_start() = places[0];
    if (max_cost_) request.set_max_cost(*max_cost_);
    request.set_count(count_);
    request.set_seed(seed_ ? *seed_ : std::random_device()());
    WarnOfFarPoint(session, query_.map(), places);
    ASSIGN_OR_RETURN(const auto response, session.client.GetRandomPlaces(request));
    if (picture_.Wanted(session, query_.map())) {
      ASSIGN_OR_RETURN(const auto canvas,
                       query_.CanvasFor(session, request, response.map_version()));
      canvas->grid_scene.starts = {canvas->CellOf(request.start())};
      canvas->grid_scene.places = canvas->CellsOf(response.places());
      canvas->mesh_scene.starts = {canvas->PointOf(request.start().point())};
      canvas->mesh_scene.places = canvas->PointsOf(response.places());
      for (const v1::Location& place : response.places())
        canvas->graph_scene.places.push_back(place.node());
      RETURN_IF_ERROR(canvas->Draw(session, picture_));
    }
    return Report(session, response, Judge(response));
  }

 private:
  QueryFlags query_;
  PictureFlags picture_;
  std::string start_;
  std::optional<double> max_cost_;
  uint32_t count_ = 1;
  std::optional<uint64_t> seed_;
};

}  // namespace

Action DefineCheck(CLI::App& command) { return ActionOf<CheckCommand>(command); }
Action DefineReach(CLI::App& command) { return ActionOf<ReachCommand>(command); }
Action DefineFlow(CLI::App& command) { return ActionOf<FlowCommand>(command); }
Action DefineMatrix(CLI::App& command) { return ActionOf<MatrixCommand>(command); }
Action DefineRandom(CLI::App& command) { return ActionOf<RandomCommand>(command); }

}  // namespace pathfinder::cli
