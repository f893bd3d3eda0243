// Callers that compress, stall, ping, or are not gRPC clients at all.

#include <csignal>
#include <deque>

#include "google/protobuf/unknown_field_set.h"
#include "tests/e2e/raw_connection.h"
#include "tests/e2e/test_service.h"

namespace pathfinder::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using Frame = RawConnection::Frame;

constexpr char kHealthPath[] = "/grpc.health.v1.Health/Check";
constexpr char kUploadPath[] = "/pathfinder.v1.MapService/UploadMap";
constexpr char kListMapsPath[] = "/pathfinder.v1.MapService/ListMaps";

std::string ReflectionPath(const std::string& version) {
  return "/grpc.reflection." + version + ".ServerReflection/ServerReflectionInfo";
}

std::string Framed(const std::string& message) { return MessagePrefix(message.size()) + message; }

v1::UploadMapRequest OpenSquare(const std::string& map_id, uint32_t side) {
  return CellsUpload(map_id, side, side, std::string(size_t{side} * side, '\0'));
}

template <typename Request>
Request Padded(Request request, size_t bytes) {
  request.GetReflection()->MutableUnknownFields(&request)->AddLengthDelimited(
      1000, std::string(bytes, '\0'));
  return request;
}

class Compressed : public ::testing::TestWithParam<Compression>, protected TestService {
 protected:
  Compressed() : TestService({"--receive-mb", "20", "--threads", "2", "--max-call-time", "0"}) {}

  const ServiceClient compressing{server.address(), {}, GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Requests, Compressed,
                         ::testing::Values(Compression::kGzip, Compression::kDeflate));

TEST_P(Compressed, OfEverySizeAreServed) {
  for (const uint32_t side : {16, 200, 300, 1000}) {
    const auto upload = RoughUpload("m", side);
    ASSERT_OK(compressing.Call(upload));
    EXPECT_TRUE(Ok(GetRequest("m", "include_data: true")).grid().cells() == upload.grid().cells());
  }
  const auto request = FindRequest("m", {0, 0}, {1, 0});
  EXPECT_EQ(compressing.Call(BatchOf(std::vector(5000, request))).value().results_size(), 5000);
  EXPECT_TRUE(compressing.Serving().value());
}

TEST_P(Compressed, MeetEachMethodsLimitWhileTheyInflate) {
  const std::string zeros(17 << 20, '\0');
  for (const std::string& path : {std::string(kHealthPath), ReflectionPath("v1")}) {
    EXPECT_THAT(compressing.StartRaw(path, zeros.substr(0, 1 << 20)).Wait(),
                FailsWith(Code::kInvalidArgument, "inflates to at least 4097 bytes"));
  }
  EXPECT_THAT(compressing.StartRaw("/pathfinder.v1.PathService/FindPath", zeros).Wait(),
              FailsWith(Code::kInvalidArgument, "inflates to at least 16777217 bytes"));
  EXPECT_THAT(compressing.StartRaw(kUploadPath, zeros + zeros).Wait(),
              FailsWith(Code::kResourceExhausted, "--receive-mb of 20 has no room"));
}

TEST_P(Compressed, ShareOneBudget) {
  Ok(RoughUpload("rough", 512));
  const auto get = Padded(GetRequest("rough"), 12 << 20);
  {
    const PendingCall running = compressing.Start(Padded(EndlessMatrix("rough", 512), 12 << 20));
    Eventually("it is inflated", [&] { return server.Metric("pathfinder_inflated_bytes") > 0; });
    EXPECT_THAT(compressing.Call(get), FailsWith(Code::kResourceExhausted, "retry with backoff"));
    EXPECT_OK(compressing.Call(Padded(GetRequest("rough"), 1000)));
  }
  AwaitMetric("pathfinder_inflated_bytes", 0);
  EXPECT_OK(compressing.Call(get));
}

TEST(RawCaller, ADamagedCompressedRequestIsRefused) {
  const ServerProcess server;
  const std::string nothing("\x78\x9c\x03\x00\x00\x00\x00\x01", 8);  // Deflated.
  const auto reply_to = [&](const std::string& bytes) {
    RawConnection connection(server.address());
    const uint32_t stream = connection.Open(
        kHealthPath, {{"content-type", "application/grpc"}, {"grpc-encoding", "deflate"}});
    connection.Send(stream, MessagePrefix(bytes.size(), true) + bytes, true);
    return connection.AwaitReply(stream);
  };
  EXPECT_THAT(reply_to(nothing), HasSubstr(Framed("\x08\x01")));
  for (const std::string& bytes : {nothing.substr(0, 7), nothing + "x", std::string("text")}) {
    EXPECT_THAT(reply_to(bytes), HasSubstr("not one whole gzip or deflate stream"));
  }
}

TEST(RawCaller, JsonIsRefusedByName) {
  TestService service;
  const auto post = [&](const std::string& path, const std::string& type, const std::string& body) {
    RawConnection connection(service.server.address());
    const uint32_t stream = connection.Open(
        path, {{"content-type", type}, {"content-length", absl::StrCat(body.size())}});
    connection.Send(stream, body, true);
    return connection.AwaitReply(stream);
  };
  for (const char* path : {kListMapsPath, "/pathfinder.v1.MapService/GetMap", kHealthPath}) {
    for (const char* body : {"{}", R"({"map_id": "m"})"}) {
      EXPECT_THAT(post(path, "application/json", body), HasSubstr("application/json")) << path;
    }
  }
  EXPECT_THAT(post(kListMapsPath, "application/grpc+json", Framed("{}")), HasSubstr("like JSON"));
  EXPECT_EQ(service.server.Metric(CallsSeries("ListMaps", "OK")), 0);
  post(kListMapsPath, "application/grpc", Framed(""));
  EXPECT_EQ(service.server.Metric(CallsSeries("ListMaps", "OK")), 1);
}

TEST(RawCaller, MayPingWhileIdle) {
  const ServerProcess server;
  RawConnection connection(server.address());
  for (int i = 0; i < 20; ++i) {
    connection.Ping();
    connection.Await(Frame::kPing);
  }
  const uint32_t stream = connection.Open(kHealthPath);
  connection.Send(stream, Framed(""), true);
  EXPECT_THAT(connection.AwaitReply(stream), HasSubstr(Framed("\x08\x01")));
}

TEST(RawCaller, IsSentAwayByADrainAndStillAnswered) {
  TestService service({"--grace-period", "10m", "--stall-timeout", "0"});
  RawConnection connection(service.server.address());
  const uint32_t stream = connection.Open(kUploadPath);
  service.AwaitMetric("pathfinder_calls_in_flight", 1);
  service.server.Signal(SIGTERM);
  connection.Await(Frame::kGoaway);
  connection.Send(stream, Framed(DrawnUpload("latecomer", "..").SerializeAsString()), true);
  EXPECT_THAT(connection.AwaitReply(stream), HasSubstr("latecomer"));
  EXPECT_EQ(service.server.Wait(), 0);
}

TEST(Reflection, ServesManyStreamsOfBothVersions) {
  const ServerProcess server;
  RawConnection connection(server.address());
  const auto ask = [&](uint32_t stream, const std::string& request) {
    connection.Send(stream, Framed(request));
    return connection.Await(Frame::kData, stream);
  };
  const auto file_of = [](const std::string& symbol) {
    return std::string{'\x22', static_cast<char>(symbol.size())} + symbol;
  };
  for (int i = 0; i < 50; ++i) {
    const std::string version = i % 2 == 0 ? "v1" : "v1alpha";
    const std::string service = absl::StrCat("grpc.reflection.", version, ".ServerReflection");
    const uint32_t stream = connection.Open(ReflectionPath(version));
    EXPECT_THAT(ask(stream, "\x3a\x01*"), HasSubstr(service));
    EXPECT_THAT(ask(stream, file_of("absent")), HasSubstr("no such file"));
    EXPECT_THAT(ask(stream, file_of(service)), HasSubstr("file_containing_symbol"));
  }
}

class Stalls : public ::testing::Test, protected TestService {
 protected:
  Stalls() : TestService({"--stall-timeout", "1s", "--max-uploads", "2", "--reply-mb", "20"}) {}

  const v1::GetMapRequest download = GetRequest("large", "include_data: true");
};

TEST_F(Stalls, SendersThatStopLoseTheirTurns) {
  std::deque<RawConnection> senders;
  for (int i = 0; i < 2; ++i) {
    RawConnection& sender = senders.emplace_back(server.address());
    sender.Send(sender.Open(kUploadPath), MessagePrefix(1 << 20) + std::string(30'000, 'x'));
  }
  Eventually("both have a turn", [&] {
    return server.Metric("pathfinder_calls_in_flight") == 2 ||
           server.Metric("pathfinder_stalled_calls_total") > 0;
  });
  EXPECT_OK(Try(DrawnUpload("m", "..")));
  for (const RawConnection& sender : senders) {
    EXPECT_THAT(sender.AwaitReply(1), HasSubstr("stopped arriving"));
  }
}

TEST_F(Stalls, ASlowSenderSucceeds) {
  const std::string request = Framed(OpenSquare("slow", 240).SerializeAsString());
  RawConnection sender(server.address());
  const uint32_t stream = sender.Open(kUploadPath);
  constexpr size_t kPiece = 1500;  // About three seconds in all.
  for (size_t sent = 0; sent < request.size(); sent += kPiece) {
    sender.Send(stream, request.substr(sent, kPiece), sent + kPiece >= request.size());
    absl::SleepFor(absl::Milliseconds(80));
  }
  EXPECT_THAT(sender.AwaitReply(stream), Not(HasSubstr("stopped arriving")));
  EXPECT_OK(Try(GetRequest("slow")));
}

TEST_F(Stalls, ASlowSenderSucceedsAmongManySmallCalls) {
  const std::string request = Framed(OpenSquare("slow", 100).SerializeAsString());
  RawConnection sender(server.address());
  const uint32_t stream = sender.Open(kUploadPath);
  constexpr size_t kPiece = 400;  // About two seconds in all.
  for (size_t sent = 0; sent < request.size(); sent += kPiece) {
    for (int i = 0; i < 10; ++i) sender.Send(sender.Open(kHealthPath), Framed(""), true);
    sender.Send(stream, request.substr(sent, kPiece), sent + kPiece >= request.size());
    absl::SleepFor(absl::Milliseconds(80));
  }
  EXPECT_THAT(sender.AwaitReply(stream), Not(HasSubstr("stopped arriving")));
  EXPECT_OK(Try(GetRequest("slow")));
}

TEST_F(Stalls, AnUnreadReplyIsDroppedEvenOnABusyConnection) {
  Ok(OpenSquare("large", 4096));
  PendingCall unread = client.Start(download);
  AwaitMetric(CallsSeries("GetMap", "OK"), 1);
  Eventually("the reply is dropped", [&] {
    for (int i = 0; i < 20; ++i) Ok(GetRequest("large"));
    return server.Metric("pathfinder_stalled_calls_total") == 1;
  });
  AwaitMetric("pathfinder_reply_bytes", 0);
  EXPECT_EQ(unread.Wait().status().code(), Code::kCancelled);
  EXPECT_OK(Try(download));
}

TEST_F(Stalls, ACallerThatReadsNothingAtAllIsHungUpOn) {
  Ok(OpenSquare("large", 4096));
  RawConnection deaf(server.address());
  deaf.Send(deaf.Open(RpcPathOf(download)), Framed(download.SerializeAsString()), true);
  AwaitMetric("pathfinder_stalled_calls_total", 1);
  AwaitMetric("pathfinder_reply_bytes", 0);
  EXPECT_OK(Try(download));
}

TEST_F(Stalls, ASlowReaderSucceeds) {
  Ok(OpenSquare("large", 4096));
  RawConnection reader(server.address());
  const uint32_t stream = reader.Open(RpcPathOf(download));
  reader.Send(stream, Framed(download.SerializeAsString()), true);
  for (size_t read = 0; read < size_t{4096} * 4096;) {
    const size_t piece = reader.Await(Frame::kData, stream).size();
    read += piece;
    absl::SleepFor(absl::Seconds(piece / 4e6));
  }
  EXPECT_EQ(server.Metric("pathfinder_stalled_calls_total"), 0);
}

}  // namespace

}  // namespace pathfinder::test
