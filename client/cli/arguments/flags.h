// Flags that several subcommands share. CLI11 writes into these objects, so they must stay put.

#ifndef PATHFINDER_CLIENT_CLI_ARGUMENTS_FLAGS_H_
#define PATHFINDER_CLIENT_CLI_ARGUMENTS_FLAGS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/cli/arguments/parse.h"
#include "client/cli/core/command.h"

namespace pathfinder::cli {

// A flag that may be given many times, with one value each time.
template <typename T>
CLI::Option* AddRepeated(CLI::App& command, const std::string& name, std::vector<T>& values,
                         const std::string& help) {
  return command.add_option(name, values, help + "; repeatable")->allow_extra_args(false);
}

// CLI11 would wrap a negative number round, and read one with a leading zero as octal.
CLI::Validator WholeNumber(uint64_t least = 0, uint64_t most = UINT64_MAX);

// Turns one of the names, in any letter case, into its number.
using Choices = std::vector<std::pair<std::string, int>>;
CLI::Option* AddChoice(CLI::App& command, const std::string& name, int& value,
                       const Choices& choices, const std::string& help);

void AddFormFlag(CLI::App& command, int& form);
void AddAlgorithmFlag(CLI::App& command, int& algorithm);
void AddMapId(CLI::App& command, std::string& map_id);
void AddTtlFlag(CLI::App& command, std::string& ttl);
void AddWorldFlag(CLI::App& command, bool& world);
void AddSnapToEdgesFlag(CLI::App& command, bool& snap);
void AddMinVersionFlag(CLI::App& command, uint64_t& version);
void AddExpectedVersionFlag(CLI::App& command, std::optional<uint64_t>& version);
void AddRequestIdFlag(CLI::App& command, std::string& request_id);

// --avoid, --avoid-edge and --penalty.
class GroundFlags {
 public:
  explicit GroundFlags(CLI::App& command);

  template <typename Request>
  absl::Status AddTo(Request& request) const {
    for (const std::string& rect : avoid_) {
      ASSIGN_OR_RETURN(*request.add_avoid(), ParseRect("--avoid", rect));
    }
    for (const std::string& text : avoid_edges_) {
      ASSIGN_OR_RETURN(const uint32_t edge, ParseEdge("--avoid-edge", text));
      request.add_avoid_edges(edge);
    }
    for (const std::string& penalty : penalties_) {
      ASSIGN_OR_RETURN(*request.add_penalties(), ParsePenalty(penalty));
    }
    return absl::OkStatus();
  }

 private:
  std::vector<std::string> avoid_;
  std::vector<std::string> avoid_edges_;
  std::vector<std::string> penalties_;
};

class MovementFlags {
 public:
  static constexpr char kGroup[] = "Movement, on grids; --terrain on meshes too";

  // A second movement in one command, whose flags start with `prefix` and go with `owner`.
  struct Use {
    std::string prefix = "--";
    CLI::Option* owner = nullptr;
    bool is_sight = false;  // Which has no step costs and no footprint.
  };

  explicit MovementFlags(CLI::App& command) : MovementFlags(command, Use()) {}
  MovementFlags(CLI::App& command, const Use& use);

  absl::StatusOr<v1::Movement> Movement() const;

 private:
  std::string terrain_flag_;
  int diagonals_ = v1::DIAGONALS_UNSPECIFIED;
  std::optional<double> straight_cost_;
  std::optional<double> diagonal_cost_;
  std::vector<std::string> terrain_;
  std::optional<uint32_t> agent_size_;
  std::optional<double> agent_radius_;
};

// Between a movement and its flags in one string, as "--agent-size 2 --terrain 3=blocked".
absl::StatusOr<v1::Movement> ParseMovement(const std::string& flags);
std::string MovementText(const v1::Movement& movement);

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_ARGUMENTS_FLAGS_H_
