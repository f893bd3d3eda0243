// pathfinder fleet

#include <algorithm>
#include <chrono>
#include <future>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/commands/commands.h"
#include "client/cli/commands/query.h"
#include "client/cli/commands/verdict.h"
#include "client/formats/fleets/agents.h"
#include "client/formats/fleets/animation.h"
#include "google/protobuf/util/json_util.h"
#include "google/protobuf/util/time_util.h"

namespace pathfinder::cli {
namespace {

// A row for each agent at each tick until it arrives.
std::string PlanAsCsv(const v1::PlanFleetResponse& plan) {
  const v1::Path& first = plan.paths(0);
  const bool has_points = std::ranges::none_of(
      plan.paths(), [](const v1::Path& path) { return path.world_x().empty(); });
  std::string csv = absl::StrCat("agent,tick,", first.nodes().empty() ? "x,y" : "node",
                                 first.levels().empty() ? "" : ",level",
                                 has_points ? ",world_x,world_y\n" : "\n");
  for (int agent = 0; agent < plan.paths_size(); ++agent) {
    const v1::Path& path = plan.paths(agent);
    for (int tick = 0; tick < path.x_size() + path.nodes_size(); ++tick) {
      absl::StrAppend(&csv, agent, ",", tick, ",");
      if (path.nodes().empty()) {
        absl::StrAppend(&csv, path.x(tick), ",", path.y(tick));
      } else {
        absl::StrAppend(&csv, path.nodes(tick));
      }
      if (!path.levels().empty()) absl::StrAppend(&csv, ",", path.levels(tick));
      if (has_points)
        absl::StrAppendFormat(&csv, ",%.15g,%.15g", path.world_x(tick), path.world_y(tick));
      csv += '\n';
    }
  }
  return csv;
}

absl::StatusOr<std::string> PlanAsSvg(const v1::PlanFleetResponse& plan, const Canvas& canvas) {
  std::vector<std::vector<formats::Place>> cells;
  std::vector<std::vector<uint32_t>> nodes;
  for (const v1::Path& path : plan.paths()) {
    nodes.emplace_back(path.nodes().begin(), path.nodes().end());
    cells.emplace_back();
    for (int tick = 0; tick < path.x_size(); ++tick) cells.back().push_back(ListedCell(path, tick));
  }
  if (nodes.front().empty()) return formats::AnimateOnGrid(canvas.grid(), cells);
  const picture::GraphScene& graph = canvas.graph_scene;
  return formats::AnimateOnGraph({graph.x, graph.y, graph.tails, graph.heads, graph.geographic},
                                 nodes);
}

absl::StatusOr<v1::PlanFleetResponse> ReadPlan(const std::string& file) {
  ASSIGN_OR_RETURN(const std::string json, formats::ReadText(file));
  v1::PlanFleetResponse plan;
  const auto status = google::protobuf::util::JsonStringToMessage(json, &plan);
  if (!status.ok())
    return Invalid("not a plan as --json prints it: ", std::string(status.message()));
  if (plan.paths().empty()) return Invalid("holds no paths");
  return plan;
}

// Adds each agent's line in the file to the server's words about it.
std::string WithLines(absl::string_view text, const std::vector<formats::AgentRow>& rows) {
  std::vector<std::string> lines;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (absl::StrContains(text, absl::StrCat("agents[", i, "]")))
      lines.push_back(absl::StrCat(rows[i].line));
  }
  if (lines.empty()) return std::string(text);
  return absl::StrCat(text, lines.size() == 1 ? " (line " : " (lines ",
                      absl::StrJoin(lines, " and "), ")");
}

class FleetCommand {
 public:
  explicit FleetCommand(CLI::App& command) : query_(command) {
    command.add_option("FILE", file_, "A Moving AI .scen, or a table of starts and goals")
        ->required()
        ->type_name("");
    command.add_option("--agents", agents_, "Plan for only the first so many")
        ->transform(WholeNumber(1));
    command.add_option("--time-limit", time_limit_, "Improve the first plan for this long")
        ->type_name("TIME");
    command.add_option("--seed", seed_, "Without --time-limit, one seed gives one plan")
        ->transform(WholeNumber());
    command.add_flag("--any-goal", any_goal_, "Any agent may take any of the goals");
    AddRepeated(command, "--reserved", reserved_, "Keep clear of a plan that --json printed")
        ->type_name("FILE");
    command.add_option("--csv", csv_, "Write each agent's place at each tick")->type_name("FILE");
    command.add_option("--svg", svg_, "Write an animation of the plan")->type_name("FILE");
  }

  Result Run(const Session& session) {
    ASSIGN_OR_RETURN(formats::AgentList list, formats::ReadAgents(file_));
    if (agents_ > list.rows.size())
      return Invalid("--agents is ", *agents_, ", but ", file_, " lists ", list.rows.size());
    list.rows.resize(agents_.value_or(list.rows.size()));
    ASSIGN_OR_RETURN(const v1::PlanFleetRequest request, Request(session, list));
    absl::StatusOr<v1::PlanFleetResponse> plan = Await(session, request);
    if (!plan.ok())
      return absl::Status(plan.status().code(), WithLines(plan.status().message(), list.rows));

    Verdict verdict = Judge(*plan);
    verdict.text = WithLines(verdict.text, list.rows);
    // First, so that a file that cannot be written does not lose the plan.
    if (Report(session, *plan, verdict) != Exit::kYes) return verdict.exit;
    if (!csv_.empty()) RETURN_IF_ERROR(WriteTextFile(csv_, PlanAsCsv(*plan)));
    if (!svg_.empty()) {
      ASSIGN_OR_RETURN(const auto canvas, query_.CanvasFor(session, request, plan->map_version()));
      ASSIGN_OR_RETURN(const std::string svg, formats::At("--svg", PlanAsSvg(*plan, *canvas)));
      RETURN_IF_ERROR(WriteTextFile(svg_, svg));
    }
    return Exit::kYes;
  }

 private:
  absl::StatusOr<v1::PlanFleetRequest> Request(const Session& session,
                                               const formats::AgentList& list) {
    v1::PlanFleetRequest request;
    std::vector<std::string> texts;
    for (const formats::AgentRow& row : list.rows) texts.insert(texts.end(), {row.start, row.goal});
    const auto places = query_.Fill(session, texts, request);
    const v1::MapInfo& map = query_.map();
    if (map.map_id().empty()) return places.status();
    // In the server's words, since no way of writing the places would help.
    if (map.kind() == v1::MAP_KIND_MESH)
      return Invalid("PlanFleet is not supported on this map, which is a mesh");
    if (list.map_width > 0 && (std::cmp_not_equal(map.width(), list.map_width) ||
                               std::cmp_not_equal(map.height(), list.map_height))) {
      return Invalid(file_, " is for a map of ", list.map_width, "x", list.map_height,
                     " cells, not ", SizeOf(map));
    }
    RETURN_IF_ERROR(formats::At(file_, formats::CheckLevels(list, std::max<int>(map.levels(), 1))));
    if (!places.ok()) return BlameRow(list, places.status());
    for (size_t i = 0; i < places->size(); i += 2) {
      v1::FleetAgent& agent = *request.add_agents();
      *agent.mutable_start() = (*places)[i];
      *agent.mutable_goal() = (*places)[i + 1];
    }
    if (!time_limit_.empty()) {
      ASSIGN_OR_RETURN(*request.mutable_time_limit(), ParseDuration("--time-limit", time_limit_));
    }
    request.set_seed(seed_);
    request.set_any_goal(any_goal_);
    for (const std::string& file : reserved_) {
      ASSIGN_OR_RETURN(const v1::PlanFleetResponse plan, formats::At(file, ReadPlan(file)));
      for (const v1::Path& path : plan.paths()) {
        v1::Path& reserved = *request.add_reserved() = path;
        reserved.clear_world_x();  // Unread, and eight times the size of the rest.
        reserved.clear_world_y();
      }
    }
    return request;
  }

  // `error` is about one of the file's places.
  absl::Status BlameRow(const formats::AgentList& list, const absl::Status& error) const {
    for (const formats::AgentRow& row : list.rows) {
      for (const bool world : {false, true}) {
        if (ParsePlaces({row.start, row.goal}, query_.map(), world).status() == error)
          return formats::At(absl::StrCat(file_, ": line ", row.line), error);
      }
    }
    return formats::At(file_, error);
  }

  static absl::StatusOr<v1::PlanFleetResponse> Await(const Session& session,
                                                     const v1::PlanFleetRequest& request) {
    using std::chrono::milliseconds;
    constexpr milliseconds kServersUsualLimit = std::chrono::seconds(10);
    const milliseconds limit(
        google::protobuf::util::TimeUtil::DurationToMilliseconds(request.time_limit()));
    auto plan = session.client.CallAsync(request, {.timeout = session.options.timeout + limit});
    ProgressBar bar(request.has_time_limit() ? "planning and improving" : "seeking a plan");
    const auto began = std::chrono::steady_clock::now();
    while (plan.wait_for(milliseconds(100)) != std::future_status::ready) {
      const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began;
      bar.Show(spent / (limit.count() > 0 ? limit : kServersUsualLimit));
    }
    return plan.get();
  }

  QueryFlags query_;
  std::string file_;
  std::optional<size_t> agents_;
  std::string time_limit_;
  uint64_t seed_ = 0;
  bool any_goal_ = false;
  std::vector<std::string> reserved_;
  std::string csv_;
  std::string svg_;
};

}  // namespace

Verdict Judge(const v1::PlanFleetResponse& response) {
  if (response.outcome() != v1::OUTCOME_FOUND)
    return {Exit::kNo, "no plan: " + formats::Printable(response.explanation())};
  std::string text =
      absl::StrCat("planned ", Count(response.paths_size(), "agent"), " in ",
                   Count(response.makespan(), "tick"), ": sum of costs ", response.sum_of_costs());
  if (response.sum_of_costs() == response.lower_bound())
    return {Exit::kYes, text + ", the least possible"};
  absl::StrAppend(&text, ", against a lower bound of ", response.lower_bound());
  return {Exit::kYes, text};
}

Action DefineFleet(CLI::App& command) { return ActionOf<FleetCommand>(command); }

}  // namespace pathfinder::cli
