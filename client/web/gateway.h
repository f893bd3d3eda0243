#ifndef PATHFINDER_CLIENT_WEB_GATEWAY_H_
#define PATHFINDER_CLIENT_WEB_GATEWAY_H_

#include <cstddef>
#include <utility>

#include "client/web/calls.h"
#include "client/web/dropped_files.h"
#include "client/web/http/server.h"
#include "client/web/origins.h"
#include "pathfinder/client.h"

namespace pathfinder::web {

// All that `pathfinder web` serves: the API, and the console.
class Gateway : public Site {
 public:
  // `client` must outlive this. Its token is never sent, but its certificate would be.
  Gateway(const Client& client, Origins origins, MapReader read_map, size_t max_upload_bytes)
      : client_(client),
        origins_(std::move(origins)),
        calls_(client, max_upload_bytes),
        dropped_files_(client, std::move(read_map), max_upload_bytes) {}

  Admission Admit(const Request& request) const override;
  Fields HeadersOfAnyResponseTo(const Request& request) const override;

 private:
  Response Health(const Request& request) const;

  const Client& client_;
  const Origins origins_;
  const Calls calls_;
  const DroppedFiles dropped_files_;
};

}  // namespace pathfinder::web

#endif  // PATHFINDER_CLIENT_WEB_GATEWAY_H_
