// The values that many replies have. Each function fills a message that is empty.

#ifndef PATHFINDER_SERVER_RPC_VALUES_TO_PROTO_H_
#define PATHFINDER_SERVER_RPC_VALUES_TO_PROTO_H_

#include <algorithm>
#include <vector>

#include "pathfinder/v1/map.pb.h"
#include "server/catalog/requests.h"
#include "server/engine/core/link.h"
#include "server/engine/core/movement.h"

namespace pathfinder::rpc {

void ToProto(const MapInfo& info, v1::MapInfo& proto);
void ToProto(const Movement& movement, v1::Movement& proto);
void ToProto(const Rect& rect, v1::Rect& proto);
void ToProto(const Point& point, v1::Point& proto);
void ToProto(const Location& location, v1::Location& proto);
void ToProto(const Link& link, v1::Link& proto);

template <typename T>
void Fill(google::protobuf::RepeatedField<T>* list, const std::vector<T>& values) {
  if (values.empty()) return;
  const int count = static_cast<int>(values.size());
  list->Reserve(count);
  std::ranges::copy(values, list->AddNAlreadyReserved(count));
}

// Frees `values`, so that a long reply is not held twice over.
template <typename T>
void Fill(google::protobuf::RepeatedField<T>* list, std::vector<T>&& values) {
  const std::vector<T> taken = std::move(values);
  Fill(list, taken);
}

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_VALUES_TO_PROTO_H_
