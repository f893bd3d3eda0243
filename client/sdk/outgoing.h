#ifndef PATHFINDER_CLIENT_SDK_OUTGOING_H_
#define PATHFINDER_CLIENT_SDK_OUTGOING_H_

#include <string>

#include "google/protobuf/message.h"

namespace pathfinder::internal {

// A request, ready to be sent any number of times.
struct Outgoing {
  std::string method;
  std::string bytes;
  bool repeatable = false;  // Even after an attempt that the server may have applied.
};

// `request` is one of the API's. An edit with no `request_id` gets a random one.
Outgoing Prepare(const google::protobuf::Message& request);

}  // namespace pathfinder::internal

#endif  // PATHFINDER_CLIENT_SDK_OUTGOING_H_
