#include "server/store/store.h"

#include "absl/strings/cord.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/store/sql/sql_store.h"

namespace pathfinder {
namespace {

constexpr char kDiskFullMark[] = "pathfinder/disk-full";

absl::Status CannotOpen(absl::string_view name, const absl::Status& cause) {
  return {cause.code(), absl::StrCat("cannot open the store ", name, ": ", cause.message())};
}

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> OpenStore(const std::string& spec,
                                                 const StoreQuotas& quotas) {
  const bool is_postgres =
      absl::StartsWith(spec, "postgresql://") || absl::StartsWith(spec, "postgres://");
  // Any other way to name a database is neither quoted nor taken for a file: it may hold a
  // password.
  if (!is_postgres &&
      (spec.empty() || absl::StrContains(spec, "://") || absl::StrContains(spec, "dbname=") ||
       absl::StrContains(spec, "password="))) {
    return absl::InvalidArgumentError(
        "the store must be a file's path, \"memory\" or a URL that starts with postgresql://");
  }
  auto database = is_postgres        ? sql::OpenPostgres(spec)
                  : spec == "memory" ? sql::OpenSqliteInMemory()
                                     : sql::OpenSqliteFile(spec);
  if (!database.ok()) return CannotOpen(is_postgres ? "on PostgreSQL" : spec, database.status());
  const std::string name = (*database)->traits().name;
  auto store = sql::MakeStore(*std::move(database), quotas);
  if (!store.ok()) return CannotOpen(name, store.status());
  return store;
}

absl::Status NoSuchMap(absl::string_view map_id) {
  return absl::NotFoundError(absl::StrCat("no map has the ID \"", map_id, "\""));
}

absl::Status CheckVersion(absl::string_view map_id, uint64_t version,
                          std::optional<uint64_t> expected_version) {
  if (!expected_version || *expected_version == version) return absl::OkStatus();
  return absl::AbortedError(
      absl::StrFormat("expected_version is %d, but map \"%s\" %s", *expected_version, map_id,
                      version == 0 ? "does not exist" : absl::StrCat("is at version ", version)));
}

absl::Status DiskFull(absl::string_view cause) {
  absl::Status status = absl::ResourceExhaustedError(
      absl::StrCat("the store's disk is full (", cause, "); delete a map, or give it more room"));
  status.SetPayload(kDiskFullMark, absl::Cord());
  return status;
}

bool IsDiskFull(const absl::Status& status) { return status.GetPayload(kDiskFullMark).has_value(); }

}  // namespace pathfinder
