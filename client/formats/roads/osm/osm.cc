#include "client/formats/roads/osm/osm.h"

#include <algorithm>
#include <exception>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/formats/roads/network/distance.h"
#include "client/formats/roads/network/islands.h"
#include "client/formats/roads/osm/profile.h"
#include "client/formats/roads/osm/restrictions.h"
#include "client/formats/text.h"
#include "osmium/io/bzip2_compression.hpp"
#include "osmium/io/gzip_compression.hpp"
#include "osmium/io/pbf_input.hpp"
#include "osmium/io/xml_input.hpp"
#include "osmium/osm.hpp"

namespace pathfinder::roads {
namespace {

// Collects the ways and restrictions in one pass over a file and their nodes in a second, so that
// memory follows the roads alone and the file may be in any order.
class Streets {
 public:
  explicit Streets(Profile profile) : profile_(profile) {}

  void Add(const osmium::Way& way) {
    const WaySpeeds speeds = SpeedsOn(way.tags(), profile_);
    if (speeds.forward == 0 && speeds.backward == 0) return;
    Street& street = streets_.emplace_back(Street{way.id(), speeds, {}});
    for (const osmium::NodeRef& node : way.nodes()) {
      street.nodes.push_back(node.ref());
      Place& place = places_[node.ref()];
      if (node.location().valid()) place.location = node.location();  // Overpass's `out geom`.
    }
  }

  void Add(const osmium::Relation& relation) {
    if (!absl::StartsWith(relation.tags().get_value_by_key("type", ""), "restriction")) return;
    const absl::string_view rule = RestrictionOn(relation.tags(), profile_);
    if (rule.empty()) {
      ++skipped_["conditional or for other traffic"];
      return;
    }
    Restriction restriction;
    restriction.only = absl::StartsWith(rule, "only_");
    restriction.u_turn = absl::EndsWith(rule, "_u_turn");
    std::vector<int64_t> via_nodes;
    bool via_way = false;
    for (const osmium::RelationMember& member : relation.members()) {
      const absl::string_view role = member.role();
      const bool is_way = member.type() == osmium::item_type::way;
      if (role == "from" && is_way) restriction.from_ways.push_back(member.ref());
      if (role == "to" && is_way) restriction.to_ways.push_back(member.ref());
      if (role == "via" && is_way) via_way = true;
      if (role == "via" && !is_way) via_nodes.push_back(member.ref());
    }
    if (via_way) {
      ++skipped_["via a way"];
    } else if (via_nodes.size() != 1) {
      ++skipped_["without one via node"];
    } else {
      restrictions_.emplace_back(std::move(restriction), via_nodes.front());
    }
  }

  void Add(const osmium::Node& node) {
    const auto found = places_.find(node.id());
    if (found == places_.end()) return;
    found->second.location = node.location();
    // Overpass may list a node again, without its tags.
    found->second.barrier |= IsBarrier(node.tags(), profile_);
  }

  bool too_large() const { return places_.size() > kMaxItems; }

  Network Build() && {
    network_.geographic = true;
    Note("costs are seconds ", profile_ == Profile::kCar ? "by car" : "on foot",
         "; map data (c) OpenStreetMap contributors");
    for (const Street& street : streets_) AddEdges(street);
    const auto missing = std::ranges::count_if(
        places_, [](const auto& entry) { return !entry.second.location.valid(); });
    if (missing > 0)
      Note(formats::Count(missing, "node"), " missing from the extract; ways are cut there");
    ApplyRestrictions();
    if (const uint32_t dropped = DropIslands(network_); dropped > 0) {
      Note("dropped ", formats::Count(dropped, "node"), " on small islands");
    }
    return std::move(network_);
  }

 private:
  struct Street {
    int64_t id;
    WaySpeeds speeds;
    std::vector<int64_t> nodes;
  };

  struct Place {
    osmium::Location location;
    bool barrier = false;
    std::optional<uint32_t> node;
  };

  // Each segment at a barrier gets a node of its own there, so a route can reach but not pass it.
  uint32_t NodeAt(int64_t id) {
    Place& place = places_.at(id);
    if (!place.node || place.barrier) {
      place.node = network_.node_count++;
      network_.x.push_back(place.location.lon());
      network_.y.push_back(place.location.lat());
      network_.node_names.push_back(absl::StrCat(id));
    }
    return *place.node;
  }

  void AddEdges(const Street& street) {
    for (size_t i = 1; i < street.nodes.size(); ++i) {
      const osmium::Location from = places_.at(street.nodes[i - 1]).location;
      const osmium::Location to = places_.at(street.nodes[i]).location;
      if (!from.valid() || !to.valid() || street.nodes[i - 1] == street.nodes[i]) continue;
      const double metres = MetresBetween(from.lon(), from.lat(), to.lon(), to.lat());
      const auto add = [&](uint32_t tail, uint32_t head, double km_per_hour) {
        if (km_per_hour == 0) return;
        network_.AddEdge(tail, head, std::max(kLeastCost, metres * 3.6 / km_per_hour));
        edge_ways_.push_back(street.id);
      };
      const uint32_t first = NodeAt(street.nodes[i - 1]);
      const uint32_t second = NodeAt(street.nodes[i]);
      add(first, second, street.speeds.forward);
      add(second, first, street.speeds.backward);
    }
  }

  void ApplyRestrictions() {
    TurnForbidder forbidder(network_, edge_ways_);
    int applied = 0;
    for (const auto& [restriction, via] : restrictions_) {
      const auto place = places_.find(via);
      if (place != places_.end() && place->second.node &&
          forbidder.Apply(restriction, *place->second.node)) {
        ++applied;
      } else {
        ++skipped_["on ways that are missing, closed or do not meet"];
      }
    }
    int skipped = 0;
    std::vector<std::string> reasons;
    for (const auto& [reason, count] : skipped_) {
      skipped += count;
      reasons.push_back(absl::StrCat(count, " ", reason));
    }
    Note("turn restrictions: ", applied, " applied, ", skipped, " skipped",
         reasons.empty() ? "" : absl::StrCat(" (", absl::StrJoin(reasons, "; "), ")"));
  }

  template <typename... Parts>
  void Note(const Parts&... parts) {
    network_.notes.push_back(absl::StrCat(parts...));
  }

  Profile profile_;
  std::vector<Street> streets_;
  absl::flat_hash_map<int64_t, Place> places_;
  std::vector<std::pair<Restriction, int64_t>> restrictions_;  // Each with its via node.
  std::map<std::string, int> skipped_;                         // Restrictions, by reason.
  Network network_;
  std::vector<int64_t> edge_ways_;
};

// A file may hold deleted objects, marked as not visible.
template <typename Object>
void AddVisible(const osmium::memory::Buffer& buffer, Streets& streets) {
  for (const Object& object : buffer.select<Object>()) {
    if (object.visible()) streets.Add(object);
  }
}

void ReadPass(const osmium::io::File& file, osmium::osm_entity_bits::type kinds, Streets& streets,
              const Progress& progress) {
  osmium::io::Reader reader(file, kinds);
  while (const osmium::memory::Buffer buffer = reader.read()) {
    AddVisible<osmium::Way>(buffer, streets);
    AddVisible<osmium::Relation>(buffer, streets);
    AddVisible<osmium::Node>(buffer, streets);
    if (streets.too_large()) break;
    progress(static_cast<double>(reader.offset()) / std::max<size_t>(1, reader.file_size()));
  }
  reader.close();
}

// What an XML file says about itself in places that libosmium passes over.
struct XmlCaveats {
  bool deletions = false;  // JOSM keeps what its user deleted, with a mark.
  bool cut_short = false;  // Overpass ends a failed reply with a remark.
};

XmlCaveats FindCaveats(const osmium::io::File& file) {
  XmlCaveats caveats;
  if (file.format() != osmium::io::file_format::xml) return caveats;
  const auto input = osmium::io::CompressionFactory::instance().create_decompressor(
      file.compression(), osmium::io::detail::open_for_reading(file.filename()));
  constexpr size_t kOverlap = 32;  // A mark may lie across two blocks.
  std::string text;
  const auto has = [&](absl::string_view mark) { return absl::StrContains(text, mark); };
  for (std::string block = input->read(); !block.empty(); block = input->read()) {
    text.erase(0, text.size() - std::min(text.size(), kOverlap));
    text += block;
    caveats.deletions |= has("action='delete'") || has("action=\"delete\"");
    caveats.cut_short |= has("<remark> runtime error") || has("<remark>runtime error");
  }
  return caveats;
}

}  // namespace

absl::StatusOr<Network> ReadOsm(const std::filesystem::path& file, Profile profile,
                                const Progress& progress) {
  Streets streets(profile);
  XmlCaveats caveats;
  try {
    // libosmium downloads a name that looks like a URL, and knows only lower-case suffixes.
    osmium::io::File input(std::filesystem::absolute(file).string());
    input.detect_format_from_suffix(absl::AsciiStrToLower(file.filename().string()));
    if (input.format() == osmium::io::file_format::unknown) {
      input.set_format(osmium::io::file_format::xml);
    }
    double done = 0;
    for (const auto kinds : {osmium::osm_entity_bits::way | osmium::osm_entity_bits::relation,
                             osmium::osm_entity_bits::node}) {
      ReadPass(input, kinds, streets, [&](double share) {
        if (progress) progress(done + share / 2);
      });
      if (streets.too_large()) {
        return formats::Invalid("its roads have over ", kMaxItems, " nodes; cut a smaller extract");
      }
      done += 0.5;
    }
    caveats = FindCaveats(input);
  } catch (const std::exception& error) {
    return formats::Invalid(error.what());
  }
  if (caveats.cut_short) {
    return formats::Invalid(
        "Overpass cut this extract short, as its <remark> of a runtime error says; fetch it again");
  }
  Network network = std::move(streets).Build();
  if (caveats.deletions) {
    network.notes.emplace_back(
        "warning: objects that JOSM marked action='delete' are still in the graph; remove them "
        "from the file");
  }
  if (network.tails.empty()) {
    return formats::Invalid("no way in it is open to the ",
                            profile == Profile::kCar ? "car" : "foot", " profile");
  }
  return network;
}

}  // namespace pathfinder::roads
