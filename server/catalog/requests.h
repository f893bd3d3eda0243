// What the catalog is asked and what it answers.

#ifndef PATHFINDER_SERVER_CATALOG_REQUESTS_H_
#define PATHFINDER_SERVER_CATALOG_REQUESTS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "server/map/graph.h"
#include "server/map/grid.h"
#include "server/store/store.h"

namespace pathfinder {

struct GridUpload {
  GridHeader header;
  absl::string_view cells;  // Borrowed for the length of the call.
};

struct UploadRequest {
  std::string map_id;  // Empty: derived from the content.
  std::variant<GridUpload, GraphData> data;
  std::optional<uint64_t> expected_version;
  std::optional<absl::Duration> ttl;
};

struct Route {
  Location start;
  Location goal;
};

struct EditRequest {
  std::string map_id;
  std::vector<Edit> edits;
  std::optional<uint64_t> expected_version;
  std::string request_id;
  std::vector<Route> keep_connected;
};

struct ForkRequest {
  std::string source_map_id;
  std::string map_id;
  std::optional<absl::Duration> ttl;
};

// The last two are false and 0 while the map is not in this server's memory.
struct MapInfo : MapSummary {
  bool indexed = false;
  uint64_t memory_bytes = 0;
};

struct MapPage {
  std::vector<MapInfo> maps;
  std::string next_page_token;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_REQUESTS_H_
