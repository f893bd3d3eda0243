// sdk_user ADDRESS: a program written against the SDK of release 1.0, using every public name in
// its header. It stands for users' code, so it is never edited: if it breaks, mend the SDK.
// NOLINTBEGIN

#include <chrono>
#include <cstdlib>
#include <future>
#include <iostream>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <type_traits>
#include <utility>

#include "pathfinder/client.h"

namespace {

namespace v1 = pathfinder::v1;
using namespace std::chrono_literals;
using pathfinder::AtCell;
using pathfinder::CallOptions;
using pathfinder::Client;
using pathfinder::ResultOf;

static_assert(std::is_same_v<ResultOf<v1::GetMapRequest>, absl::StatusOr<v1::GetMapResponse>>);
static_assert(std::is_nothrow_move_constructible_v<Client>);
static_assert(std::is_nothrow_move_assignable_v<Client>);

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

// Makes a call in each of the four ways, and gives the last answer.
template <typename Request>
auto EveryWay(const Client& client,
              ResultOf<Request> (Client::*call)(const Request&, const CallOptions&) const,
              const Request& request) {
  Ok((client.*call)(request, CallOptions{.timeout = 20s}));
  std::future<ResultOf<Request>> future = client.CallAsync(request);
  Ok(future.get());
  Ok(client.CallAsync(request, CallOptions{.timeout = 20s}).get());
  auto promise = std::make_shared<std::promise<ResultOf<Request>>>();
  client.CallAsync(request,
                   [promise](ResultOf<Request> result) { promise->set_value(std::move(result)); });
  return Ok(promise->get_future().get());
}

// ...
// ##.
// ...
void UploadBend(const Client& client) {
  auto upload = On<v1::UploadMapRequest>("bend");
  upload.mutable_grid()->set_width(3);
  upload.mutable_grid()->set_height(3);
  upload.mutable_grid()->set_cells(std::string("\0\0\0\1\1\0\0\0\0", 9));
  REQUIRE(Ok(client.UploadMap(upload)).map().version() == 1);
  REQUIRE(EveryWay(client, &Client::UploadMap, upload).map().width() == 3);
}

v1::FindPathRequest RoundTheBend(const std::string& map_id) {
  auto find = On<v1::FindPathRequest>(map_id);
  *find.mutable_start() = AtCell(0, 0);
  *find.mutable_goal() = AtCell(0, 2);
  return find;
}

void AskAboutAGrid(const Client& client) {
  const v1::FindPathRequest find = RoundTheBend("bend");
  REQUIRE(Ok(client.FindPath(find)).outcome() == v1::OUTCOME_FOUND);
  REQUIRE(EveryWay(client, &Client::FindPath, find).path().cost() == 6);

  v1::FindPathsRequest batch;
  *batch.add_requests() = find;
  REQUIRE(Ok(client.FindPaths(batch)).results_size() == 1);
  REQUIRE(EveryWay(client, &Client::FindPaths, batch).results(0).response().path().cost() == 6);

  auto check = On<v1::CheckPathRequest>("bend");
  *check.add_waypoints() = AtCell(0, 0);
  *check.add_waypoints() = AtCell(0, 2);
  REQUIRE(!Ok(client.CheckPath(check)).clear());
  REQUIRE(EveryWay(client, &Client::CheckPath, check).blocked_cell().y() == 1);

  auto matrix = On<v1::GetCostMatrixRequest>("bend");
  *matrix.add_sources() = AtCell(0, 0);
  *matrix.add_targets() = AtCell(2, 1);
  REQUIRE(Ok(client.GetCostMatrix(matrix)).costs_size() == 1);
  REQUIRE(EveryWay(client, &Client::GetCostMatrix, matrix).costs(0) == 3);

  auto reach = On<v1::GetReachableRequest>("bend");
  *reach.mutable_start() = AtCell(0, 0);
  reach.set_max_cost(2);
  REQUIRE(Ok(client.GetReachable(reach)).x_size() == 3);
  REQUIRE(EveryWay(client, &Client::GetReachable, reach).costs_size() == 3);

  auto flow = On<v1::GetFlowFieldRequest>("bend");
  *flow.add_goals() = AtCell(0, 2);
  REQUIRE(Ok(client.GetFlowField(flow)).directions().size() == 9);
  REQUIRE(EveryWay(client, &Client::GetFlowField, flow).directions()[6] == 8);
}

void ManageMaps(const Client& client) {
  auto fork = On<v1::ForkMapRequest>("match");
  fork.set_source_map_id("bend");
  REQUIRE(Ok(client.ForkMap(fork)).map().map_id() == "match");
  fork.set_map_id("spare");
  REQUIRE(Ok(client.CallAsync(fork).get()).map().map_id() == "spare");

  auto edit = On<v1::EditMapRequest>("match");
  v1::Edit& opening = *edit.add_edits();
  opening.mutable_region()->set_y(1);
  opening.mutable_region()->set_width(1);
  opening.mutable_region()->set_height(1);
  opening.set_terrain(0);
  REQUIRE(Ok(client.EditMap(edit)).map().map_id() == "match");
  EveryWay(client, &Client::EditMap, edit);
  REQUIRE(Ok(client.FindPath(RoundTheBend("match"))).path().cost() == 2);

  auto get = On<v1::GetMapRequest>("match");
  get.set_include_data(true);
  REQUIRE(Ok(client.GetMap(get)).grid().cells() == std::string("\0\0\0\0\1\0\0\0\0", 9));
  REQUIRE(EveryWay(client, &Client::GetMap, get).map().height() == 3);

  REQUIRE(Ok(client.ListMaps({})).maps_size() == 3);
  Ok(client.DeleteMap(On<v1::DeleteMapRequest>("match")));
  Ok(client.CallAsync(On<v1::DeleteMapRequest>("spare")).get());
  REQUIRE(absl::IsNotFound(client.GetMap(get).status()));
  REQUIRE(EveryWay(client, &Client::ListMaps, v1::ListMapsRequest()).maps_size() == 1);
}

void AskAboutAGraph(const Client& client) {
  auto upload = On<v1::UploadMapRequest>("road");
  v1::Graph& graph = *upload.mutable_graph();
  graph.set_node_count(2);
  for (const double x : {0, 10}) {
    graph.add_x(x);
    graph.add_y(0);
  }
  graph.add_tails(0);
  graph.add_heads(1);
  graph.add_costs(12);
  Ok(client.UploadMap(upload));

  auto find = On<v1::FindPathRequest>("road");
  *find.mutable_start() = pathfinder::AtNode(0);
  *find.mutable_goal() = pathfinder::AtPoint(9.5, 0.5);
  REQUIRE(Ok(client.FindPath(find)).path().cost() == 12);
}

void UseOptions(const std::string& address) {
  // Designators must come in the members' order, so this holds that too.
  pathfinder::ClientOptions options{.tls = std::nullopt,
                                    .token = "secret",
                                    .timeout = 20s,
                                    .max_attempts = 2,
                                    .initial_backoff = 1ms,
                                    .max_backoff = 2ms};
  Client first(address, options);
  Client client(std::move(first));
  REQUIRE(client.CheckHealth(CallOptions{.timeout = 20s}).ok());

  std::stop_source stop;
  stop.request_stop();
  const CallOptions stopped{.timeout = std::nullopt, .stop = stop.get_token()};
  REQUIRE(absl::IsCancelled(client.FindPath(RoundTheBend("bend"), stopped).status()));
  auto status = std::make_shared<std::promise<absl::Status>>();
  client.CallAsync(
      RoundTheBend("bend"),
      [status](ResultOf<v1::FindPathRequest> result) { status->set_value(result.status()); },
      stopped);
  REQUIRE(absl::IsCancelled(status->get_future().get()));

  options.tls = pathfinder::TlsOptions{
      .ca_pem = "", .client_cert_pem = "a certificate without its key", .client_key_pem = ""};
  client = Client(address, options);
  REQUIRE(absl::IsInvalidArgument(client.CheckHealth()));
}

}  // namespace

int main(int argc, char** argv) {
  REQUIRE(argc == 2);
  const Client client(argv[1]);
  REQUIRE(client.CheckHealth().ok());
  UploadBend(client);
  AskAboutAGrid(client);
  ManageMaps(client);
  AskAboutAGraph(client);
  UseOptions(argv[1]);
}

// NOLINTEND
