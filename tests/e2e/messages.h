// Short ways to write requests. `more` is further fields in protobuf's text format.

#ifndef PATHFINDER_TESTS_E2E_MESSAGES_H_
#define PATHFINDER_TESTS_E2E_MESSAGES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "pathfinder/v1/map_service.pb.h"
#include "pathfinder/v1/path_service.pb.h"

namespace pathfinder::test {

struct Xy {
  int x = 0;
  int y = 0;
};

// Throws if `text` does not parse.
void MergeText(const std::string& text, google::protobuf::Message& message);

template <typename Message>
Message Proto(const std::string& text) {
  Message message;
  MergeText(text, message);
  return message;
}

v1::Location CellAt(Xy cell);

// `drawing` is rows split by '/': '.' is terrain 0, '#' a wall, and a digit that terrain. The
// movement is 4-way unless `more`, which is fields of the Grid, says otherwise.
v1::UploadMapRequest DrawnUpload(const std::string& map_id, const std::string& drawing,
                                 const std::string& more = "");

// With the default movement.
v1::UploadMapRequest CellsUpload(const std::string& map_id, uint32_t width, uint32_t height,
                                 std::string cells);

// A square of terrains 2 to 9 at random, which makes plain A* visit most of it.
v1::UploadMapRequest RoughUpload(const std::string& map_id, uint32_t side, uint32_t seed = 1);

v1::GetMapRequest GetRequest(const std::string& map_id, const std::string& more = "");
v1::DeleteMapRequest DeleteRequest(const std::string& map_id);
v1::ForkMapRequest ForkRequestOf(const std::string& source_map_id, const std::string& map_id);

// Sets each of `cells` to `terrain`.
v1::EditMapRequest CellEdit(const std::string& map_id, const std::vector<Xy>& cells,
                            uint32_t terrain, const std::string& more = "");

v1::FindPathRequest FindRequest(const std::string& map_id, Xy start, Xy goal,
                                const std::string& more = "");

v1::FindPathsRequest BatchOf(const std::vector<v1::FindPathRequest>& requests,
                             const std::string& more = "");

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_E2E_MESSAGES_H_
