#include <set>

#include "tests/e2e/public_map.h"
#include "tests/e2e/test_service.h"
#include "tests/support/public_data.h"

namespace pathfinder::test {
namespace {

class MovingAi : public ::testing::TestWithParam<std::string> {};

// The first pass races the index, one call a row. The second has it, in one batch.
TEST_P(MovingAi, EveryRowHasItsPublishedCost) {
  SKIP_WITHOUT_PUBLIC_DATA();
  const PublicMap map(GetParam());
  const TestService service({"--max-call-time", "0"});
  service.Ok(map.upload);

  // These rows start and end on trees or water.
  const std::set<int> blocked_lines = {7, 110, 137, 320, 374, 430, 544, 653, 938, 1103};
  const auto check = [&](const formats::ScenarioRow& row, const v1::FindPathResponse& answer) {
    if (GetParam() == "dustwallowkeys" && blocked_lines.contains(row.line)) {
      EXPECT_EQ(answer.outcome(), v1::OUTCOME_START_BLOCKED) << "line " << row.line;
      return;
    }
    EXPECT_EQ(answer.outcome(), v1::OUTCOME_FOUND) << "line " << row.line;
    EXPECT_NEAR(answer.path().cost(), row.cost, formats::kScenarioTolerance) << "line " << row.line;
  };
  for (size_t i = 0; i < map.rows.size(); ++i) check(map.rows[i], service.Ok(map.requests[i]));
  ASSERT_OK(service.client.AwaitIndexed(GetParam()));
  const auto reply = service.Ok(BatchOf(map.requests));
  ASSERT_EQ(reply.results_size(), map.rows.size());
  for (int i = 0; i < reply.results_size(); ++i) check(map.rows[i], reply.results(i).response());
}

INSTANTIATE_TEST_SUITE_P(Scenario, MovingAi,
                         ::testing::Values("16room_000", "AR0011SR", "Aftershock", "Boston_0_1024",
                                           "TheFrozenSea", "arena", "brc202d", "den520d",
                                           "dustwallowkeys", "maze512-8-0", "random512-10-0"));

}  // namespace

}  // namespace pathfinder::test
