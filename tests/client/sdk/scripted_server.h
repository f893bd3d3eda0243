#ifndef PATHFINDER_TESTS_CLIENT_SDK_SCRIPTED_SERVER_H_
#define PATHFINDER_TESTS_CLIENT_SDK_SCRIPTED_SERVER_H_

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "grpcpp/generic/async_generic_service.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"

namespace pathfinder::test {

// Answers any call with the next status of a script, and after those with an empty message.
class ScriptedServer : private grpc::CallbackGenericService {
 public:
  // In a script: no answer until the caller gives up.
  static constexpr grpc::StatusCode kHang = grpc::DO_NOT_USE;

  explicit ScriptedServer(std::deque<grpc::StatusCode> script = {}) : script_(std::move(script)) {
    grpc::ServerBuilder builder;
    builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port_);
    builder.RegisterCallbackGenericService(this);
    server_ = builder.BuildAndStart();
  }

  std::string address() const { return "127.0.0.1:" + std::to_string(port_); }

  // The bytes of each request so far.
  std::vector<std::string> requests() {
    const std::lock_guard lock(mutex_);
    return requests_;
  }

 private:
  class Call : public grpc::ServerGenericBidiReactor {
   public:
    explicit Call(ScriptedServer& server) : server_(server) { StartRead(&request_); }

    void OnReadDone(bool ok) override {
      const grpc::StatusCode code = ok ? server_.Record(request_) : grpc::CANCELLED;
      if (code == grpc::OK) return StartWriteAndFinish(&reply_, {}, grpc::Status::OK);
      if (code != kHang) return Finish({code, "scripted"});
      FinishIfHungAndCancelled();
    }
    void OnCancel() override { FinishIfHungAndCancelled(); }
    void OnDone() override { delete this; }

   private:
    void FinishIfHungAndCancelled() {
      if (++hung_or_cancelled_ == 2) Finish(grpc::Status::CANCELLED);
    }

    ScriptedServer& server_;
    std::atomic<int> hung_or_cancelled_ = 0;
    grpc::ByteBuffer request_;
    grpc::Slice nothing_;
    grpc::ByteBuffer reply_{&nothing_, 1};
  };

  grpc::ServerGenericBidiReactor* CreateReactor(grpc::GenericCallbackServerContext*) override {
    return new Call(*this);
  }

  grpc::StatusCode Record(const grpc::ByteBuffer& request) {
    grpc::Slice bytes;
    if (!request.DumpToSingleSlice(&bytes).ok()) return grpc::INTERNAL;
    const std::lock_guard lock(mutex_);
    requests_.emplace_back(bytes.begin(), bytes.end());
    if (script_.empty()) return grpc::OK;
    const grpc::StatusCode code = script_.front();
    script_.pop_front();
    return code;
  }

  std::mutex mutex_;
  std::deque<grpc::StatusCode> script_;
  std::vector<std::string> requests_;
  int port_ = 0;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_CLIENT_SDK_SCRIPTED_SERVER_H_
