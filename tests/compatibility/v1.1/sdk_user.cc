// sdk_user ADDRESS: a program written against the SDK of release 1.1, using every public name that
// it adds to 1.0's. It stands for users' code, so it is never edited: if it breaks, mend the SDK.
// NOLINTBEGIN

#include <cstdlib>
#include <iostream>
#include <string>
#include <utility>

#include "pathfinder/client.h"

namespace {

namespace v1 = pathfinder::v1;
using pathfinder::AtCell;
using pathfinder::AtNode;
using pathfinder::AtPoint;
using pathfinder::CellRect;
using pathfinder::Client;
using pathfinder::OnLevel;

void Require(bool holds, const char* condition, int line) {
  if (holds) return;
  std::cerr << "sdk_user.cc:" << line << ": not true: " << condition << '\n';
  std::_Exit(1);
}
#define REQUIRE(condition) Require(condition, #condition, __LINE__)

template <typename Response>
Response Ok(absl::StatusOr<Response> result) {
  if (!result.ok()) std::cerr << result.status() << '\n';
  REQUIRE(result.ok());
  return *std::move(result);
}

template <typename Request>
Request On(const std::string& map_id) {
  Request request;
  request.set_map_id(map_id);
  return request;
}

v1::FindPathRequest Trip(const std::string& map_id, v1::Location start, v1::Location goal) {
  auto find = On<v1::FindPathRequest>(map_id);
  *find.mutable_start() = std::move(start);
  *find.mutable_goal() = std::move(goal);
  return find;
}

void Apply(const Client& client, const std::string& map_id, v1::Edit change) {
  auto edit = On<v1::EditMapRequest>(map_id);
  *edit.add_edits() = std::move(change);
  Ok(client.EditMap(edit));
}

// Two corridors of three cells, with stairs at the right and a drop at the left.
void UseLevels(const Client& client) {
  auto upload = On<v1::UploadMapRequest>("tower");
  v1::Grid& grid = *upload.mutable_grid();
  grid.set_width(3);
  grid.set_height(1);
  grid.set_levels(2);
  grid.set_cells(std::string(6, '\0'));
  *grid.add_links() = pathfinder::TwoWayLink(1, AtCell(2, 0), OnLevel(1, AtCell(2, 0)), 3);
  *grid.add_links() = pathfinder::OneWayLink(2, OnLevel(1, AtCell(0, 0)), AtCell(0, 0), 1, 2);
  Ok(client.UploadMap(upload));

  v1::BatchRequest batch;
  *batch.add_queries()->mutable_find_path() = Trip("tower", AtCell(0, 0), OnLevel(1, AtCell(0, 0)));
  *batch.add_penalties() = pathfinder::PenaltyOn(OnLevel(1, CellRect(0, 0, 2, 1)), 10);
  REQUIRE(Ok(client.Batch(batch)).answers(0).find_path().path().cost() == 27);
  REQUIRE(Ok(client.CallAsync(batch).get()).answers_size() == 1);

  auto random = On<v1::GetRandomPlacesRequest>("tower");
  *random.mutable_start() = AtCell(0, 0);
  random.set_count(4);
  REQUIRE(Ok(client.GetRandomPlaces(random)).places_size() == 4);
  Ok(client.CallAsync(random).get());

  auto fleet = On<v1::PlanFleetRequest>("tower");
  v1::FleetAgent& agent = *fleet.add_agents();
  *agent.mutable_start() = AtCell(0, 0);
  *agent.mutable_goal() = AtCell(2, 0);
  REQUIRE(Ok(client.PlanFleet(fleet)).lower_bound() == 2);
  Ok(client.CallAsync(fleet).get());

  auto group = On<v1::FindGroupPathsRequest>("tower");
  *group.add_starts() = AtCell(0, 0);
  *group.mutable_goal() = AtCell(2, 0);
  REQUIRE(Ok(client.FindGroupPaths(group)).members(0).path().cost() == 2);
  Ok(client.CallAsync(group).get());

  const auto* get = v1::GetMapRequest::descriptor()->file()->service(0)->FindMethodByName("GetMap");
  v1::GetMapResponse reply;
  REQUIRE(reply.ParseFromString(
      Ok(client.Forward(*get, On<v1::GetMapRequest>("tower").SerializeAsString(), ""))));
  REQUIRE(reply.map().levels() == 2);
}

void EditAGraph(const Client& client) {
  auto upload = On<v1::UploadMapRequest>("road");
  v1::Graph& graph = *upload.mutable_graph();
  graph.set_node_count(2);
  graph.add_tails(0);
  graph.add_heads(1);
  graph.add_costs(12);
  Ok(client.UploadMap(upload));
  const v1::FindPathRequest find = Trip("road", AtNode(0), AtNode(1));
  Apply(client, "road", pathfinder::EdgeCost(0, 5));
  Apply(client, "road", pathfinder::EdgeClosed(0));
  REQUIRE(Ok(client.FindPath(find)).outcome() == v1::OUTCOME_NO_PATH);
  Apply(client, "road", pathfinder::EdgeClosed(0, false));
  REQUIRE(Ok(client.FindPath(find)).path().cost() == 5);
}

void EditAMesh(const Client& client) {
  auto upload = On<v1::UploadMapRequest>("yard");
  v1::Mesh& mesh = *upload.mutable_mesh();
  for (const auto& [x, z] : {std::pair(0, 0), std::pair(16, 0), std::pair(0, 16)}) {
    mesh.add_corners(mesh.x_size());
    mesh.add_x(x);
    mesh.add_y(0);
    mesh.add_z(z);
  }
  Ok(client.UploadMap(upload));
  const v1::FindPathRequest find = Trip("yard", AtPoint(1, 0, 1), AtPoint(5, 0, 1));
  Apply(client, "yard", pathfinder::PolygonTerrain(0, 2));
  REQUIRE(Ok(client.FindPath(find)).path().cost() == 8);
  Apply(client, "yard", pathfinder::BoxObstacle(1, AtPoint(4, -1, 0), AtPoint(6, 1, 2)));
  Apply(client, "yard", pathfinder::BoxObstacle(2, AtPoint(0, -1, 8), AtPoint(1, 1, 9), v1::UP_Y));
  REQUIRE(Ok(client.FindPath(find)).outcome() == v1::OUTCOME_GOAL_BLOCKED);
}

}  // namespace

int main(int argc, char** argv) {
  REQUIRE(argc == 2);
  const Client client(argv[1]);
  UseLevels(client);
  EditAGraph(client);
  EditAMesh(client);
}

// NOLINTEND
