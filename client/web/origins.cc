#include "client/web/origins.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/web/http/sockets.h"

namespace pathfinder::web {

absl::StatusOr<Origins> Origins::Create(const std::vector<std::string>& allowed,
                                        const std::string& listen, bool tls) {
  Origins origins;
  origins.scheme_ = tls ? "https://" : "http://";
  origins.hosts_ = {"localhost", absl::AsciiStrToLower(HostOf(listen))};
  for (const std::string& typed : allowed) {
    if (typed == "*") {
      origins.all_ = true;
      continue;
    }
    // As a browser writes it: in lower case, with no path and no default port.
    const std::string text = absl::AsciiStrToLower(absl::StripAsciiWhitespace(typed));
    const std::pair<absl::string_view, absl::string_view> parts = absl::StrSplit(text, "://");
    const absl::string_view scheme = parts.first;
    absl::string_view authority = absl::StripSuffix(parts.second, "/");
    if (scheme.empty() || authority.empty() || authority.find_first_of("/*?#@ ") != text.npos) {
      return absl::InvalidArgumentError(absl::StrCat(
          "--allow-origin is '", typed, "'; write SCHEME://HOST[:PORT], or * for every site"));
    }
    absl::ConsumeSuffix(&authority, scheme == "https" ? ":443" : ":80");
    origins.origins_.push_back(absl::StrCat(scheme, "://", authority));
    origins.hosts_.emplace_back(HostOf(authority));
  }
  return origins;
}

absl::Status Origins::Check(const Request& request) const {
  const std::string authority = absl::AsciiStrToLower(request.Header("Host"));
  const std::string own_origin = scheme_ + authority;
  // Any site can point its own name at this address, and is then this origin to a browser.
  if (!IsOwnName(std::string(HostOf(authority)))) {
    return absl::PermissionDeniedError(
        absl::StrCat("the gateway is not known as '", authority,
                     "'; if that name is its own, start it with --allow-origin ", own_origin));
  }
  const absl::string_view origin = request.Header("Origin");
  if (origin.empty() || origin == own_origin || IsGuest(request)) return absl::OkStatus();
  return absl::PermissionDeniedError(absl::StrCat(
      "pages from ", origin, " may not call the gateway, unless --allow-origin names them"));
}

bool Origins::IsGuest(const Request& request) const {
  const absl::string_view origin = request.Header("Origin");
  return !origin.empty() && (all_ || absl::c_linear_search(origins_, origin));
}

bool Origins::IsOwnName(const std::string& host) const {
  return all_ || host.empty() || IsIpAddress(host) || absl::c_linear_search(hosts_, host);
}

}  // namespace pathfinder::web
