#include <csignal>
#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

#include "absl/strings/substitute.h"
#include "tests/e2e/test_service.h"

namespace pathfinder::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Access : public ::testing::Test {
 protected:
  std::string Write(const std::string& name, const std::string& text) const {
    std::ofstream(folder.File(name)) << text;
    return folder.File(name);
  }

  std::string Read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder.File(name)).rdbuf();
    return text.str();
  }

  // Makes NAME.crt and NAME.key, signed by `authority` or by itself.
  void MakeCertificate(const std::string& name, const std::string& authority = "") const {
    const std::string command = absl::Substitute(
        "cd '$0' && openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 "
        "-subj /CN=$1 -addext subjectAltName=IP:127.0.0.1 -keyout $1.key -out $1.crt $2 "
        "2>/dev/null",
        folder.path().string(), name,
        authority.empty() ? "" : absl::Substitute("-CA $0.crt -CAkey $0.key", authority));
    ASSERT_EQ(std::system(command.c_str()), 0) << command;
  }

  std::vector<std::string> TlsFlags() const {
    MakeCertificate("ca");
    MakeCertificate("server", "ca");
    return {"--tls-cert", folder.File("server.crt"), "--tls-key", folder.File("server.key")};
  }

  const TemporaryFolder folder;
};

TEST_F(Access, EveryRpcChecksTheToken) {
  ServerProcess server({"--log-level", "debug", "--token-file",
                        Write("tokens",
                              "\xEF\xBB\xBF# players\r\nread-only "
                              "reader-secret\r\n\r\nwriter-secret\tRead-Write\r\n")});
  const ServiceClient nobody(server.address());
  const ServiceClient stranger(server.address(), {"reader-secre"});
  const ServiceClient reader(server.address(), {"reader-secret"});
  const ServiceClient writer(server.address(), {"writer-secret"});

  const std::set<std::string> writes = {"UploadMap", "DeleteMap", "EditMap", "ForkMap"};
  for (const auto* type : {v1::GetMapRequest::descriptor(), v1::FindPathRequest::descriptor()}) {
    const google::protobuf::ServiceDescriptor& service = *type->file()->service(0);
    for (int i = 0; i < service.method_count(); ++i) {
      const std::string name(service.method(i)->name());
      SCOPED_TRACE(name);
      const auto code_for = [&](const ServiceClient& client) {
        return client.StartRaw(absl::StrCat("/", service.full_name(), "/", name), "")
            .Wait()
            .status()
            .code();
      };
      EXPECT_EQ(code_for(nobody), Code::kUnauthenticated);
      EXPECT_EQ(code_for(stranger), Code::kUnauthenticated);
      EXPECT_THAT(code_for(writer), ::testing::AnyOf(Code::kOk, Code::kInvalidArgument));
      EXPECT_EQ(code_for(reader),
                writes.contains(name) ? Code::kPermissionDenied : code_for(writer));
    }
  }
  EXPECT_OK(writer.Call(DrawnUpload("m", "..")));
  EXPECT_EQ(reader.Call(DeleteRequest("m")).status().code(), Code::kPermissionDenied);
  EXPECT_OK(reader.Call(FindRequest("m", {0, 0}, {1, 0})));
  EXPECT_TRUE(nobody.Serving().value());
  EXPECT_THAT(server.Log(), Not(HasSubstr("secre")));
}

TEST_F(Access, ABadTokenFileStopsTheServerWithoutShowingAToken) {
  for (const auto& [text, message] :
       {std::pair{"read-only a\nsecret\n", "line 2: expected"},
        {"admin secret", "line 1: expected"},
        {"read-only secret\nread-write secret", "line 2: the token is listed twice"},
        {"# secret\n", "lists no tokens"}}) {
    const auto ending = ServerProcess::RunToEnd({"--token-file", Write("tokens", text)});
    EXPECT_EQ(ending.exit_code, 1);
    EXPECT_THAT(ending.output, ::testing::AllOf(HasSubstr(message), Not(HasSubstr("secret"))));
  }
}

TEST_F(Access, WarnsOfAnOpenDoorBeyondLoopback) {
  // The store cannot be opened, so the server ends before it listens.
  const auto log_with = [&](const std::string& address,
                            const std::vector<std::string>& environment = {}) {
    return ServerProcess::RunToEnd({"--listen", address, "--store", Write("file", "") + "/maps.db"},
                                   environment)
        .output;
  };
  EXPECT_THAT(log_with("0.0.0.0:0"), HasSubstr("warning 0.0.0.0 is beyond loopback"));
  EXPECT_THAT(log_with("localhost:0"), Not(HasSubstr("loopback")));
  EXPECT_THAT(log_with("0.0.0.0:0", {"PATHFINDER_TOKEN_FILE=tokens"}), Not(HasSubstr("loopback")));
}

TEST_F(Access, TlsRefusesPlainText) {
  const ServerProcess server(TlsFlags());
  EXPECT_OK(
      ServiceClient(server.address(), {.ca_pem = Read("ca.crt")}).Call(DrawnUpload("m", ".")));
  EXPECT_EQ(ServiceClient(server.address()).Call(GetRequest("m")).status().code(),
            Code::kUnavailable);
}

TEST_F(Access, MutualTlsRefusesAForeignCertificateAndNone) {
  const ServerProcess server(TlsFlags(), {"PATHFINDER_TLS_CLIENT_CA=" + folder.File("ca.crt")});
  MakeCertificate("friend", "ca");
  MakeCertificate("other-ca");
  MakeCertificate("foreigner", "other-ca");
  const auto code_for = [&](const std::string& name) {
    const ServiceClient client(server.address(),
                               {"", Read("ca.crt"), Read(name + ".crt"), Read(name + ".key")});
    return client.Call(v1::ListMapsRequest()).status().code();
  };
  EXPECT_EQ(code_for("friend"), Code::kOk);
  EXPECT_EQ(code_for("foreigner"), Code::kUnavailable);
  EXPECT_EQ(code_for("no-such-files"), Code::kUnavailable);
}

TEST_F(Access, SighupReloadsTokensUnlessTheyAreBad) {
  ServerProcess server({"--token-file", Write("tokens", "read-only old")});
  const ServiceClient old_holder(server.address(), {"old"});
  const ServiceClient new_holder(server.address(), {"new"});
  const auto expect_only = [](const ServiceClient& admitted, const ServiceClient& refused) {
    EXPECT_OK(admitted.Call(v1::ListMapsRequest()));
    EXPECT_EQ(refused.Call(v1::ListMapsRequest()).status().code(), Code::kUnauthenticated);
  };
  Write("tokens", "");
  server.Signal(SIGHUP);
  EXPECT_THAT(server.AwaitLog("keeping the old tokens"), HasSubstr("lists no tokens"));
  expect_only(old_holder, new_holder);

  Write("tokens", "read-only new");
  server.Signal(SIGHUP);
  server.AwaitLog("reloaded the tokens");
  expect_only(new_holder, old_holder);
  EXPECT_EQ(server.Terminate(), 0);
}

TEST_F(Access, SighupReloadsCertificatesUnlessTheyAreBad) {
  ServerProcess server(TlsFlags(), {"PATHFINDER_TLS_CLIENT_CA=" + folder.File("ca.crt")});
  const auto credentials = [&] {
    MakeCertificate("caller", "ca");
    return Credentials{"", Read("ca.crt"), Read("caller.crt"), Read("caller.key")};
  };
  const auto connects = [&](const Credentials& with) {
    return ServiceClient(server.address(), with).Serving().ok();
  };
  const Credentials before = credentials();
  const ServiceClient connected(server.address(), before);
  ASSERT_OK(connected.Serving());

  Write("server.key", Read("caller.key"));
  server.Signal(SIGHUP);
  EXPECT_THAT(server.AwaitLog("keeping the old certificates"), HasSubstr("server.key is not"));
  EXPECT_TRUE(connects(before));

  TlsFlags();  // A new authority, too.
  const Credentials after = credentials();
  EXPECT_FALSE(connects(after));
  server.Signal(SIGHUP);
  server.AwaitLog("reloaded the certificates");
  EXPECT_TRUE(connects(after));
  EXPECT_FALSE(connects({"", after.ca_pem, before.certificate_pem, before.key_pem}));
  EXPECT_OK(connected.Serving());
}

TEST_F(Access, BadTlsFilesAreNamed) {
  const std::vector<std::string> good = TlsFlags();
  const auto output_with = [&](const std::string& flag, const std::string& name) {
    std::vector<std::string> flags = good;
    flags.insert(flags.end(), {flag, folder.File(name)});
    const auto ending = ServerProcess::RunToEnd(flags);
    EXPECT_EQ(ending.exit_code, 1);
    return ending.output;
  };
  EXPECT_THAT(output_with("--tls-key", "ca.key"),
              HasSubstr("ca.key is not the unencrypted PEM key of"));
  EXPECT_THAT(output_with("--tls-cert", "ca.key"), HasSubstr("ca.key is not a PEM certificate"));
  EXPECT_THAT(output_with("--tls-client-ca", "absent"), HasSubstr("cannot read"));
  EXPECT_EQ(ServerProcess::RunToEnd({"--tls-client-ca", folder.File("ca.crt")}).exit_code, 2);
}

}  // namespace

}  // namespace pathfinder::test
