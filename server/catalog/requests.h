// What the catalog is asked and what it answers.

#ifndef PATHFINDER_SERVER_CATALOG_REQUESTS_H_
#define PATHFINDER_SERVER_CATALOG_REQUESTS_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "server/engine/core/map.h"

namespace pathfinder {

struct UploadRequest {
  std::string map_id;  // Empty: derived from the content.
  // Validates and makes the map, which is to charge `meter`.
  std::function<absl::StatusOr<MapHandle>(const std::shared_ptr<MemoryMeter>& meter)> create;
  std::optional<uint64_t> expected_version;
  std::optional<absl::Duration> ttl;
  std::string request_id{};
};

struct Route {
  Location start;
  Location goal;
  Movement movement{};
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
  std::string request_id{};
};

struct MapInfo {
  std::string map_id;
  uint64_t version = 0;
  MapShape shape;
  std::optional<absl::Time> expire_time;
  std::string source_map_id;
  // False and 0 while the map is not in this server's memory.
  bool indexed = false;
  uint64_t memory_bytes = 0;
  uint64_t own_memory_bytes = 0;
  double cell_size = 0;
};

struct MapPage {
  std::vector<MapInfo> maps;
  std::string next_page_token;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_REQUESTS_H_
