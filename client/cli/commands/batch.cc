// pathfinder batch

#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "client/cli/arguments/flags.h"
#include "client/cli/arguments/parse.h"
#include "client/cli/commands/commands.h"
#include "client/cli/commands/verdict.h"
#include "client/cli/core/output.h"
#include "google/protobuf/util/json_util.h"

namespace pathfinder::cli {
namespace {

absl::StatusOr<v1::BatchRequest> ReadBatch(const std::string& file) {
  ASSIGN_OR_RETURN(const std::string json, formats::ReadText(file == "-" ? "/dev/stdin" : file));
  v1::BatchRequest request;
  const auto status = google::protobuf::util::JsonStringToMessage(json, &request);
  if (!status.ok()) return Invalid("not a BatchRequest in JSON: ", std::string(status.message()));
  if (request.queries().empty()) return Invalid("has no queries");
  return request;
}

// Every kind of question has a `map_id`.
void SetMapIdIfEmpty(const std::string& map_id, v1::Query& query) {
  const auto* kind = v1::Query::descriptor()->FindFieldByNumber(query.question_case());
  if (kind == nullptr) return;
  google::protobuf::Message& question = *v1::Query::GetReflection()->MutableMessage(&query, kind);
  const auto* field = question.GetDescriptor()->FindFieldByName("map_id");
  if (!question.GetReflection()->HasField(question, field))
    question.GetReflection()->SetString(&question, field, map_id);
}

Verdict JudgeAnswer(const v1::Query& query, const v1::Answer& answer) {
  switch (answer.result_case()) {
    case v1::Answer::kFindPath:
      return Judge(query.find_path(), answer.find_path());
    case v1::Answer::kCheckPath:
      return Judge(query.check_path(), answer.check_path());
    case v1::Answer::kGetCostMatrix:
      return Judge(answer.get_cost_matrix());
    case v1::Answer::kGetReachable:
      return Judge(query.get_reachable(), answer.get_reachable());
    case v1::Answer::kGetFlowField:
      return Judge(answer.get_flow_field());
    case v1::Answer::kGetRandomPlaces:
      return Judge(answer.get_random_places());
    case v1::Answer::kPlanFleet:
      return Judge(answer.plan_fleet());
    case v1::Answer::kFindGroupPaths:
      return Judge(answer.find_group_paths());
    default:
      return {Exit::kError, "error: " + formats::Printable(answer.error().message())};
  }
}

class BatchCommand {
 public:
  explicit BatchCommand(CLI::App& command) : ground_(command) {
    command
        .add_option("FILE", file_, "A BatchRequest in protobuf's JSON form; - is standard input")
        ->required()
        ->type_name("");
    command.add_option("--id", map_id_, "The map for queries that name none");
    command.add_option("--time-limit", time_limit_, "Fail the queries that are unfinished by then")
        ->type_name("TIME");
  }

  Result Run(const Session& session) const {
    ASSIGN_OR_RETURN(v1::BatchRequest request, formats::At(file_, ReadBatch(file_)));
    RETURN_IF_ERROR(ground_.AddTo(request));
    for (v1::Query& query : *request.mutable_queries()) SetMapIdIfEmpty(map_id_, query);
    if (!time_limit_.empty()) {
      ASSIGN_OR_RETURN(*request.mutable_time_limit(), ParseDuration("--time-limit", time_limit_));
    }
    ASSIGN_OR_RETURN(const v1::BatchResponse response, session.client.Batch(request));
    if (response.answers_size() != request.queries_size())
      return absl::InternalError("the server did not give one answer for each query");

    Exit worst = Exit::kYes;
    std::vector<std::string> lines;
    for (int i = 0; i < response.answers_size(); ++i) {
      const Verdict verdict = JudgeAnswer(request.queries(i), response.answers(i));
      worst = std::max(worst, verdict.exit);
      lines.push_back(absl::StrCat(i, ": ", absl::StrReplaceAll(verdict.text, {{"\n", "; "}})));
    }
    Print(session, response, absl::StrJoin(lines, "\n"));
    if (worst != Exit::kError) return worst;
    return Invalid(std::ranges::count_if(response.answers(), &v1::Answer::has_error), " of the ",
                   response.answers_size(), " in the batch failed");
  }

 private:
  GroundFlags ground_;
  std::string file_;
  std::string map_id_;
  std::string time_limit_;
};

}  // namespace

Action DefineBatch(CLI::App& command) { return ActionOf<BatchCommand>(command); }

}  // namespace pathfinder::cli
