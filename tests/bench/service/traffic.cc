#include "tests/bench/service/traffic.h"

#include <array>
#include <cmath>
#include <future>
#include <limits>
#include <optional>
#include <stdexcept>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "tests/e2e/messages.h"

namespace pathfinder::test {
namespace {

constexpr int kGraphNodes = 40;
constexpr int kMeshSquaresAcross = 6;

bool IsGraph(const std::string& map_id) { return map_id.starts_with("graph"); }

bool IsMesh(const std::string& map_id) { return map_id.starts_with("mesh"); }

// A server that has crashed gives UNAVAILABLE too, but then the health check fails.
bool IsAllowed(const absl::Status& status, const ServiceClient& client) {
  if (absl::IsUnavailable(status)) return client.Serving().value_or(false);
  return !absl::IsInternal(status) && !absl::IsUnknown(status) && !absl::IsDataLoss(status) &&
         !absl::IsUnimplemented(status);
}

template <typename Request>
std::unique_ptr<Request> Boxed(Request request) {
  return std::make_unique<Request>(std::move(request));
}

}  // namespace

std::string Traffic::AnyMapId() {
  return absl::StrCat(Chance(0.2) ? "graph" : Chance(0.25) ? "mesh" : "grid", Below(4));
}

std::string Traffic::Place(const std::string& map_id) {
  const int x = Below(options_.side);
  const int y = Below(options_.side);
  if (IsMesh(map_id)) return absl::StrFormat("{ point { x: %d z: %d.5 } } ", x, y);
  if (Chance(0.2)) return absl::StrFormat("{ point { x: %d.5 y: %d.5 } } ", x, y);
  if (IsGraph(map_id)) return absl::StrFormat("{ node: %d } ", Below(kGraphNodes));
  return absl::StrFormat("{ cell { x: %d y: %d } } ", x, y);
}

std::string Traffic::Places(const std::string& field, const std::string& map_id) {
  std::string text;
  for (int count = 2 + Below(3); count > 0; --count) text += field + Place(map_id);
  return text;
}

std::string Traffic::Region() {
  return absl::StrFormat("{ x: %d y: %d width: %d height: %d } ", Below(options_.side - 3),
                         Below(options_.side - 3), 1 + Below(4), 1 + Below(4));
}

std::string Traffic::AnyMovement() {
  std::string text = absl::StrCat("movement { diagonals: ", Below(5));
  if (Chance(0.2)) text += " straight_cost: 10 diagonal_cost: 14";
  if (Chance(0.2)) text += absl::StrCat(" terrain { terrain: ", Below(4), " cost: 0.5 }");
  if (Chance(0.2)) text += Chance(0.5) ? " agent_size: 2" : " agent_radius: 0.8";
  return text + " } ";
}

// The fields that every PathService request starts with.
std::string Traffic::Question(const std::string& map_id) {
  std::string text = absl::StrCat("map_id: '", map_id, "' ");
  if (IsGraph(map_id))
    return Chance(0.3) ? absl::StrCat(text, "avoid_edges: ", Below(3 * kGraphNodes), " ") : text;
  if (IsMesh(map_id))
    return Chance(0.3) ? text + "movement { terrain { terrain: 2 cost: 0.5 } } " : text;
  if (Chance(0.4)) text += AnyMovement();
  while (Chance(0.3)) text += "avoid" + Region();
  while (Chance(0.2)) text += "penalties { cost: 2 region" + Region() + "} ";
  return text;
}

v1::FindPathRequest Traffic::AnySearch() {
  const std::string id = AnyMapId();
  std::string text = Question(id) + "start" + Place(id);
  text += Chance(0.2) ? Places("goals", id) : "goal" + Place(id);
  for (const char* option :
       {"snap_radius: 2 ", "max_cost: 30 ", "max_expansions: 50 ", "algorithm: 2 ",
        "allow_partial: true ", "snap_reachable: true ", "explain: true "}) {
    if (Chance(0.2)) text += option;
  }
  static constexpr std::array kRanges = {
      "", "goal_radius: 3", "goal_radius: 4 goal_min_radius: 2 goal_sight: true", "flee_radius: 9"};
  if (IsGraph(id) && Chance(0.3)) text += "snap_to_edges: true ";
  if (!IsGraph(id))
    absl::StrAppend(&text, "form: ", Below(5), " ",
                    kRanges[Chance(0.3) ? Below(kRanges.size()) : 0]);
  return Proto<v1::FindPathRequest>(text);
}

std::string Traffic::AnyLink(const std::string& map_id, int id) {
  return absl::StrCat("{ id: ", id, " start", Place(map_id), "end", Place(map_id),
                      "cost: ", Below(3), " two_way: ", Below(2), " } ");
}

void Traffic::MakeAWorldOf(const std::string& map_id, v1::Grid& grid) {
  grid.set_levels(2);
  grid.set_cells(grid.cells() + grid.cells());
  if (Chance(0.5)) grid.set_barred(grid.cells());
  for (int id = 0; id < 8; ++id) MergeText("links" + AnyLink(map_id, id), grid);
  for (v1::Link& link : *grid.mutable_links()) link.mutable_end()->set_level(Below(2));
  if (!grid.has_movement()) grid.set_layout(static_cast<v1::Layout>(Below(v1::Layout_ARRAYSIZE)));
}

// A hilly floor of squares, each two triangles of some terrain.
v1::UploadMapRequest Traffic::AnyMesh(const std::string& map_id) {
  constexpr int kCorners = kMeshSquaresAcross + 1;
  v1::UploadMapRequest upload;
  upload.set_map_id(map_id);
  v1::Mesh& mesh = *upload.mutable_mesh();
  const double side = 1.0 * options_.side / kMeshSquaresAcross;
  for (int corner = 0; corner < kCorners * kCorners; ++corner) {
    const int column = corner % kCorners;
    const int row = corner / kCorners;
    mesh.add_x(side * column);
    mesh.add_y(Below(2));
    mesh.add_z(side * row);
    if (column == 0 || row == 0) continue;
    for (const int back : {0, 1, kCorners, 1, kCorners + 1, kCorners})
      mesh.add_corners(corner - back);
    for (int half = 0; half < 2; ++half)
      mesh.mutable_terrain()->push_back(static_cast<char>(Chance(0.3) ? Below(3) : 0));
  }
  return upload;
}

// One that only a map of that kind takes, or else one of links.
std::string Traffic::AnyEditByNumber(const std::string& map_id) {
  if (IsGraph(map_id)) {
    return absl::StrCat(
        "edge { edge: ", Below(3 * kGraphNodes),
        Chance(0.5) ? absl::StrCat(" cost: ", Below(20)) : absl::StrCat(" closed: ", Below(2)),
        " }");
  }
  if (!IsMesh(map_id) || Chance(0.2)) {
    return Chance(0.7) ? "put_link" + AnyLink(map_id, Below(12))
                       : absl::StrCat("remove_link: ", Below(12));
  }
  if (Chance(0.3))
    return absl::StrFormat("polygon { polygon: %d terrain: %d }",
                           Below(2 * kMeshSquaresAcross * kMeshSquaresAcross), Below(3));
  if (Chance(0.3)) return absl::StrCat("remove_obstacle: ", Below(6));
  std::string text = absl::StrCat("put_obstacle { bottom: -1 top: 3 id: ", Below(6));
  for (int corner = 0; corner < 3; ++corner)
    absl::StrAppend(&text, " outline { x: ", Below(options_.side), " z: ", Below(options_.side),
                    " }");
  return text + " }";
}

v1::UploadMapRequest Traffic::AnyUpload() {
  const std::string id = AnyMapId();
  if (IsMesh(id)) return AnyMesh(id);
  if (!IsGraph(id)) {
    const bool weighted = Chance(0.4);
    std::string cells(static_cast<size_t>(options_.side) * options_.side, '\0');
    for (char& cell : cells)
      cell = static_cast<char>(Chance(0.15) ? 1 : weighted ? 2 + Below(3) : 0);
    v1::UploadMapRequest upload = CellsUpload(id, options_.side, options_.side, cells);
    MergeText(Chance(0.5) ? AnyMovement() : "frame { cell_size: 1 }", *upload.mutable_grid());
    if (Chance(0.3))
      MergeText("prepared_movements { terrain { terrain: 2 cost: 9 } }", *upload.mutable_grid());
    if (Chance(0.5)) MakeAWorldOf(id, *upload.mutable_grid());
    return upload;
  }
  v1::UploadMapRequest upload;
  upload.set_map_id(id);
  v1::Graph& graph = *upload.mutable_graph();
  graph.set_node_count(kGraphNodes);
  graph.set_geographic(Chance(0.3));
  for (int node = 0; node < kGraphNodes; ++node) {
    graph.add_x(Below(80));
    graph.add_y(Below(80));
  }
  for (int edge = 0; edge < 3 * kGraphNodes; ++edge) {
    const bool forbidden = edge > 0 && Chance(0.05);  // To follow the edge before it.
    graph.add_tails(forbidden ? graph.heads(edge - 1) : Below(kGraphNodes));
    graph.add_heads(Below(kGraphNodes));
    graph.add_costs(Below(20));
    if (!forbidden) continue;
    graph.add_no_turn_from(edge - 1);
    graph.add_no_turn_to(edge);
  }
  return upload;
}

std::unique_ptr<google::protobuf::Message> Traffic::AnyRequest() {
  const std::string id = AnyMapId();
  const std::string map = absl::StrCat("map_id: '", id, "' ");
  switch (Below(30)) {
    case 0:
      return Boxed(AnyUpload());
    case 1:
      return Boxed(GetRequest(id, Chance(0.5) ? "include_data: true" : ""));
    case 2:
      if (Chance(0.3)) return Boxed(DeleteRequest(id));
      return Boxed(Proto<v1::ListMapsRequest>("page_size: 3"));
    case 3:
      return Boxed(Proto<v1::ForkMapRequest>(
          absl::StrFormat("source_map_id: '%s' map_id: '%s' ttl { seconds: 2 }", id,
                          Chance(0.5) ? AnyMapId() : absl::StrCat("match", random_()))));
    case 4:
    case 5:
    case 6:
      return Boxed(Proto<v1::EditMapRequest>(absl::StrCat(
          map, "edits { terrain: ", Below(3), " region", Region(), "} request_id: '", Below(1000),
          "' ",
          Chance(0.3) ? "keep_connected { start" + Place(id) + "goal" + Place(id) + "}" : "")));
    case 7:
    case 8: {
      std::vector<v1::FindPathRequest> searches(Below(20));
      for (v1::FindPathRequest& search : searches) search = AnySearch();
      return Boxed(BatchOf(searches, Chance(0.3) ? "time_limit { nanos: 500000 }" : ""));
    }
    case 9:
    case 10:
      return Boxed(Proto<v1::CheckPathRequest>(Question(id) + Places("waypoints", id)));
    case 11:
    case 12:
      return Boxed(Proto<v1::GetCostMatrixRequest>(Question(id) + Places("sources", id) +
                                                   Places("targets", id)));
    case 13:
    case 14:
      return Boxed(Proto<v1::GetReachableRequest>(Question(id) + "max_cost: 20 start" + Place(id)));
    case 15:
    case 16:
      return Boxed(Proto<v1::GetFlowFieldRequest>(Question(id) + Places("goals", id) +
                                                  (Chance(0.5) ? "region" + Region() : "")));
    case 17:
    case 19:
    case 20:
      return Boxed(
          Proto<v1::EditMapRequest>(absl::StrCat(map, "edits { ", AnyEditByNumber(id), " }")));
    case 21: {
      std::string text =
          Question(id) + absl::StrCat("time_limit { nanos: 2000000 } any_goal: ", Below(2), " ");
      for (int agents = 1 + Below(8); agents > 0; --agents)
        text += "agents { start" + Place(id) + "goal" + Place(id) + "} ";
      return Boxed(Proto<v1::PlanFleetRequest>(text));
    }
    case 22:
      return Boxed(Proto<v1::FindGroupPathsRequest>(Question(id) + Places("starts", id) + "goal" +
                                                    Place(id)));
    case 18:
      return Boxed(Proto<v1::BatchRequest>(
          absl::StrCat("queries { get_random_places { ", Question(id), "count: 5 start", Place(id),
                       "} }", "queries { check_path { ", Question(id), Places("waypoints", id),
                       "step_by_step: true } } avoid", Region())));
    default:
      return Boxed(AnySearch());
  }
}

// Clears one field, at any depth, or gives it a value at the edge of some range.
void Traffic::DamageField(Message& message) {
  static constexpr std::array<int64_t, 18> kIntegers = {
      0,   1,    -1,   2,       5,         63,        64,         255,       256,
      257, 8192, 8193, 100'000, INT32_MAX, INT32_MIN, UINT32_MAX, INT64_MAX, INT64_MIN};
  static constexpr std::array<double, 16> kReals = {
      0,   -0.0, -1,     0.001, 0.5,     255.9,    1e6,      1e12,
      3e9, 1e-9, 1e-320, 1e154, 1.7e308, -1.7e308, INFINITY, NAN};
  using Field = google::protobuf::FieldDescriptor;
  const auto& type = *message.GetDescriptor();
  const Field* field = type.field(Below(type.field_count()));
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  if (Chance(0.1)) return reflection.ClearField(&message, field);

  const int size = field->is_repeated() ? reflection.FieldSize(message, field) : 0;
  if (field->cpp_type() == Field::CPPTYPE_MESSAGE) {
    if (!field->is_repeated()) return DamageField(*reflection.MutableMessage(&message, field));
    return DamageField(size > 0 && Chance(0.8)
                           ? *reflection.MutableRepeatedMessage(&message, field, Below(size))
                           : *reflection.AddMessage(&message, field));
  }
  const int64_t integer = kIntegers[Below(kIntegers.size())];
  std::string value;
  switch (field->cpp_type()) {
    case Field::CPPTYPE_DOUBLE:
      value = absl::StrCat(kReals[Below(kReals.size())]);
      break;
    case Field::CPPTYPE_STRING:
      value = absl::StrCat(
          "'", Chance(0.5) ? AnyMapId() : std::string(Below(130), "a/%\" "[Below(5)]), "'");
      break;
    case Field::CPPTYPE_BOOL:
      value = Chance(0.5) ? "true" : "false";
      break;
    case Field::CPPTYPE_INT64:
      value = absl::StrCat(integer);
      break;
    case Field::CPPTYPE_UINT64:
      value = absl::StrCat(static_cast<uint64_t>(integer));
      break;
    case Field::CPPTYPE_UINT32:
      value = absl::StrCat(static_cast<uint32_t>(integer));
      break;
    default:
      value = absl::StrCat(static_cast<int32_t>(integer));
  }
  const std::unique_ptr<Message> change(message.New());
  MergeText(absl::StrCat(field->name(), ": ", value), *change);
  if (!field->is_repeated()) reflection.ClearField(&message, field);
  message.MergeFrom(*change);
  if (size > 0 && Chance(0.8)) {  // Replaces an item, so that lists still agree in length.
    reflection.SwapElements(&message, field, Below(size), size);
    reflection.RemoveLast(&message, field);
  }
}

void Traffic::DamageBytes(std::string& bytes) {
  if (bytes.empty()) return;
  const size_t position = random_() % bytes.size();
  if (Chance(0.2)) {
    bytes.resize(position);
  } else {
    bytes[position] = static_cast<char>(random_());
  }
  // Long requests take another way through the parser.
  if (Chance(0.2)) {
    while (!bytes.empty() && bytes.size() < 25'000) bytes += bytes;
  }
}

Traffic::Tally Traffic::Run(const std::string& address, absl::Time end) {
  Tally tally;
  std::optional<ServiceClient> client;
  while (absl::Now() < end) {
    if (!client || Chance(0.002)) client.emplace(address);
    const std::unique_ptr<Message> request = AnyRequest();
    const bool damaged = Chance(options_.damaged_share);
    for (int changes = damaged ? 1 + Below(3) : 0; changes > 0; --changes) DamageField(*request);
    std::string bytes = request->SerializeAsString();
    if (damaged && Chance(0.15)) DamageBytes(bytes);

    // Short, since a request for a version that will never come waits.
    PendingCall call =
        client->StartRaw(RpcPathOf(*request), bytes, absl::Milliseconds(damaged ? 30 : 5000));
    if (Chance(0.02)) call.Cancel();
    const absl::Status status = call.Wait().status();
    if (!IsAllowed(status, *client)) {
      throw std::runtime_error(absl::StrCat(status.ToString(), " from ", RpcPathOf(*request), " ",
                                            request->ShortDebugString(), " sent as ",
                                            absl::BytesToHexString(bytes.substr(0, 2000))));
    }
    ++tally[status.code()];
    absl::SleepFor(options_.pause);
  }
  return tally;
}

void RunCallers(const std::string& address, int callers, Traffic::Options options,
                absl::Duration length) {
  const absl::Time end = absl::Now() + length;
  std::vector<std::future<Traffic::Tally>> tallies;
  for (int i = 0; i < callers; ++i, ++options.seed) {
    tallies.push_back(
        std::async(std::launch::async, [=] { return Traffic(options).Run(address, end); }));
  }
  Traffic::Tally total;
  for (auto& tally : tallies) {
    for (const auto& [code, count] : tally.get()) total[code] += count;
  }
  for (const auto& [code, count] : total)
    absl::PrintF("%10d %s\n", count, absl::StatusCodeToString(code));
  if (!total.contains(absl::StatusCode::kOk)) throw std::runtime_error("no call succeeded");
}

}  // namespace pathfinder::test
