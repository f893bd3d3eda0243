#ifndef PATHFINDER_CLIENT_WEB_HTTP_GZIP_H_
#define PATHFINDER_CLIENT_WEB_HTTP_GZIP_H_

#include <zlib.h>

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "client/web/http/exchange.h"

namespace pathfinder::web {

// Compresses the response, if the request allows that and it is long enough to gain.
void CompressFor(const Request& request, Response& response);

// Inflates gzip as it arrives, a block at a time, so that a bomb can be stopped early.
class Inflater {
 public:
  Inflater();
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater();

  // Stops at the first error of `take`.
  absl::Status Add(absl::string_view bytes,
                   absl::FunctionRef<absl::Status(absl::string_view)> take);

  // Fails if what was added stops short of an end.
  absl::Status Finish() const;

 private:
  z_stream stream_ = {};
  bool at_end_ = true;
};

}  // namespace pathfinder::web

#endif  // PATHFINDER_CLIENT_WEB_HTTP_GZIP_H_
