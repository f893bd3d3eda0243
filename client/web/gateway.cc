#include "client/web/gateway.h"

#include <algorithm>
#include <chrono>
#include <string>

#include "absl/strings/str_cat.h"
#include "client/web/assets.h"

namespace pathfinder::web {
namespace {

// The console runs only its own files, talks only to the gateway, and shows in no other page's
// frame.
constexpr char kContentPolicy[] =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

Response Preflight(const Request& request) {
  const absl::string_view asked = request.Header("Access-Control-Request-Headers");
  return {204,
          {{"Access-Control-Allow-Methods", "GET, POST"},
           {"Access-Control-Allow-Headers", std::string(asked.empty() ? "Content-Type" : asked)},
           {"Access-Control-Max-Age", "7200"}}};
}

Response Serve(const Asset& asset) {
  return {200,
          {{"Content-Type", std::string(asset.type)},
           {"Cache-Control", "no-cache"},
           {"Content-Security-Policy", kContentPolicy},
           {"Cross-Origin-Resource-Policy", "same-origin"},
           {"X-Frame-Options", "DENY"}},
          std::string(asset.bytes)};
}

}  // namespace

Admission Gateway::Admit(const Request& request) const {
  if (const absl::Status status = origins_.Check(request); !status.ok()) {
    return ErrorResponse(status);
  }
  if (request.method == "OPTIONS" && origins_.IsGuest(request)) return Preflight(request);
  if (const auto* method = Calls::MethodAt(request.path)) return calls_.Admit(*method, request);
  if (request.path == "/console/upload") return dropped_files_.Admit(request);

  const auto asset = std::ranges::find(Assets(), request.path, &Asset::path);
  if (asset == Assets().end() && request.path != "/healthz") {
    return ErrorResponse(
        absl::UnimplementedError(absl::StrCat("there is no RPC at ", request.path,
                                              "; one is at /pathfinder.v1.PathService/FindPath")),
        404);
  }
  if (request.method != "GET" && request.method != "HEAD") return WrongMethod("GET, HEAD");
  if (asset != Assets().end()) return Serve(*asset);
  return Reception{0, [this](Request& whole) { return Health(whole); }};
}

Fields Gateway::HeadersOfAnyResponseTo(const Request& request) const {
  Fields headers = {{"X-Content-Type-Options", "nosniff"}, {"Vary", "Origin, Accept-Encoding"}};
  if (origins_.IsGuest(request)) {
    headers.emplace_back("Access-Control-Allow-Origin", request.Header("Origin"));
  }
  return headers;
}

Response Gateway::Health(const Request& request) const {
  const absl::Status status =
      client_.CheckHealth({.timeout = std::chrono::seconds(2), .stop = request.hung_up});
  if (!status.ok()) return ErrorResponse(absl::UnavailableError(status.message()));
  return {200, {{"Content-Type", "text/plain"}}, "serving\n"};
}

}  // namespace pathfinder::web
