#ifndef PATHFINDER_CLIENT_WEB_DROPPED_FILES_H_
#define PATHFINDER_CLIENT_WEB_DROPPED_FILES_H_

#include <cstddef>
#include <filesystem>
#include <functional>
#include <mutex>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "client/web/http/exchange.h"
#include "pathfinder/client.h"

namespace pathfinder::web {

struct ReadMap {
  v1::UploadMapRequest request;  // Only its map is set.
  std::string summary;
  std::vector<std::string> warnings;
};

struct Drop {
  std::filesystem::path folder;  // Nothing outside it may be opened.
  std::filesystem::path map;     // The folder, or a file in it.
  size_t max_unpacked_bytes;
  std::stop_token stop;
};

using MapReader = std::function<absl::StatusOr<ReadMap>(const Drop&)>;

// Uploads the map in files that were dropped on the console. Thread-safe.
//
// The body is the files, end to end. The query has `file=BYTES:NAME` for each, `map=NAME` unless
// the map is the folder of them all, `id`, and `replace=1` if that ID may be taken.
class DroppedFiles {
 public:
  // `client` must outlive this.
  DroppedFiles(const Client& client, MapReader read, size_t max_bytes)
      : client_(client), read_(std::move(read)), max_bytes_(max_bytes) {}

  Admission Admit(const Request& request) const;

 private:
  absl::StatusOr<std::string> Upload(const Request& request) const;
  absl::StatusOr<ReadMap> Read(const Request& request) const;

  const Client& client_;
  const MapReader read_;
  const size_t max_bytes_;
  mutable std::mutex reading_;  // A file can take far more memory than its size, so one at a time.
};

}  // namespace pathfinder::web

#endif  // PATHFINDER_CLIENT_WEB_DROPPED_FILES_H_
