#ifndef PATHFINDER_CLIENT_WEB_JSON_CODEC_H_
#define PATHFINDER_CLIENT_WEB_JSON_CODEC_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/util/type_resolver.h"

namespace pathfinder::web {

// Between protobuf's JSON and its wire form, with no message built in between. Thread-safe.
class JsonCodec {
 public:
  JsonCodec();

  // An unknown field is an error.
  absl::StatusOr<std::string> ToWire(const google::protobuf::Descriptor& type,
                                     absl::string_view json) const;
  absl::StatusOr<std::string> ToJson(const google::protobuf::Descriptor& type,
                                     const std::string& wire) const;

 private:
  std::unique_ptr<google::protobuf::util::TypeResolver> types_;
};

}  // namespace pathfinder::web

#endif  // PATHFINDER_CLIENT_WEB_JSON_CODEC_H_
