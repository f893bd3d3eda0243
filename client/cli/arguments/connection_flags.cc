#include "client/cli/arguments/connection_flags.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "client/cli/arguments/parse.h"
#include "client/cli/core/output.h"
#include "client/formats/text.h"

namespace pathfinder::cli {

absl::StatusOr<std::string> ReadPem(absl::string_view flag, const std::string& file) {
  if (file.empty()) return "";
  ASSIGN_OR_RETURN(std::string text, formats::At(file, formats::ReadFile(file)));
  if (!absl::StrContains(text, "-----BEGIN "))
    return Invalid(flag, ": ", file, " is not a PEM file");
  return text;
}

ConnectionFlags::ConnectionFlags(CLI::App& app) {
  app.add_option("--server", server_, "The server, " + server_ + " by default")
      ->type_name("HOST:PORT");
  app.add_option("--timeout", timeout_, "The limit on each call, " + timeout_ + " by default")
      ->type_name("TIME");
  app.add_option("--token", token_, "A bearer token; PATHFINDER_TOKEN keeps it out of `ps`");
  app.add_flag("--tls", tls_, "Use TLS, as each flag below also does");
  app.add_option("--tls-ca", ca_file_, "Trust this authority, not the system's")->type_name("FILE");
  app.add_option("--tls-client-cert", cert_file_, "The certificate for mutual TLS")
      ->type_name("FILE");
  app.add_option("--tls-client-key", key_file_, "Its private key")->type_name("FILE");
}

absl::StatusOr<ClientOptions> ConnectionFlags::Options() const {
  if (server_.empty() || absl::StartsWith(server_, "http://") ||
      absl::StartsWith(server_, "https://")) {
    return Invalid("--server is '", server_, "'; write HOST:PORT, and add --tls for TLS");
  }
  ClientOptions options;
  options.token = std::string(absl::StripAsciiWhitespace(token_));
  options.max_attempts = 4;  // A person is waiting.
  ASSIGN_OR_RETURN(const absl::Duration timeout, ParseTime("--timeout", timeout_));
  options.timeout = absl::ToChronoMilliseconds(absl::Ceil(timeout, absl::Milliseconds(1)));
  if (tls_ || !ca_file_.empty() || !cert_file_.empty() || !key_file_.empty()) {
    TlsOptions& tls = options.tls.emplace();
    ASSIGN_OR_RETURN(tls.ca_pem, ReadPem("--tls-ca", ca_file_));
    ASSIGN_OR_RETURN(tls.client_cert_pem, ReadPem("--tls-client-cert", cert_file_));
    ASSIGN_OR_RETURN(tls.client_key_pem, ReadPem("--tls-client-key", key_file_));
  }
  return options;
}

}  // namespace pathfinder::cli
