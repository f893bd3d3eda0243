// pathfinder scenario

#include "client/formats/grids/scenario.h"

#include <cmath>
#include <iostream>
#include <random>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_join.h"
#include "client/cli/arguments/flags.h"
#include "client/cli/commands/commands.h"
#include "client/cli/commands/load.h"
#include "client/cli/core/output.h"
#include "client/cli/maps/canvas.h"
#include "client/cli/maps/convert.h"
#include "client/formats/grids/grid_file.h"

namespace pathfinder::cli {
namespace {

struct RowAnswer {
  v1::Outcome outcome = v1::OUTCOME_UNSPECIFIED;
  double cost = 0;
};

// Rows by their line in the file.
struct ScenarioScore {
  size_t matched = 0;
  std::vector<int> on_walls;  // Published files have a few such rows, which no path can answer.
  std::vector<int> wrong;
};

ScenarioScore Score(const formats::Scenario& scenario, const std::vector<RowAnswer>& answers) {
  constexpr size_t kMostWarnings = 10;
  ScenarioScore score;
  for (size_t i = 0; i < answers.size(); ++i) {
    const formats::ScenarioRow& row = scenario.rows[i];
    const auto [outcome, cost] = answers[i];
    const bool found = outcome == v1::OUTCOME_FOUND;
    if (found && std::abs(cost - row.cost) <= formats::kScenarioTolerance) {
      ++score.matched;
    } else if (outcome == v1::OUTCOME_START_BLOCKED || outcome == v1::OUTCOME_GOAL_BLOCKED) {
      score.on_walls.push_back(row.line);
    } else {
      score.wrong.push_back(row.line);
      if (score.wrong.size() > kMostWarnings) continue;
      PrintWarning(absl::StrCat("line ", row.line, ": expected cost ", Number(row.cost), ", got ",
                                found ? Number(cost) : "no path"));
    }
  }
  return score;
}

void PrintScore(const Session& session, const LoadReport& report, const ScenarioScore& score) {
  if (session.json) {
    nlohmann::ordered_json json = report.Json(report.calls());
    json["matched"] = score.matched;
    json["wrongLines"] = score.wrong;
    json["blockedLines"] = score.on_walls;
    std::cout << json << '\n';
    return;
  }
  std::cout << score.matched << " of " << Count(report.calls(), "row") << " match";
  if (!score.wrong.empty()) std::cout << ", " << score.wrong.size() << " wrong";
  if (!score.on_walls.empty()) {
    std::cout << "; " << score.on_walls.size()
              << " skipped, as they start or end on a wall (first at line "
              << score.on_walls.front() << ")";
  }
  std::cout << '\n' << report.Text(report.calls());
}

class ScenarioCommand {
 public:
  explicit ScenarioCommand(CLI::App& command) {
    command.add_option("FILE", file_, "A .scen file")->required()->type_name("");
    command.add_option("--id", map_id_,
                       "Use this map on the server; otherwise one is uploaded for the run");
    command.add_option("--map", map_file_, "The map to upload, if it is not beside the scenario")
        ->type_name("FILE")
        ->excludes("--id");
    AddLoadFlags(command, plan_);
    AddFormFlag(command, form_);
    AddAlgorithmFlag(command, algorithm_);
  }

  Result Run(const Session& session) const {
    ASSIGN_OR_RETURN(const formats::Scenario scenario, formats::ReadScenario(file_));
    ASSIGN_OR_RETURN(const v1::MapInfo map,
                     map_id_.empty() ? Upload(session, scenario) : FetchInfo(session, map_id_));
    const absl::Cleanup delete_upload = [&] {
      v1::DeleteMapRequest request;
      request.set_map_id(map.map_id());
      if (map_id_.empty())
        session.client.DeleteMap(request).IgnoreError();  // Its ttl is the fallback.
    };
    if (std::cmp_not_equal(map.width(), scenario.map_width) ||
        std::cmp_not_equal(map.height(), scenario.map_height)) {
      return Invalid(file_, " is for a map of ", scenario.map_width, "x", scenario.map_height,
                     " cells, not ", SizeOf(map));
    }

    LoadPlan plan = plan_;
    plan.calls = scenario.rows.size();
    RETURN_IF_ERROR(AwaitIndex(session, plan, map));
    std::vector<RowAnswer> answers(scenario.rows.size());
    const LoadReport report =
        RunLoad(session, plan, [&](const Client& client, uint64_t index, const CallDone& done) {
          client.CallAsync(Request(map, scenario.rows[index]),
                           [&answers, index, done](const auto& result) {
                             if (result.ok())
                               answers[index] = {result->outcome(), result->path().cost()};
                             done(result.status());
                           });
        });
    RETURN_IF_ERROR(report.first_failure);
    const ScenarioScore score = Score(scenario, answers);
    PrintScore(session, report, score);
    return score.wrong.empty() && score.matched > score.on_walls.size() ? Exit::kYes : Exit::kNo;
  }

 private:
  absl::StatusOr<v1::MapInfo> Upload(const Session& session,
                                     const formats::Scenario& scenario) const {
    std::filesystem::path path = map_file_;
    if (path.empty()) {
      ASSIGN_OR_RETURN(path, formats::FindScenarioMap(file_, scenario));
    }
    ASSIGN_OR_RETURN(formats::GridFile file, formats::ReadGridFile(path));
    v1::UploadMapRequest request;
    request.set_map_id(absl::StrCat("scenario/", absl::Hex(std::random_device()())));
    request.mutable_ttl()->set_seconds(3600);
    *request.mutable_grid() = ToMessage(std::move(file.map));
    ASSIGN_OR_RETURN(const auto response, session.client.UploadMap(request));
    return response.map();
  }

  v1::FindPathRequest Request(const v1::MapInfo& map, const formats::ScenarioRow& row) const {
    v1::FindPathRequest request;
    request.set_map_id(map.map_id());
    request.set_min_version(map.version());
    // The rules that the costs were published for, whatever the map's own are.
    request.mutable_movement()->set_diagonals(v1::DIAGONALS_BOTH_SIDES_OPEN);
    request.mutable_movement()->set_straight_cost(1);
    *request.mutable_start() = AtCell(row.start_x, row.start_y);
    *request.mutable_goal() = AtCell(row.goal_x, row.goal_y);
    request.set_form(static_cast<v1::PathForm>(form_));
    request.set_algorithm(static_cast<v1::Algorithm>(algorithm_));
    return request;
  }

  std::string file_;
  std::string map_id_;
  std::string map_file_;
  LoadPlan plan_;
  int form_ = v1::PATH_FORM_UNSPECIFIED;
  int algorithm_ = v1::ALGORITHM_UNSPECIFIED;
};

}  // namespace

Action DefineScenario(CLI::App& command) { return ActionOf<ScenarioCommand>(command); }

}  // namespace pathfinder::cli
