// Builds a network from records with named fields, whether they are CSV rows or JSON objects.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_EDGE_LISTS_RECORDS_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_EDGE_LISTS_RECORDS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "client/formats/roads/network/network.h"

namespace pathfinder::roads {

using Fields = std::span<const std::string>;

// Where each known field stands in a record. Names are matched loosely: "From node" is "from".
struct Columns {
  using Column = std::optional<size_t>;
  struct Position {
    Column x, y;
    bool geographic = false;
  };

  explicit Columns(Fields names);

  // For records that have no names: from, to and, if there is a third field, cost.
  static const Columns& InOrder(size_t field_count);

  bool has_ends() const { return from && to; }
  bool lists_nodes() const { return id && at.x && at.y && !has_ends(); }

  size_t count;
  Column from, to, cost, reverse_cost, one_way, two_way, direction, type, id, geometry;
  bool is_osmnx = false;  // Each row is one directed edge, and positions may be degrees.
  Position at, from_at, to_at;
  std::string cost_name;
  // With no cost column, those that might be one under another name.
  std::vector<std::pair<size_t, std::string>> unknown;
  // Those that say nothing about an edge.
  std::vector<std::string> ignored;
};

class NetworkBuilder {
 public:
  explicit NetworkBuilder(bool undirected) : undirected_(undirected) {}

  // A node without an `id` is named by `index`.
  absl::Status AddNode(const Columns& columns, Fields fields, size_t index);
  absl::Status AddEdge(const Columns& columns, Fields fields);

  // After this, an edge may not bring in a node of its own.
  void CloseNodes() {
    nodes_closed_ = true;
    with_point_ = with_comma_ = "";  // The edges may be in another file.
  }

  absl::StatusOr<Network> Build() &&;

 private:
  enum class Direction { kForward, kBackward, kBoth };

  absl::StatusOr<uint32_t> NodeNamed(absl::string_view name);
  absl::Status Place(uint32_t node, const Columns::Position& position, Fields fields);
  void PlaceByGeometry(uint32_t tail, uint32_t head, absl::string_view text);
  absl::Status SettlePositions();
  absl::Status CheckDecimalMark(absl::string_view number);
  absl::StatusOr<Direction> DirectionOf(const Columns& columns, Fields fields) const;
  absl::Status FillMissingCosts();
  std::vector<uint32_t> OwnNumbers(bool allow_gaps) const;
  void NumberNodes();

  bool undirected_;
  bool nodes_closed_ = false;
  bool is_osmnx_ = false;
  bool placed_by_geometry_ = false;
  bool geometry_disagrees_ = false;
  std::string cost_name_;
  std::string with_point_, with_comma_;  // The first number with each decimal mark.
  std::string merged_with_comma_;        // A name such as "3,0" that was taken for "3".
  std::set<std::string> ignored_;
  absl::flat_hash_map<std::string, uint32_t> nodes_;
  Network network_;  // Until it is built, NaN marks a missing coordinate or cost.
};

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_EDGE_LISTS_RECORDS_H_
