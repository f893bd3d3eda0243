#include "server/rpc/transport/access.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <openssl/ssl.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "grpcpp/security/server_credentials.h"
#include "server/base/status_macros.h"

namespace pathfinder::rpc {
namespace {

absl::StatusOr<std::string> ReadFile(const std::string& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) return absl::InvalidArgumentError(absl::StrCat("cannot read ", file));
  std::ostringstream text;
  text << stream.rdbuf();
  return text.str();
}

std::array<unsigned char, 32> Digest(absl::string_view token) {
  std::array<unsigned char, 32> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(), digest.data());
  return digest;
}

Permission PermissionNamed(absl::string_view word) {
  if (absl::EqualsIgnoreCase(word, "read-only")) return Permission::kRead;
  return absl::EqualsIgnoreCase(word, "read-write") ? Permission::kWrite : Permission::kNone;
}

// gRPC reports a bad certificate only as a failure to listen, so each file is tried first.
absl::Status CheckUsable(const TlsFiles& files) {
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> tls(SSL_CTX_new(TLS_server_method()),
                                                              &SSL_CTX_free);
  SSL_CTX_set_default_passwd_cb(tls.get(), [](char*, int, int, void*) { return 0; });
  if (SSL_CTX_use_certificate_chain_file(tls.get(), files.certificate.c_str()) != 1) {
    return absl::InvalidArgumentError(absl::StrCat(files.certificate, " is not a PEM certificate"));
  }
  if (SSL_CTX_use_PrivateKey_file(tls.get(), files.key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(tls.get()) != 1) {
    return absl::InvalidArgumentError(
        absl::StrCat(files.key, " is not the unencrypted PEM key of ", files.certificate));
  }
  if (!files.client_ca.empty() &&
      SSL_CTX_load_verify_locations(tls.get(), files.client_ca.c_str(), nullptr) != 1) {
    return absl::InvalidArgumentError(absl::StrCat(files.client_ca, " is not a PEM certificate"));
  }
  return absl::OkStatus();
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

absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> LoadCredentials(const TlsFiles& files) {
  if (files.certificate.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options(GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE);
  auto& identity = options.pem_key_cert_pairs.emplace_back();
  ASSIGN_OR_RETURN(identity.cert_chain, ReadFile(files.certificate));
  ASSIGN_OR_RETURN(identity.private_key, ReadFile(files.key));
  if (!files.client_ca.empty()) {
    ASSIGN_OR_RETURN(options.pem_root_certs, ReadFile(files.client_ca));
    options.client_certificate_request = GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY;
  }
  RETURN_IF_ERROR(CheckUsable(files));
  return grpc::SslServerCredentials(options);
}

}  // namespace pathfinder::rpc
