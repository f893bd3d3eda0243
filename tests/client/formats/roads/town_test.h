// OpenStreetMap files drawn as letters, and routes through them.

#ifndef PATHFINDER_TESTS_CLIENT_FORMATS_ROADS_TOWN_TEST_H_
#define PATHFINDER_TESTS_CLIENT_FORMATS_ROADS_TOWN_TEST_H_

#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "tests/client/formats/roads/graph_file_test.h"

namespace pathfinder::roads {

inline constexpr double kBlockMetres = 111.195;

class TownTest : public GraphFileTest {
 protected:
  // `tags` is "key=value,key=value".
  static std::string Tags(const std::string& tags) {
    std::string xml;
    for (const absl::string_view tag : absl::StrSplit(tags, ',', absl::SkipEmpty())) {
      const std::pair<std::string, std::string> parts = absl::StrSplit(tag, '=');
      absl::StrAppendFormat(&xml, "<tag k='%s' v='%s'/>", parts.first, parts.second);
    }
    return xml;
  }

  void Way(const std::string& nodes, const std::string& tags = "highway=residential") {
    absl::StrAppendFormat(&body_, "<way id='%d'>", way_ids_[nodes] = std::ssize(body_) + 1);
    for (const char node : nodes) absl::StrAppendFormat(&body_, "<nd ref='%d'/>", node);
    absl::StrAppend(&body_, Tags(tags), "</way>\n");
  }

  // `via` is a node's letter, or ways' letters with spaces between the ways.
  void Restrict(const std::string& from, const std::string& via, const std::string& to,
                const std::string& tags) {
    const auto member = [&](const std::string& name, const char* role) {
      absl::StrAppendFormat(&body_, "<member type='%s' ref='%d' role='%s'/>",
                            name.size() == 1 ? "node" : "way",
                            name.size() == 1 ? name[0] : way_ids_[name], role);
    };
    absl::StrAppendFormat(&body_, "<relation id='%d'>", body_.size());
    member(from, "from");
    for (const absl::string_view name : absl::StrSplit(via, ' ')) member(std::string(name), "via");
    member(to, "to");
    absl::StrAppend(&body_, Tags("type=restriction," + tags), "</relation>\n");
  }

  void Crossroads() {
    for (const char* way : {"wc", "nc", "sc", "cefg"}) Way(way);
  }

  // Takes the ways and relations added so far. The nodes follow them, as in an Overpass reply.
  absl::StatusOr<Network> Load(Profile profile = Profile::kCar) {
    std::string xml = "<?xml version='1.0'?><osm version='0.6'>" + std::exchange(body_, "");
    for (int row = 0; row < std::ssize(map_); ++row) {
      for (int column = 0; map_[row][column] != '\0'; ++column) {
        const char node = map_[row][column];
        if (node == ' ') continue;
        absl::StrAppendFormat(&xml, "<node id='%d' lon='%.3f' lat='%.3f'>%s</node>\n", node,
                              column * 0.001, (1 - row) * 0.001, Tags(node_tags_[node]));
      }
    }
    options_.profile = profile;
    return Read("Town.OSM", xml + "</osm>");
  }

  static char Letter(const Network& network, uint32_t node) {
    return static_cast<char>(std::stoi(network.node_names[node]));
  }

  // The cheapest to each node, by Dijkstra's algorithm over edges.
  static std::map<char, std::string> RoutesFrom(const Network& network, char start) {
    std::set<std::pair<uint32_t, uint32_t>> forbidden;
    for (size_t i = 0; i < network.no_turn_from.size(); ++i) {
      forbidden.emplace(network.no_turn_from[i], network.no_turn_to[i]);
    }
    std::vector<char> tails(network.edge_count());
    for (uint32_t edge = 0; edge < tails.size(); ++edge)
      tails[edge] = Letter(network, network.tails[edge]);
    std::map<char, std::string> routes;
    std::set<uint32_t> taken;
    std::set<std::tuple<double, uint32_t, std::string>> queue = {
        {0, network.edge_count(), {start}}};
    while (!queue.empty()) {
      const auto [cost, last, route] = queue.extract(queue.begin()).value();
      routes.emplace(route.back(), route);
      for (uint32_t edge = 0; edge < tails.size(); ++edge) {
        if (tails[edge] != route.back() || forbidden.contains({last, edge}) ||
            !taken.insert(edge).second)
          continue;
        queue.emplace(cost + network.costs[edge], edge,
                      route + Letter(network, network.heads[edge]));
      }
    }
    return routes;
  }

  static std::string Route(const Network& network, char start, char goal) {
    return RoutesFrom(network, start)[goal];
  }

  // Ways and relations are named by its letters, whose neighbours are 0.001 degrees apart.
  std::vector<std::string> map_ = {
      " n    ",
      "wcefgh",
      " s  yz",
  };
  std::string body_;
  std::map<std::string, int64_t> way_ids_;
  std::map<char, std::string> node_tags_;
};

}  // namespace pathfinder::roads

#endif  // PATHFINDER_TESTS_CLIENT_FORMATS_ROADS_TOWN_TEST_H_
