// Hub labels: every cheapest route between two corners passes a hub that both of them list.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_INDEX_HUB_LABELS_H_
#define PATHFINDER_SERVER_ENGINE_MESH_INDEX_HUB_LABELS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/engine/mesh/index/corner_graph.h"

namespace pathfinder::mesh {

// For each pass, the hubs of the routes that leave its corner with the wall on that hand.
struct HubLists {
  struct Entry {
    uint32_t hub;  // A rank. They rise along a list.
    float cost;
  };

  // The next corner on the way to the hub: its own pass that lists the hub, or kAtHub.
  struct Next {
    Pass pass : 31;
    uint32_t by_passage : 1;
  };

  static constexpr Pass kAtHub = kNone >> 3;

  std::span<const Entry> At(Pass pass) const {
    return {entries.data() + first[pass], entries.data() + first[pass + 1]};
  }

  Next NextToward(uint32_t hub, Pass pass) const;
  size_t bytes() const { return BytesOf(first, entries, next); }

  std::vector<uint32_t> first;
  std::vector<Entry> entries;
  std::vector<Next> next;
};

// Immutable.
struct HubLabels {
  // Nothing if they would pass `max_bytes`, or if the work is interrupted.
  static std::optional<HubLabels> Create(const View& view, const Corners& corners,
                                         const CornerGraph& graph, size_t max_bytes);

  static constexpr size_t kBytesPerEntry = sizeof(HubLists::Entry) + sizeof(HubLists::Next);
  static size_t WorkingBytesPerCorner();

  const HubLists& from_hubs() const { return one_way_from_hubs ? *one_way_from_hubs : to_hubs; }
  size_t bytes() const {
    return to_hubs.bytes() + (one_way_from_hubs ? one_way_from_hubs->bytes() : 0);
  }

  HubLists to_hubs;
  std::optional<HubLists> one_way_from_hubs;  // Unless every link leads both ways.
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_INDEX_HUB_LABELS_H_
