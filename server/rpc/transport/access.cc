#include "server/rpc/transport/access.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "server/base/status_macros.h"
#include "server/rpc/transport/read_file.h"

namespace pathfinder::rpc {
namespace {

std::array<unsigned char, 32> Digest(absl::string_view token) {
  std::array<unsigned char, 32> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(), digest.data());
  return digest;
}

Permission PermissionNamed(absl::string_view word) {
  if (absl::EqualsIgnoreCase(word, "read-only")) return Permission::kRead;
  return absl::EqualsIgnoreCase(word, "read-write") ? Permission::kWrite : Permission::kNone;
}

}  // namespace

absl::StatusOr<Tokens> Tokens::Load(const std::string& file) {
  ASSIGN_OR_RETURN(const std::string text, ReadFile(file));
  Tokens tokens;
  int number = 0;
  for (const absl::string_view line :
       absl::StrSplit(absl::StripPrefix(text, "\xEF\xBB\xBF"), '\n')) {
    ++number;
    std::vector<absl::string_view> words =
        absl::StrSplit(line, absl::ByAnyChar(" \t\r,;"), absl::SkipEmpty());
    if (words.empty() || absl::StartsWith(words[0], "#")) continue;
    const auto bad_line = [&](absl::string_view why) {
      return absl::InvalidArgumentError(absl::StrCat(file, " line ", number, ": ", why));
    };
    if (PermissionNamed(words[0]) == Permission::kNone) std::ranges::reverse(words);
    if (words.size() != 2 || PermissionNamed(words[0]) == Permission::kNone) {
      return bad_line(R"(expected "read-only TOKEN" or "read-write TOKEN")");
    }
    if (!std::ranges::all_of(words[1], absl::ascii_isgraph)) {
      return bad_line("a token must be printable ASCII");
    }
    if (tokens.PermissionOf(words[1]) != Permission::kNone) {
      return bad_line("the token is listed twice");
    }
    tokens.grants_.push_back({Digest(words[1]), PermissionNamed(words[0])});
  }
  if (tokens.empty()) return absl::InvalidArgumentError(absl::StrCat(file, " lists no tokens"));
  return tokens;
}

// Compares digests, all of them, so that the time taken says nothing about any token.
Permission Tokens::PermissionOf(absl::string_view token) const {
  const auto digest = Digest(token);
  Permission found = Permission::kNone;
  for (const Grant& grant : grants_) {
    const bool same = CRYPTO_memcmp(grant.digest.data(), digest.data(), digest.size()) == 0;
    found = same ? grant.permission : found;
  }
  return found;
}

absl::Status Tokens::Check(absl::string_view authorization, Permission needed) const {
  if (empty() || needed == Permission::kNone) return absl::OkStatus();
  constexpr absl::string_view kScheme = "Bearer ";
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) {
    return absl::UnauthenticatedError(
        R"(this server needs a token, sent as "authorization: Bearer TOKEN")");
  }
  const Permission granted =
      PermissionOf(absl::StripAsciiWhitespace(authorization.substr(kScheme.size())));
  if (granted == Permission::kNone) {
    return absl::UnauthenticatedError("the token is not one that this server knows");
  }
  if (granted < needed) {
    return absl::PermissionDeniedError("the token is read-only, and this call changes a map");
  }
  return absl::OkStatus();
}

absl::Status TokenFile::Load() {
  if (path_.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(Tokens tokens, Tokens::Load(path_));
  const WriterLock lock(mutex_);
  tokens_ = std::move(tokens);
  return absl::OkStatus();
}

absl::Status TokenFile::Check(absl::string_view authorization, Permission needed) const {
  const ReaderLock lock(mutex_);
  return tokens_.Check(authorization, needed);
}

}  // namespace pathfinder::rpc
