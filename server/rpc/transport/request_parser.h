// Bytes to a request, within the limits that its RPC declares.

#ifndef PATHFINDER_SERVER_RPC_TRANSPORT_REQUEST_PARSER_H_
#define PATHFINDER_SERVER_RPC_TRANSPORT_REQUEST_PARSER_H_

#include <cstddef>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"

namespace pathfinder::rpc {

// For every call that declares no other.
inline constexpr size_t kMaxRequestBytes = size_t{16} << 20;

// The most items that one repeated field may have in a whole request.
struct ListLimit {
  const google::protobuf::FieldDescriptor* field;
  size_t max_items;
};

template <typename Message>
ListLimit Limit(int field_number, size_t max_items) {
  return {Message::descriptor()->FindFieldByNumber(field_number), max_items};
}

using ListLimits = std::vector<ListLimit>;

inline ListLimits operator+(ListLimits some, const ListLimits& more) {
  some.insert(some.end(), more.begin(), more.end());
  return some;
}

// Immutable, and so thread-safe.
class RequestParser {
 public:
  // Throws std::logic_error if a list within `type` has no limit, so such a server does not start.
  RequestParser(const google::protobuf::Descriptor& type, const ListLimits& limits);

  // Lists that are too long are refused before they are parsed: two bytes on the wire can become a
  // hundred in memory.
  absl::Status Parse(absl::string_view bytes, google::protobuf::Message& message) const;

 private:
  using Counts = absl::flat_hash_map<const google::protobuf::FieldDescriptor*, size_t>;

  void RequireLimits(const google::protobuf::Descriptor& type) const;
  absl::Status CheckListLengths(const google::protobuf::Descriptor& type,
                                absl::string_view bytes) const;

  Counts max_items_;
};

// For the Request of `Rpc`, with its Limits().
template <typename Rpc>
const RequestParser& ParserFor() {
  static const RequestParser kParser(*Rpc::Request::descriptor(), Rpc::Limits());
  return kParser;
}

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_REQUEST_PARSER_H_
