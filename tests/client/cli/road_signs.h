// What an OpenStreetMap file plainly forbids a car, by node ID, read without the importer.

#ifndef PATHFINDER_TESTS_CLIENT_CLI_ROAD_SIGNS_H_
#define PATHFINDER_TESTS_CLIENT_CLI_ROAD_SIGNS_H_

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "osmium/io/pbf_input.hpp"
#include "osmium/osm.hpp"

namespace pathfinder::test {

class RoadSigns {
 public:
  using Nodes = std::vector<int64_t>;

  // From the node before the turn to the one after it.
  struct Rule {
    Nodes nodes;
    bool only;
  };

  explicit RoadSigns(const std::filesystem::path& file) {
    osmium::io::Reader reader(file.string());
    while (const osmium::memory::Buffer buffer = reader.read()) {
      for (const osmium::Node& node : buffer.select<osmium::Node>()) Add(node);
      for (const osmium::Way& way : buffer.select<osmium::Way>()) Add(way);
      for (const osmium::Relation& relation : buffer.select<osmium::Relation>()) Add(relation);
    }
  }

  const std::vector<Rule>& rules() const { return rules_; }

  Nodes StepsFrom(int64_t node) const {
    Nodes next;
    for (auto step = steps_.lower_bound({node, 0});
         step != steps_.end() && step->first.first == node; ++step) {
      next.push_back(step->first.second);
    }
    return next;
  }

  // Empty if the route breaks nothing.
  std::string FaultIn(const Nodes& route) const {
    bool left_main_road = false;
    bool went_local = false;
    for (size_t i = 1; i < route.size(); ++i) {
      const auto step = steps_.find({route[i - 1], route[i]});
      if (step == steps_.end()) return absl::StrCat("a closed or one-way road to node ", route[i]);
      if (step->second == Road::kMain && went_local) {
        return absl::StrCat("through traffic before node ", route[i]);
      }
      left_main_road = left_main_road || step->second == Road::kMain;
      went_local = went_local || (left_main_road && step->second == Road::kLocal);
      if (i + 1 == route.size()) break;
      if (closed_.contains(route[i])) return absl::StrCat("a barrier at node ", route[i]);
      if (route[i + 1] == route[i - 1] && StepsFrom(route[i]).size() > 1 &&
          !turning_circles_.contains(route[i])) {
        return absl::StrCat("a U-turn in the road at node ", route[i]);
      }
    }
    for (const auto& [nodes, only] : rules_) {
      for (auto start = route.begin(); route.end() - start > 2; ++start) {
        const auto [sign, driven] = std::mismatch(nodes.begin(), nodes.end(), start, route.end());
        const bool strays =
            sign - nodes.begin() >= 2 && sign != nodes.end() && driven != route.end();
        if (only ? strays : sign == nodes.end()) return absl::StrCat("a turn at node ", nodes[1]);
      }
    }
    return "";
  }

 private:
  enum class Road { kLocal, kMinor, kMain };

  static std::string AccessOf(const osmium::TagList& tags) {
    for (const char* key : {"motorcar", "motor_vehicle", "vehicle", "access"}) {
      if (tags.has_key(key)) return tags[key];
    }
    return "";
  }

  static bool IsClosed(const std::string& access) {
    return access == "no" || access == "private" || access == "delivery" || access == "permit";
  }

  void Add(const osmium::Node& node) {
    const osmium::TagList& tags = node.tags();
    const std::string access = AccessOf(tags);
    const bool is_place = tags.has_tag("amenity", "parking") || tags.has_tag("highway", "crossing");
    const bool blocks = tags.has_tag("barrier", "bollard") || tags.has_tag("barrier", "block");
    if ((IsClosed(access) && !is_place) || (blocks && access.empty())) {
      closed_.insert(node.id());
    }
    if (tags.has_tag("highway", "turning_circle") || tags.has_tag("highway", "mini_roundabout")) {
      turning_circles_.insert(node.id());
    }
  }

  void Add(const osmium::Way& way) {
    const osmium::TagList& tags = way.tags();
    const std::string highway = tags.get_value_by_key("highway", "");
    const std::string access = AccessOf(tags);
    const std::set<std::string> paths = {"",     "footway",    "steps", "cycleway",
                                         "path", "pedestrian", "track"};
    if (IsClosed(access) || (paths.contains(highway) && access.empty())) return;
    const Road road = access == "destination" || access == "customers" ? Road::kLocal
                      : highway != "service"                           ? Road::kMain
                                                                       : Road::kMinor;
    const bool forward_only = tags.has_tag("oneway", "yes") ||
                              (tags.has_tag("junction", "roundabout") && !tags.has_key("oneway"));
    Nodes& nodes = ways_[way.id()];
    for (const osmium::NodeRef& node : way.nodes()) nodes.push_back(node.ref());
    for (size_t i = 1; i < nodes.size(); ++i) {
      if (!tags.has_tag("oneway", "-1")) steps_[{nodes[i - 1], nodes[i]}] = road;
      if (!forward_only) steps_[{nodes[i], nodes[i - 1]}] = road;
    }
  }

  // The way's nodes from its end `first`. Empty if that is no end of it.
  Nodes From(int64_t way, int64_t first) {
    Nodes nodes = ways_[way];
    if (!nodes.empty() && nodes.front() != first) std::ranges::reverse(nodes);
    return nodes.size() > 1 && nodes.front() == first ? nodes : Nodes();
  }

  void Add(const osmium::Relation& relation) {
    const std::string rule = relation.tags().get_value_by_key("restriction", "");
    std::map<std::string, int64_t> members;
    Nodes via_ways;
    for (const osmium::RelationMember& member : relation.members()) {
      members[member.role()] = member.ref();
      if (member.role() == std::string("via") && member.type() == osmium::item_type::way) {
        via_ways.push_back(member.ref());
      }
    }
    const Nodes from = ways_[members["from"]];
    if (rule.empty() || from.size() < 2) return;
    for (Nodes nodes : {Nodes{from[1], from[0]}, Nodes{from.end()[-2], from.back()}}) {
      bool meets = !via_ways.empty() || nodes.back() == members["via"];
      for (const int64_t way : via_ways) {
        const Nodes via = From(way, nodes.back());
        meets = meets && !via.empty();
        if (meets) nodes.insert(nodes.end(), via.begin() + 1, via.end());
      }
      const Nodes to = From(members["to"], nodes.back());
      if (!meets || to.empty()) continue;
      nodes.push_back(to[1]);
      rules_.push_back({nodes, rule.starts_with("only_")});
    }
  }

  std::map<std::pair<int64_t, int64_t>, Road> steps_;
  std::map<int64_t, Nodes> ways_;
  std::set<int64_t> closed_;
  std::set<int64_t> turning_circles_;
  std::vector<Rule> rules_;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_CLIENT_CLI_ROAD_SIGNS_H_
