#ifndef PATHFINDER_CLIENT_WEB_CACHED_TYPES_H_
#define PATHFINDER_CLIENT_WEB_CACHED_TYPES_H_

#include <memory>

#include "google/protobuf/util/type_resolver.h"

namespace pathfinder::web {

// Protobuf's JSON asks anew for each type of every message, and to make those from their
// descriptors takes longer than to convert a small message. This asks `source` once. Thread-safe.
std::unique_ptr<google::protobuf::util::TypeResolver> CacheTypes(
    std::unique_ptr<google::protobuf::util::TypeResolver> source);

}  // namespace pathfinder::web

#endif  // PATHFINDER_CLIENT_WEB_CACHED_TYPES_H_
