#include "tests/e2e/test_service.h"

namespace pathfinder::test {
namespace {

class BadInput : public ::testing::Test, protected TestService {
 protected:
  void SetUp() override { version_ = Ok(DrawnUpload("m", "..../###.")).map().version(); }

  // Nothing has changed, and the server carries on.
  void TearDown() override {
    const auto answer = Ok(FindRequest("m", {0, 0}, {3, 1}));
    EXPECT_EQ(answer.map_version(), version_);
    EXPECT_EQ(answer.path().cost(), 4);
  }

  template <typename Request>
  void ExpectInvalid(const Request& request, const std::string& message) {
    EXPECT_THAT(Try(request), FailsWith(Code::kInvalidArgument, message));
  }

  template <typename Request>
  void ExpectInvalidText(const std::string& text, const std::string& message) {
    ExpectInvalid(Proto<Request>("map_id: 'm' " + text), message);
  }

 private:
  uint64_t version_ = 0;
};

TEST_F(BadInput, MissingFieldsAreNamed) {
  ExpectInvalidText<v1::FindPathRequest>("goal { cell {} }", "start is missing");
  ExpectInvalidText<v1::FindPathRequest>("start { cell {} } goal {}", "goal is missing");
  ExpectInvalidText<v1::FindPathRequest>("start { cell {} } goals { cell {} } goals {}",
                                         "goals[1] is missing");
  ExpectInvalidText<v1::CheckPathRequest>("waypoints {}", "waypoints[0] is missing");
  ExpectInvalidText<v1::GetCostMatrixRequest>("sources { cell {} } targets {}",
                                              "targets[0] is missing");
  ExpectInvalidText<v1::GetReachableRequest>("start { cell {} }", "max_cost is missing");
  ExpectInvalidText<v1::GetFlowFieldRequest>("", "goals");
  ExpectInvalidText<v1::UploadMapRequest>("", "a grid, a graph or a mesh");
  ExpectInvalidText<v1::EditMapRequest>("edits { terrain: 1 }", "edits[0].region is missing");
  ExpectInvalidText<v1::EditMapRequest>("edits { region { width: 1 height: 1 } }",
                                        "terrain or cells");
  ExpectInvalidText<v1::EditMapRequest>("keep_connected { start { cell {} } }",
                                        "keep_connected[0].goal is missing");
  ExpectInvalid(FindRequest("", {}, {}), "map_id");
}

TEST_F(BadInput, BadValuesAreNamed) {
  const auto expect = [&](const std::string& more, const std::string& message) {
    ExpectInvalid(FindRequest("m", {}, {}, more), message);
  };
  expect("form: 9", "form is 9; allowed: 0 (PATH_FORM_UNSPECIFIED) to 4 (PATH_FORM_COST_ONLY)");
  expect("algorithm: -1", "algorithm is -1");
  expect("movement { diagonals: 5 }", "movement.diagonals is 5");
  expect("movement { terrain { terrain: 3 } }", "no effect");
  expect("movement { terrain { terrain: 3 blocked: false } }", "blocked: false");
  expect("movement { straight_cost: nan }", "straight_cost is nan");
  expect("max_cost: inf", "max_cost is inf");
  expect("goals { cell {} }", "goal and goals are both set");
  ExpectInvalid(FindRequest("m", {0, 0}, {1, 3}), "width 4 and height 2");
  ExpectInvalid(DrawnUpload("m", "..", "width: 3"), "cells");
  ExpectInvalid(DrawnUpload("m\n\xc3\xa9", "."), "map_id");
  ExpectInvalid(GetRequest(std::string(100'000, 'x')), "map_id");
  ExpectInvalid(BatchOf({}, "time_limit { seconds: -1 }"), "time_limit is -1 seconds");
  ExpectInvalidText<v1::UploadMapRequest>("ttl { seconds: 9000000000000000000 }", "ttl");
  ExpectInvalidText<v1::GetFlowFieldRequest>("goals { cell {} } region { width: 5 height: 1 }",
                                             "region");
}

TEST_F(BadInput, BytesThatAreNotARequest) {
  for (const std::string& bytes :
       {std::string("\x0a\x7f"), std::string("\x0a\x01\xff"), std::string(50'000, '\x0b')}) {
    EXPECT_THAT(client.StartRaw("/pathfinder.v1.PathService/FindPath", bytes).Wait(),
                FailsWith(Code::kInvalidArgument, "not a message"));
  }
  EXPECT_EQ(client.StartRaw("/pathfinder.v1.PathService/Teleport", "").Wait().status().code(),
            Code::kUnimplemented);
}

TEST_F(BadInput, ListsUpToTheLimitPassAndLongerOnesDoNot) {
  auto request = FindRequest("m", {}, {});
  request.clear_goal();
  for (int i = 0; i < 10'000; ++i) *request.add_goals() = CellAt({3, 1});
  EXPECT_EQ(Ok(request).path().cost(), 4);
  *request.add_goals() = CellAt({3, 1});
  ExpectInvalid(request, "goals has 10001 items; allowed: at most 10000");

  std::vector<v1::FindPathRequest> requests(10'000, FindRequest("m", {}, {}));
  EXPECT_EQ(Ok(BatchOf(requests)).results_size(), 10'000);
  requests.emplace_back();
  ExpectInvalid(BatchOf(requests), "requests has 10001 items");
  ExpectInvalid(CellEdit("m", std::vector<Xy>(10'001), 2), "edits has 10001 items");

  v1::GetCostMatrixRequest matrix;
  matrix.set_map_id("m");
  for (int i = 0; i < 1001; ++i) *matrix.add_sources() = *matrix.add_targets() = CellAt({});
  ExpectInvalid(matrix, "1000000");
}

TEST_F(BadInput, AFloodOfEmptyItemsIsRefusedBeforeItFillsMemory) {
  std::string requests;
  for (int i = 0; i < 8'000'000; ++i) requests.append("\x0a\x00", 2);
  EXPECT_THAT(client.StartRaw("/pathfinder.v1.PathService/FindPaths", requests).Wait(),
              FailsWith(Code::kInvalidArgument, "requests has 8000000 items"));
  EXPECT_LT(server.ResidentBytes(), size_t{200} << 20);
}

TEST_F(BadInput, ARequestPast16MiBIsRefusedUnparsed) {
  EXPECT_THAT(
      client.StartRaw("/pathfinder.v1.PathService/FindPath", std::string((16 << 20) + 1, '\xff'))
          .Wait(),
      FailsWith(Code::kInvalidArgument, "16777217 bytes; allowed: at most 16777216"));
}

TEST_F(BadInput, AReplyPast128MiBIsOutOfRange) {
  Ok(DrawnUpload("line", std::string(8192, '.')));
  // Each path is 8,192 cells and points: about 150 KB.
  const auto request = Proto<v1::FindPathRequest>(
      R"(map_id: "line" start { point { x: 0.5 y: 0.5 } } goal { cell { x: 8191 } })");
  EXPECT_THAT(Try(BatchOf(std::vector(1000, request))), FailsWith(Code::kOutOfRange, "128 MiB"));
}

}  // namespace

}  // namespace pathfinder::test
