// HTTP requests and responses, apart from how they travel.

#ifndef PATHFINDER_CLIENT_WEB_HTTP_EXCHANGE_H_
#define PATHFINDER_CLIENT_WEB_HTTP_EXCHANGE_H_

#include <cstddef>
#include <functional>
#include <stop_token>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace pathfinder::web {

using Fields = std::vector<std::pair<std::string, std::string>>;

// The first with that name, in any letter case. Empty if there is none.
absl::string_view FieldOf(const Fields& fields, absl::string_view name);

struct Request {
  absl::string_view Header(absl::string_view name) const { return FieldOf(headers, name); }
  std::string MediaType() const;  // Content-Type in lower case, without parameters.

  std::string method;
  std::string path;
  Fields query;
  Fields headers;
  std::string body;  // Inflated.
  std::stop_token hung_up;
  // Before a large reply is built, asks for that many bytes until it has been sent.
  std::function<absl::Status(size_t)> reserve_for_reply;
};

struct Response {
  int status = 200;
  Fields headers = {};
  std::string body = {};
};

// How to take a request whose headers have been accepted.
struct Reception {
  size_t max_body_bytes = 0;  // As sent, and once inflated.
  std::function<Response(Request&)> answer;
};

// What follows from a request's headers: a response that needs no body, or a way to get one.
using Admission = std::variant<Response, Reception>;

// The Connect protocol's form of an error. Unless it is given, the HTTP status is that protocol's.
Response ErrorResponse(const absl::Status& error, int http_status = 0);

Response WrongMethod(absl::string_view allowed);
Response WrongMediaType(absl::string_view allowed);

}  // namespace pathfinder::web

#endif  // PATHFINDER_CLIENT_WEB_HTTP_EXCHANGE_H_
