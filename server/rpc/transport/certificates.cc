#include "server/rpc/transport/certificates.h"

#include <openssl/ssl.h>

#include "absl/strings/str_cat.h"
#include "grpc/grpc.h"
#include "grpc/grpc_security.h"
#include "grpcpp/security/server_credentials.h"
#include "server/base/status_macros.h"
#include "server/rpc/transport/read_file.h"

#if __has_include("grpc/credentials.h")
#define PATHFINDER_GRPC_WRAPS_C_CREDENTIALS
#include "grpc/credentials.h"
#endif

namespace pathfinder::rpc {
namespace {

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

// Only gRPC's C API can change a listening server's certificates on request. Owns `credentials`.
#ifdef PATHFINDER_GRPC_WRAPS_C_CREDENTIALS
class WrappedCredentials final : public grpc::ServerCredentials {
 public:
  explicit WrappedCredentials(grpc_server_credentials* credentials)
      : ServerCredentials(credentials) {}
};
#else
class WrappedCredentials final : public grpc::ServerCredentials {
 public:
  explicit WrappedCredentials(grpc_server_credentials* credentials)
      : credentials_(credentials, &grpc_server_credentials_release) {}

 private:
  void SetAuthMetadataProcessor(const std::shared_ptr<grpc::AuthMetadataProcessor>&) override {}
  int AddPortToServer(const std::string& address, grpc_server* server) override {
    return grpc_server_add_http2_port(server, address.c_str(), credentials_.get());
  }

  std::unique_ptr<grpc_server_credentials, decltype(&grpc_server_credentials_release)> credentials_;
};
#endif

}  // namespace

absl::Status Certificates::Load() {
  if (!in_use()) return absl::OkStatus();
  Pem pem;
  ASSIGN_OR_RETURN(pem.certificate, ReadFile(files_.certificate));
  ASSIGN_OR_RETURN(pem.key, ReadFile(files_.key));
  if (!files_.client_ca.empty()) {
    ASSIGN_OR_RETURN(pem.client_ca, ReadFile(files_.client_ca));
  }
  RETURN_IF_ERROR(CheckUsable(files_));
  const MutexLock lock(mutex_);
  unused_ = std::move(pem);
  return absl::OkStatus();
}

std::optional<Certificates::Pem> Certificates::TakeUnused() {
  const MutexLock lock(mutex_);
  return std::exchange(unused_, std::nullopt);
}

std::shared_ptr<grpc::ServerCredentials> Certificates::MakeCredentials() {
  if (!in_use()) return grpc::InsecureServerCredentials();
  // gRPC asks before each handshake.
  const auto fetch = [](void* self, grpc_ssl_server_certificate_config** config) {
    const std::optional<Pem> pem = static_cast<Certificates*>(self)->TakeUnused();
    if (!pem) return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_UNCHANGED;
    const grpc_ssl_pem_key_cert_pair identity = {pem->key.c_str(), pem->certificate.c_str()};
    // gRPC insists on authorities even if it asks callers for no certificate.
    const std::string& authorities = pem->client_ca.empty() ? pem->certificate : pem->client_ca;
    *config = grpc_ssl_server_certificate_config_create(authorities.c_str(), &identity, 1);
    return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_NEW;
  };
  return std::make_shared<WrappedCredentials>(grpc_ssl_server_credentials_create_with_options(
      grpc_ssl_server_credentials_create_options_using_config_fetcher(
          files_.client_ca.empty() ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                                   : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY,
          fetch, this)));
}

}  // namespace pathfinder::rpc
