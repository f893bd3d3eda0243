// Tiled has an XML and a JSON form of every file. XML is turned into the JSON form, so that one
// reader serves both.

#ifndef PATHFINDER_CLIENT_FORMATS_TILED_TMX_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_TMX_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/json.h"

namespace pathfinder::formats::tiled {

// Parses a map, tileset or template. From XML, numbers stay strings, and so do CSV tiles.
absl::StatusOr<Json> ParseXmlOrJson(absl::string_view text);

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_TMX_H_
