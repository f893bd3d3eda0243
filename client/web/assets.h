#ifndef PATHFINDER_CLIENT_WEB_ASSETS_H_
#define PATHFINDER_CLIENT_WEB_ASSETS_H_

#include <span>
#include <string_view>

namespace pathfinder::web {

struct Asset {
  std::string_view path;  // As in a URL.
  std::string_view type;
  std::string_view bytes;
};

// The console's files. embed.cmake writes the definition.
std::span<const Asset> Assets();

}  // namespace pathfinder::web

#endif  // PATHFINDER_CLIENT_WEB_ASSETS_H_
