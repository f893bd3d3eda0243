#include "client/formats/roads/osm/osm.h"

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/formats/roads/network/distance.h"
#include "client/formats/roads/network/islands.h"
#include "client/formats/roads/osm/profile.h"
#include "client/formats/roads/osm/turns/local_roads.h"
#include "client/formats/roads/osm/turns/restrictions.h"
#include "client/formats/roads/osm/turns/u_turns.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::roads {
namespace {

constexpr int64_t kHalfTurn = 1'800'000'000;  // 180 degrees, as a Location counts.

// For a node that the file gives only a location. It is far below the IDs of JOSM's new nodes.
int64_t IdOfLocation(osmium::Location location) {
  return std::numeric_limits<int64_t>::min() + (location.x() + kHalfTurn) * (kHalfTurn + 1) +
         (location.y() + kHalfTurn / 2);
}

// The newest version of each element, in the order in which they first came. Versions are listed
// together, as in a history file; an element that is listed again later is not taken twice.
template <typename Value>
class Newest {
 public:
  // `value` is unset if this version is deleted, or of no interest.
  void Put(const Element& element, std::optional<Value> value) {
    if (element.id == last_id_ && element.version < last_version_) return;
    last_id_ = element.id;
    last_version_ = element.version;
    const auto known = element.id == 0 ? indexes_.end() : indexes_.find(element.id);
    if (known != indexes_.end()) {
      auto& [version, index] = known->second;
      if (element.version <= version && !element.deleted) return;
      version = element.version;
      values_[index] = std::move(value);
    } else if (value) {
      indexes_.try_emplace(element.id, element.version, values_.size());
      values_.push_back(std::move(value));
    }
  }

  std::vector<std::optional<Value>>& values() { return values_; }

 private:
  std::vector<std::optional<Value>> values_;
  absl::flat_hash_map<int64_t, std::pair<int64_t, size_t>> indexes_;  // With the version.
  int64_t last_id_ = 0;
  int64_t last_version_ = 0;
};

// Collects the ways and restrictions in one pass over a file and their nodes in a second, so that
// memory follows the roads alone and the file may be in any order.
class Streets {
 public:
  explicit Streets(Profile profile) : profile_(profile) {}

  absl::Status Add(const Element& element) {
    if (element.type == ElementType::kNode) AddNode(element);
    if (element.type == ElementType::kWay) streets_.Put(element, StreetOf(element));
    if (element.type == ElementType::kRelation) signs_.Put(element, SignOf(element));
    if (places_.size() <= kMaxItems && references_ <= 2 * kMaxItems) return absl::OkStatus();
    return formats::Invalid("its roads have over ", kMaxItems,
                            " nodes or edges; cut a smaller extract");
  }

  absl::StatusOr<Network> Build() && {
    graph_.geographic = true;
    Note("costs are seconds ", profile_ == Profile::kCar ? "by car" : "on foot",
         "; map data (c) OpenStreetMap contributors");
    for (const std::optional<Street>& street : streets_.values()) {
      if (street) AddEdges(*street);
    }
    if (graph_.tails.empty()) return WhyThereAreNoEdges();
    if (!missing_.empty()) {
      Note(formats::Count(missing_.size(), "node"),
           " missing from the extract; ways are cut there");
    }
    if (lacks_node_ids_) {
      graph_.warnings.emplace_back(
          "ways have positions but no node IDs, so they are joined wherever they share a position, "
          "and barriers and most restrictions are lost; ask Overpass for 'out body'");
    }
    ForbidTurns();
    Network network = std::move(graph_);
    if (const uint32_t dropped = DropIslands(network); dropped > 0) {
      network.notes.push_back("dropped " + formats::Count(dropped, "node") + " on small islands");
    }
    return network;
  }

 private:
  struct Street {
    int64_t id;
    Lanes lanes;
    std::vector<int64_t> nodes;
  };

  struct Sign {
    Restriction restriction;
    std::vector<int64_t> via_nodes;
    bool binds = false;
  };

  struct Place {
    osmium::Location location;
    int64_t version = 0;
    std::optional<uint32_t> node;
    Access access = Access::kOpen;
    bool turning_circle = false;
  };

  std::optional<Street> StreetOf(const Element& way) {
    has_tagged_ways_ = has_tagged_ways_ || !way.tags.pairs.empty();
    Street street = {way.id, LanesOf(way.tags, profile_), {}};
    if (way.deleted || !street.lanes.any_open()) return std::nullopt;
    references_ += 1 + way.nodes.size();
    for (const auto& [id, location] : way.nodes) {
      const bool lacks_id = id == 0 && location.valid();
      lacks_node_ids_ = lacks_node_ids_ || lacks_id;
      Place& place = places_[street.nodes.emplace_back(lacks_id ? IdOfLocation(location) : id)];
      if (location.valid()) place.location = location;  // Overpass's `out geom`.
    }
    return street;
  }

  std::optional<Sign> SignOf(const Element& relation) {
    if (relation.deleted || !absl::StartsWith(relation.tags["type"], "restriction")) {
      return std::nullopt;
    }
    const absl::string_view rule = RestrictionOn(relation.tags, profile_);
    references_ += 1 + relation.members.size();
    Sign sign;
    sign.binds = !rule.empty();
    sign.restriction.only = absl::StartsWith(rule, "only_");
    sign.restriction.u_turn = absl::EndsWith(rule, "_u_turn");
    for (const auto& [type, id, role] : relation.members) {
      const bool is_way = type == ElementType::kWay;
      if (role == "from" && is_way) sign.restriction.from_ways.push_back(id);
      if (role == "to" && is_way) sign.restriction.to_ways.push_back(id);
      if (role == "via") (is_way ? sign.restriction.via_ways : sign.via_nodes).push_back(id);
    }
    return sign;
  }

  void AddNode(const Element& node) {
    const auto found = places_.find(node.id);
    if (found == places_.end() || node.version < found->second.version) return;
    Place& place = found->second;
    if (node.version > place.version) place = {place.location, node.version, std::nullopt};
    // Overpass may list a node again, without its tags or its location.
    if (node.location.valid()) place.location = node.location;
    if (node.deleted) place.location = osmium::Location();
    place.access = std::min(place.access, AccessThrough(node.tags, profile_));
    place.turning_circle = place.turning_circle || IsTurningCircle(node.tags);
  }

  absl::Status WhyThereAreNoEdges() {
    if (!missing_.empty()) {
      return formats::Invalid(
          "its ways' nodes are missing; ask Overpass for them with '(._;>;); out body;'");
    }
    return formats::Invalid(
        "no way in it is open to the ", profile_ == Profile::kCar ? "car" : "foot", " profile",
        has_tagged_ways_ ? "" : ": it has no ways with tags",
        streets_.values().empty() ? "" : ", but for deleted ones and those that list no nodes");
  }

  // Each segment at a barrier gets a node of its own there, so a route can reach but not pass it.
  uint32_t NodeAt(int64_t id) {
    Place& place = places_.at(id);
    if (place.node && place.access != Access::kClosed) return *place.node;
    place.node = graph_.node_count;
    // A road that crosses longitude 180 is cut there, with a node on each side of the map.
    if (std::abs(place.location.x()) == kHalfTurn && place.access != Access::kClosed) {
      place.node = on_antimeridian_.try_emplace(place.location.y(), *place.node).first->second;
    }
    if (place.turning_circle) graph_.turning_circles.insert(*place.node);
    if (place.node < graph_.node_count) return *place.node;
    graph_.x.push_back(place.location.lon());
    graph_.y.push_back(place.location.lat());
    graph_.node_names.push_back(id == IdOfLocation(place.location)
                                    ? absl::StrFormat("%.7f,%.7f", graph_.x.back(), graph_.y.back())
                                    : absl::StrCat(id));
    return graph_.node_count++;
  }

  void AddEdges(const Street& street) {
    for (const int64_t id : street.nodes) {
      if (!places_.at(id).location.valid()) missing_.insert(id);
    }
    for (size_t i = 1; i < street.nodes.size(); ++i) {
      const Place& from = places_.at(street.nodes[i - 1]);
      const Place& to = places_.at(street.nodes[i]);
      if (!from.location.valid() || !to.location.valid() || &from == &to) continue;
      const double metres = MetresBetween(from.location.lon(), from.location.lat(),
                                          to.location.lon(), to.location.lat());
      const auto add = [&](uint32_t tail, uint32_t head, const Lane& lane) {
        if (lane.access == Access::kClosed || tail == head) return;
        graph_.originals.push_back(graph_.edge_count());
        graph_.AddEdge(tail, head, std::max(kLeastCost, metres * 3.6 / lane.km_per_hour));
        graph_.ways.push_back(street.id);
        graph_.local.push_back(lane.access == Access::kLocal || from.access == Access::kLocal ||
                               to.access == Access::kLocal);
      };
      const uint32_t first = NodeAt(street.nodes[i - 1]);
      const uint32_t second = NodeAt(street.nodes[i]);
      add(first, second, street.lanes.forward);
      add(second, first, street.lanes.backward);
    }
  }

  void ForbidTurns() {
    std::vector<Restriction> restrictions;
    std::map<std::string, size_t> skipped;  // By reason.
    for (std::optional<Sign>& sign : signs_.values()) {
      if (!sign) continue;
      if (!sign->binds) {
        ++skipped["conditional or for other traffic"];
      } else if (sign->via_nodes.size() != (sign->restriction.via_ways.empty() ? 1 : 0)) {
        ++skipped["whose via is neither one node nor ways"];
      } else {
        for (const int64_t via : sign->via_nodes) sign->restriction.via_node = places_[via].node;
        restrictions.push_back(std::move(sign->restriction));
      }
    }
    const AppliedRestrictions applied = ApplyRestrictions(restrictions, graph_);
    ForbidUTurns(applied.hindrances, graph_);
    ForbidThroughTraffic(graph_);

    skipped["on ways that are missing, closed or do not meet"] =
        restrictions.size() - applied.count;
    size_t total = 0;
    std::vector<std::string> reasons;
    for (const auto& [reason, count] : skipped) {
      total += count;
      if (count > 0) reasons.push_back(absl::StrCat(count, " ", reason));
    }
    Note("turn restrictions: ", applied.count, " applied, ", total, " skipped",
         reasons.empty() ? "" : absl::StrCat(" (", absl::StrJoin(reasons, "; "), ")"));
  }

  template <typename... Words>
  void Note(const Words&... words) {
    graph_.notes.push_back(absl::StrCat(words...));
  }

  Profile profile_;
  Newest<Street> streets_;
  Newest<Sign> signs_;
  absl::flat_hash_map<int64_t, Place> places_;
  absl::flat_hash_map<int32_t, uint32_t> on_antimeridian_;  // Nodes, by latitude.
  absl::flat_hash_set<int64_t> missing_;
  size_t references_ = 0;  // From the ways and restrictions kept.
  bool has_tagged_ways_ = false;
  bool lacks_node_ids_ = false;
  RoadGraph graph_;
};

}  // namespace

absl::StatusOr<Network> ReadOsm(const std::filesystem::path& file, OsmEncoding encoding,
                                Profile profile, const Progress& progress) {
  const auto read = encoding == OsmEncoding::kPbf    ? ReadPbfElements
                    : encoding == OsmEncoding::kJson ? ReadJsonElements
                                                     : ReadXmlElements;
  Streets streets(profile);
  for (const bool of_nodes : {false, true}) {
    const auto add = [&](const Element& element) { return streets.Add(element); };
    const auto report = [&](double share) {
      if (progress) progress((of_nodes ? 0.5 : 0) + share / 2);
    };
    RETURN_IF_ERROR(read(file, {of_nodes, add, report}));
  }
  return std::move(streets).Build();
}

}  // namespace pathfinder::roads
