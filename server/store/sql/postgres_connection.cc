#include "server/store/sql/postgres_connection.h"

#include <endian.h>
#include <poll.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "server/base/status_macros.h"

namespace pathfinder::sql {
namespace {

constexpr Oid kByteaType = 17;
constexpr Oid kBigintType = 20;
constexpr Oid kTextType = 25;
constexpr int kBinaryFormat = 1;

using PostgresResult = std::unique_ptr<PGresult, decltype(&PQclear)>;

// The options that `url` sets. Nothing if it is malformed.
std::optional<std::map<std::string, std::string>> OptionsIn(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (options == nullptr) return std::nullopt;
  std::map<std::string, std::string> parts;
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr) parts[option->keyword] = option->val;
  }
  return parts;
}

// Among several hosts libpq would take the first that answers, even a standby. A lone standby is
// taken to be meant. Null leaves the choice to libpq and its environment.
const char* DefaultSessionAttributes(const std::string& url) {
  auto parts = OptionsIn(url).value_or(std::map<std::string, std::string>());
  std::string hosts = parts["host"] + parts["hostaddr"];
  if (hosts.empty()) hosts = std::string(absl::NullSafeStringView(std::getenv("PGHOST")));
  const bool is_ours =
      absl::StrContains(hosts, ',') && std::getenv("PGTARGETSESSIONATTRS") == nullptr;
  return is_ours ? "read-write" : nullptr;
}

absl::string_view FirstLine(absl::string_view text) { return text.substr(0, text.find('\n')); }

Rows ReadRows(const PGresult* result) {
  Rows rows(PQntuples(result), Row(PQnfields(result)));
  for (int row = 0; row < PQntuples(result); ++row) {
    for (int column = 0; column < PQnfields(result); ++column) {
      Field& field = rows[row][column];
      const char* value = PQgetvalue(result, row, column);
      const int length = PQgetlength(result, row, column);
      if (PQftype(result, column) == kBigintType) {
        std::memcpy(&field.number, value, length);
        field.number = be64toh(field.number);
      } else {
        field.bytes.assign(value, length);
      }
    }
  }
  return rows;
}

}  // namespace

absl::StatusOr<std::string> DescribePostgresUrl(const std::string& url) {
  // libpq's own messages quote the URL, or the part of a password that it took for a host or port.
  absl::Status malformed = absl::InvalidArgumentError(
      "the URL is malformed; the form is "
      "postgresql://USER:PASSWORD@HOST:PORT/DATABASE?OPTION=VALUE, "
      "with any @ / ? % or space in the password percent-encoded");
  auto options = OptionsIn(url);
  if (!options) return malformed;
  std::map<std::string, std::string>& parts = *options;
  const std::string place = absl::StrCat(parts["host"], parts["port"].empty() ? "" : ":",
                                         parts["port"], "/", parts["dbname"]);
  if (absl::StrContains(place, '@')) return malformed;
  return "postgresql://" + place;
}

absl::StatusOr<std::unique_ptr<PostgresConnection>> PostgresConnection::Open(
    const std::string& url) {
  // The URL comes last, so it may override the rest. A silent network is noticed within 20 s.
  constexpr std::array<const char*, 8> kKeys = {"connect_timeout",
                                                "keepalives_idle",
                                                "keepalives_interval",
                                                "tcp_user_timeout",
                                                "fallback_application_name",
                                                "target_session_attrs",
                                                "dbname",
                                                nullptr};
  const std::array<const char*, 8> values = {
      "3",         "5",    "5", "15000", "pathfinder-server", DefaultSessionAttributes(url),
      url.c_str(), nullptr};
  PGconn* const handle = PQconnectdbParams(kKeys.data(), values.data(), /*expand_dbname=*/1);
  auto connection = std::make_unique<PostgresConnection>(handle);
  if (PQstatus(handle) != CONNECTION_OK) return connection->ErrorOf(nullptr);
  // By default libpq prints the database's notices to stderr, in the midst of our log.
  PQsetNoticeProcessor(handle, [](void*, const char*) {}, nullptr);
  return connection;
}

absl::StatusOr<Rows> PostgresConnection::Query(const std::string& statement,
                                               std::initializer_list<Parameter> parameters) {
  const size_t count = parameters.size();
  if (count == 0 && absl::StrContains(statement, ';')) {
    if (PQsendQuery(handle_.get(), statement.c_str()) == 0) return ErrorOf(nullptr);
    return AwaitRows();
  }
  std::vector<uint64_t> numbers(count);
  std::vector<Oid> types;
  std::vector<const char*> values;
  std::vector<int> lengths;
  const std::vector<int> formats(count, kBinaryFormat);
  const auto add = [&](Oid type, absl::string_view bytes) {
    types.push_back(type);
    values.push_back(bytes.empty() ? "" : bytes.data());
    lengths.push_back(static_cast<int>(bytes.size()));
  };
  for (const Parameter& parameter : parameters) {
    if (const auto* text = std::get_if<absl::string_view>(&parameter.value)) {
      add(kTextType, *text);
    } else if (const auto* blob = std::get_if<Blob>(&parameter.value)) {
      add(kByteaType, blob->bytes);
    } else {
      const uint64_t& number = numbers[types.size()] = htobe64(std::get<int64_t>(parameter.value));
      add(kBigintType, {reinterpret_cast<const char*>(&number), sizeof(number)});
    }
  }
  if (PQsendQueryParams(handle_.get(), statement.c_str(), static_cast<int>(count), types.data(),
                        values.data(), lengths.data(), formats.data(), kBinaryFormat) == 0) {
    return ErrorOf(nullptr);
  }
  return AwaitRows();
}

// libpq's blocking call would wait for ever on a database that has frozen.
absl::StatusOr<Rows> PostgresConnection::AwaitRows() {
  PostgresResult result(nullptr, PQclear);  // The last, since an error ends the statements.
  while (true) {
    while (PQisBusy(handle_.get()) != 0) {
      if (!AwaitInput(absl::Seconds(30))) {
        return absl::UnavailableError("the store is unavailable: it has not answered for 30 s");
      }
      if (PQconsumeInput(handle_.get()) == 0) return ErrorOf(nullptr);
    }
    PGresult* const next = PQgetResult(handle_.get());
    if (next == nullptr) break;
    result.reset(next);
  }
  const ExecStatusType outcome = PQresultStatus(result.get());
  if (outcome != PGRES_COMMAND_OK && outcome != PGRES_TUPLES_OK) return ErrorOf(result.get());
  return ReadRows(result.get());
}

bool PostgresConnection::IsReady() {
  // A database that has stopped sent a farewell and then the end of the stream: a read for each.
  PQconsumeInput(handle_.get());
  PQconsumeInput(handle_.get());
  return PQtransactionStatus(handle_.get()) == PQTRANS_IDLE && !is_read_only_;
}

// A pooler greets us with a process ID of its own making.
absl::StatusOr<bool> PostgresConnection::IsPooled() {
  ASSIGN_OR_RETURN(const Rows rows, Query("SELECT pg_backend_pid()::bigint", {}));
  return std::cmp_not_equal(rows.at(0)[0].number, PQbackendPID(handle_.get()));
}

bool PostgresConnection::AwaitInput(absl::Duration timeout) const {
  pollfd socket = {.fd = PQsocket(handle_.get()), .events = POLLIN, .revents = 0};
  return poll(&socket, 1, static_cast<int>(absl::ToInt64Milliseconds(timeout))) != 0;
}

void PostgresConnection::AwaitNotification(absl::Duration timeout) {
  AwaitInput(timeout);
  PQconsumeInput(handle_.get());
  while (PGnotify* notification = PQnotifies(handle_.get())) PQfreemem(notification);
}

absl::Status PostgresConnection::ErrorOf(const PGresult* result) {
  const absl::string_view state =
      absl::NullSafeStringView(PQresultErrorField(result, PG_DIAG_SQLSTATE));
  const absl::string_view cause = FirstLine(PQerrorMessage(handle_.get()));
  if (state == "53100") return DiskFull(cause);
  // The primary has been demoted, and a new connection may find its successor.
  if (state == "25006") is_read_only_ = true;
  if (state == "XX001" || state == "XX002") {  // data_corrupted, index_corrupted
    return absl::DataLossError(absl::StrCat("the store is damaged: ", cause));
  }
  return absl::UnavailableError(absl::StrCat("the store is unavailable: ", cause));
}

}  // namespace pathfinder::sql
