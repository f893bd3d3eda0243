#include "client/web/http/server.h"

#include <microhttpd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <optional>
#include <thread>
#include <utility>

#include "client/web/http/body.h"
#include "client/web/http/gzip.h"
#include "client/web/http/sockets.h"
#include "client/web/http/watchdog.h"

namespace pathfinder::web {
namespace {

constexpr unsigned kMaxConnections = 1000;  // Under the usual limit of 1,024 open files.
constexpr size_t kConnectionBufferBytes = size_t{32} << 10;  // Which the headers must fit in.
constexpr int64_t kLeastBytesPerSecond = 64 << 10;
constexpr std::chrono::seconds kIdleTimeout{75};  // Longer than a proxy's usual minute.
constexpr std::chrono::seconds kLingerTime{2};
constexpr std::chrono::seconds kGracePeriod{5};

Clock::duration TimeToSend(size_t bytes) {
  return std::chrono::microseconds(static_cast<int64_t>(bytes) * 1'000'000 / kLeastBytesPerSecond);
}

int SocketOf(MHD_Connection* connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

Fields FieldsOf(MHD_Connection* connection, MHD_ValueKind kind) {
  Fields fields;
  MHD_get_connection_values(
      connection, kind,
      [](void* list, MHD_ValueKind, const char* name, const char* value) {
        static_cast<Fields*>(list)->emplace_back(name, value == nullptr ? "" : value);
        return MHD_YES;
      },
      &fields);
  return fields;
}

// What all connections share.
struct Shared {
  const HttpOptions options;
  const Site& site;
  std::atomic<int64_t> room_for_bodies = static_cast<int64_t>(options.all_bodies_bytes);
  std::atomic<int64_t> room_for_replies = static_cast<int64_t>(options.all_bodies_bytes);
  std::atomic<int> exchanges = 0;
  Watchdog watchdog = {};
};

// One request and its response, on their connection's thread. Functions that return false ask for
// the connection to be dropped.
class Exchange {
 public:
  Exchange(Shared& shared, MHD_Connection* connection)
      : shared_(shared), connection_(connection), socket_(SocketOf(connection)) {
    ++shared_.exchanges;
    SetDeadline(Clock::now() + shared_.options.stall_timeout);
  }

  ~Exchange() {
    if (left_unread_) Linger(socket_, kLingerTime);
    SetDeadline(Clock::now() + kIdleTimeout);
    --shared_.exchanges;
  }

  bool begun() const { return !request_.method.empty(); }

  bool Begin(const char* method, const char* path) {
    request_.method = method;
    request_.path = path;
    request_.query = FieldsOf(connection_, MHD_GET_ARGUMENT_KIND);
    request_.headers = FieldsOf(connection_, MHD_HEADER_KIND);
    SetDeadline(Clock::now() + shared_.options.stall_timeout);
    admission_ = shared_.site.Admit(request_);
    if (const auto* reception = std::get_if<Reception>(&admission_)) {
      body_.emplace(reception->max_body_bytes, shared_.room_for_bodies);
      RefuseIfError(body_->Expect(request_));
    }
    // Answering now ends the connection, which costs more than reading a small body does.
    left_unread_ = !body_ && DeclaredBytes(request_) > kSmallBodyBytes;
    return !left_unread_ || End();
  }

  // The library sends nothing while a body is arriving, so a refused one has a moment to end.
  void Receive(absl::string_view bytes) {
    if (!body_) return;
    SetDeadline(std::min(deadline_ + TimeToSend(bytes.size()),
                         Clock::now() + shared_.options.stall_timeout));
    RefuseIfError(body_->Add(bytes));
    if (!body_) SetDeadline(Clock::now() + kLingerTime);
  }

  bool End() {
    request_.hung_up = shared_.watchdog.TellOfHangUp(socket_);
    response_ = body_ ? Answer() : std::get<Response>(std::move(admission_));
    body_.reset();
    std::string().swap(request_.body);
    CompressFor(request_, response_);

    SetDeadline(Clock::now() + shared_.options.stall_timeout + TimeToSend(response_.body.size()));

    const std::unique_ptr<MHD_Response, decltype(&MHD_destroy_response)> response(
        MHD_create_response_from_buffer(response_.body.size(), response_.body.data(),
                                        MHD_RESPMEM_PERSISTENT),
        MHD_destroy_response);
    if (response == nullptr) return false;
    const auto add = [&](const Fields& headers) {
      for (const auto& [name, value] : headers) {
        MHD_add_response_header(response.get(), name.c_str(), value.c_str());
      }
    };
    add(response_.headers);
    add(shared_.site.HeadersOfAnyResponseTo(request_));
    return MHD_queue_response(connection_, response_.status, response.get()) == MHD_YES;
  }

 private:
  void SetDeadline(Clock::time_point deadline) {
    deadline_ = deadline;
    shared_.watchdog.CloseAt(socket_, deadline);
  }

  void RefuseIfError(const absl::Status& status) {
    if (status.ok()) return;
    admission_ = ErrorResponse(status);
    body_.reset();
  }

  Response Answer() try {
    absl::StatusOr<std::string> body = body_->Finish();
    if (!body.ok()) return ErrorResponse(body.status());
    request_.body = *std::move(body);
    request_.reserve_for_reply = [this](size_t bytes) {
      return bytes > kSmallBodyBytes ? reply_loan_.Add(bytes) : absl::OkStatus();
    };
    return std::get<Reception>(admission_).answer(request_);
  } catch (const std::exception& error) {
    return ErrorResponse(absl::InternalError(error.what()));
  }

  Shared& shared_;
  MHD_Connection* const connection_;
  const int socket_;
  Clock::time_point deadline_;
  Request request_;
  Admission admission_;
  std::optional<Body> body_;  // Set while `admission_` is a Reception.
  bool left_unread_ = false;
  Loan reply_loan_{shared_.room_for_replies};
  Response response_;  // The library sends its body from here.
};

// The library's callbacks. Each is given the Shared, and most the Exchange.

void OnConnection(void* state, MHD_Connection* connection, void** /*unused*/,
                  MHD_ConnectionNotificationCode event) {
  Shared& shared = *static_cast<Shared*>(state);
  if (event == MHD_CONNECTION_NOTIFY_STARTED) {
    shared.watchdog.CloseAt(SocketOf(connection), Clock::now() + shared.options.stall_timeout);
  } else {
    shared.watchdog.Forget(SocketOf(connection));
  }
}

void* OnRequestLine(void* state, const char* /*uri*/, MHD_Connection* connection) {
  return new Exchange(*static_cast<Shared*>(state), connection);  // Until OnCompleted.
}

MHD_Result OnProgress(void* /*state*/, MHD_Connection* /*connection*/, const char* path,
                      const char* method, const char* /*version*/, const char* bytes, size_t* size,
                      void** context) try {
  Exchange& exchange = *static_cast<Exchange*>(*context);
  if (!exchange.begun()) return exchange.Begin(method, path) ? MHD_YES : MHD_NO;
  if (*size == 0) return exchange.End() ? MHD_YES : MHD_NO;
  exchange.Receive({bytes, std::exchange(*size, 0)});
  return MHD_YES;
} catch (const std::bad_alloc&) {
  return MHD_NO;
}

void OnCompleted(void* /*state*/, MHD_Connection* /*connection*/, void** context,
                 MHD_RequestTerminationCode /*how*/) {
  delete static_cast<Exchange*>(std::exchange(*context, nullptr));
}

class Daemon : public HttpServer {
 public:
  Daemon(const HttpOptions& options, const Site& site, const Listener& listener)
      : shared_{options, site}, listener_(listener) {
    const bool tls = !options.tls_cert.empty();
    MHD_OptionItem tls_options[] = {
        {MHD_OPTION_HTTPS_MEM_CERT, 0, const_cast<char*>(shared_.options.tls_cert.c_str())},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, const_cast<char*>(shared_.options.tls_key.c_str())},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, const_cast<char*>("NORMAL:-VERS-TLS1.0:-VERS-TLS1.1")},
        {MHD_OPTION_END, 0, nullptr}};
    if (!tls) tls_options[0].option = MHD_OPTION_END;
    const unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD |
                           MHD_USE_ITC | (tls ? MHD_USE_TLS : MHD_NO_FLAG);
    // clang-format off
    daemon_ = MHD_start_daemon(
        flags, 0, nullptr, nullptr, OnProgress, &shared_,
        MHD_OPTION_LISTEN_SOCKET, listener.socket,
        MHD_OPTION_CONNECTION_LIMIT, kMaxConnections,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, kConnectionBufferBytes,
        MHD_OPTION_NOTIFY_CONNECTION, OnConnection, &shared_,
        MHD_OPTION_URI_LOG_CALLBACK, OnRequestLine, &shared_,
        MHD_OPTION_NOTIFY_COMPLETED, OnCompleted, &shared_,
        MHD_OPTION_ARRAY, tls_options,
        MHD_OPTION_END);
    // clang-format on
  }

  ~Daemon() override {
    if (!started()) return;  // The library has closed the socket.
    MHD_quiesce_daemon(daemon_);
    shutdown(listener_.socket, SHUT_RDWR);
    const Clock::time_point end = Clock::now() + kGracePeriod;
    while (shared_.exchanges > 0 && Clock::now() < end) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    MHD_stop_daemon(daemon_);  // Shuts each socket down, which the watchdog takes for a hang-up.
    close(listener_.socket);
  }

  bool started() const { return daemon_ != nullptr; }
  int port() const override { return listener_.port; }
  bool on_loopback() const override { return listener_.on_loopback; }

 private:
  Shared shared_;
  const Listener listener_;
  MHD_Daemon* daemon_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(const HttpOptions& options,
                                                              const Site& site) {
  const absl::StatusOr<Listener> listener = Listen(options.listen);
  if (!listener.ok()) return listener.status();
  auto daemon = std::make_unique<Daemon>(options, site, *listener);
  if (daemon->started()) return daemon;
  if (options.tls_cert.empty()) return absl::InternalError("cannot start the HTTP server");
  return absl::InvalidArgumentError(
      "cannot serve TLS: the certificate and key must be a matching pair, with no passphrase");
}

}  // namespace pathfinder::web
