// A directed graph as read from a file. The fields mean what they do in the API's Graph.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_NETWORK_NETWORK_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_NETWORK_NETWORK_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace pathfinder::roads {

// The API's limit on each of nodes, edges and forbidden turns.
inline constexpr size_t kMaxItems = 10'000'000;
// The API's least cost above zero.
inline constexpr double kLeastCost = 0.001;

struct Network {
  void AddEdge(uint32_t tail, uint32_t head, double cost) {
    tails.push_back(tail);
    heads.push_back(head);
    costs.push_back(cost);
  }

  void ForbidTurn(uint32_t from_edge, uint32_t to_edge) {
    no_turn_from.push_back(from_edge);
    no_turn_to.push_back(to_edge);
  }

  uint32_t edge_count() const { return static_cast<uint32_t>(tails.size()); }

  uint32_t node_count = 0;
  std::vector<double> x, y;  // Empty when the file has no coordinates.
  std::vector<uint32_t> tails, heads;
  std::vector<double> costs;
  bool geographic = false;
  std::vector<uint32_t> no_turn_from, no_turn_to;
  std::vector<uint32_t> closed_edges;

  // What the file calls each node; empty when that is the node's number.
  std::vector<std::string> node_names;
  // What the reader assumed, changed or left out, for the user to check.
  std::vector<std::string> notes;
  std::vector<std::string> warnings;  // What may well be misread.
};

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_NETWORK_NETWORK_H_
