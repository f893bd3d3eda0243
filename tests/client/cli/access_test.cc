#include "tests/client/cli/shell_test.h"

namespace pathfinder::test {
namespace {

using AccessTest = ShellTest;

TEST_F(AccessTest, Tokens) {
  Write("tokens", "read-only token-of-a-reader\nread-write token-of-a-writer\n");
  server_.emplace(std::vector<std::string>{"--token-file", folder_.File("tokens")});
  Write("m.txt", "..");
  EXPECT_THAT(Sh("pathfinder health"), Succeeds());
  EXPECT_THAT(Sh("pathfinder maps"), FailsSaying("--token"));
  EXPECT_THAT(Sh("pathfinder upload m.txt --id m --token token-of-a-reader"),
              FailsSaying("read-only"));
  EXPECT_THAT(Sh("PATHFINDER_TOKEN=token-of-a-writer pathfinder upload m.txt --id m"), Succeeds());
  EXPECT_THAT(Sh("pathfinder bench m --calls 5 --token token-of-a-reader"), Succeeds());
  EXPECT_THAT(Sh("pathfinder maps --token 'two\nlines'"), FailsSaying("printable"));
}

TEST_F(AccessTest, MutualTls) {
  ASSERT_THAT(
      Sh("for name in server client stranger; do openssl req -x509 -nodes -newkey ec "
         "-pkeyopt ec_paramgen_curve:P-256 -subj /CN=$name -addext subjectAltName=IP:127.0.0.1 "
         "-keyout $name.key -out $name.pem || exit; done"),
      Succeeds());
  server_.emplace(std::vector<std::string>{"--tls-cert", folder_.File("server.pem"), "--tls-key",
                                           folder_.File("server.key"), "--tls-client-ca",
                                           folder_.File("client.pem")});
  const std::string maps = "pathfinder maps --tls-ca server.pem";
  EXPECT_THAT(Sh(maps + " --tls-client-cert client.pem --tls-client-key client.key"), Succeeds());
  EXPECT_THAT(Sh(maps + " --tls-client-cert stranger.pem --tls-client-key stranger.key"),
              FailsSaying("certificate"));
  EXPECT_THAT(Sh(maps + " --tls-client-cert client.pem"), FailsSaying("key"));
  EXPECT_THAT(Sh("pathfinder maps --tls-ca stranger.pem"), FailsSaying("certificate"));
  EXPECT_THAT(Sh("pathfinder maps --tls-ca absent.pem"), FailsSaying("absent.pem"));
  EXPECT_THAT(Sh("pathfinder maps"), FailsSaying("TLS"));
}

}  // namespace

}  // namespace pathfinder::test
