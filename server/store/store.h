// Durable maps. Content is a tree of revisions: a root is a snapshot, and every other revision is a
// list of edits to its parent. A map is a name that points at a revision, so a fork is one more
// name. A revision lives as long as a map or another revision refers to it.

#ifndef PATHFINDER_SERVER_STORE_STORE_H_
#define PATHFINDER_SERVER_STORE_STORE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"

namespace pathfinder {

// Names one content for ever, on every replica, even if a shared store loses writes. Never 0.
using RevisionId = uint64_t;

// How long a successful write's request_id is remembered.
inline constexpr absl::Duration kReceiptLifetime = absl::Minutes(10);

// What a receipt is filed under.
struct WriteId {
  enum Kind { kEdit = 1, kUpload = 2, kFork = 3, kDelete = 4 };  // Stored.

  Kind kind = kEdit;
  absl::string_view map_id;
  absl::string_view request_id;  // Empty: the write has no receipt.
};

// What callers of the API may know of a stored map.
struct MapSummary {
  std::string map_id;
  uint64_t version = 0;
  std::string shape;  // The caller's description of the map, which the store only compares.
  std::optional<absl::Time> expire_time;
  std::string source_map_id;  // Of a fork, until it is uploaded over.

  bool ExpiredAt(absl::Time now) const { return expire_time && *expire_time <= now; }

  friend bool operator==(const MapSummary&, const MapSummary&) = default;
};

// A map's row in the store.
struct MapHead : MapSummary {
  uint64_t sequence = 0;  // Of the last write, which may have kept the version.
  RevisionId revision = 0;
  RevisionId forked_at = 0;  // 0 unless the map is a fork.
  uint64_t log_weight = 0;   // Of the edits between `revision` and its snapshot.
  std::string digest;        // Of the content; empty once it has been edited.
  std::optional<absl::Duration> ttl;

  friend bool operator==(const MapHead&, const MapHead&) = default;
};

// The views in these are borrowed for the length of the call.
struct SnapshotWrite {
  absl::string_view map_id;
  absl::string_view shape;
  absl::string_view digest;
  absl::string_view snapshot;
  std::optional<uint64_t> expected_version;  // 0: the ID must be free.
  uint64_t equal_version = 0;                // An edited version known to have this content.
  std::optional<absl::Duration> ttl;
  absl::string_view request_id{};
};

struct EditWrite {
  absl::string_view map_id;
  absl::string_view shape;  // What the edits were validated against. ABORTED if it has changed.
  absl::string_view edits;  // Empty: renew the ttl and keep the version.
  uint64_t weight = 0;      // Added to the log's.
  std::optional<uint64_t> expected_version;
  absl::string_view request_id;
  bool receipt_outlives_map = false;  // As those of the other writes always do.
  // Unset: the map keeps its shape. It is right for one version, so set `expected_version` too.
  std::optional<absl::string_view> new_shape{};
};

struct ForkWrite {
  absl::string_view source_map_id;
  absl::string_view map_id;
  std::optional<absl::Duration> ttl{};
  absl::string_view request_id{};
};

struct MapRange {
  absl::string_view prefix;  // ASCII, as IDs are.
  absl::string_view after;
  size_t limit = 0;
};

struct Appended {
  MapHead head;
  RevisionId parent = 0;  // What the edits were applied to.
};

// The way from one revision to a later one.
struct EditLog {
  RevisionId base = 0;
  std::vector<std::string> entries;  // Oldest first.
};

struct StoreUsage {
  uint64_t sequence = 0;  // Of the last write. No version is higher.
  uint64_t maps = 0;
  uint64_t bytes = 0;
};

struct MapChange {
  uint64_t sequence = 0;
  std::string map_id;
};

// The store no longer has the writes after `kept`, of which this server had seen those up to
// `seen`.
struct LostWrites {
  uint64_t kept = 0;
  uint64_t seen = 0;
};

struct Changes {
  uint64_t sequence = 0;  // Pass this to the next call.
  bool complete = true;   // If not, any map may have changed.
  std::vector<MapChange> maps;
  std::optional<LostWrites> lost;  // Told once.
};

struct StoreTraits {
  std::string name;     // For logs: it holds no password.
  bool durable = true;  // If not, its bytes are in this process's memory.
  bool shared = false;  // Other servers write to it too.
};

// Thread-safe. A write is atomic, and durable once it returns. A map that has expired at `now` is
// absent to every call. Failures are UNAVAILABLE (unreachable: a write may or may not have
// happened), RESOURCE_EXHAUSTED (a quota or the disk is full) and DATA_LOSS (damaged). A write
// whose request_id has a receipt gives ALREADY_EXISTS, whatever else is true.
class Store {
 public:
  virtual ~Store() = default;

  virtual const StoreTraits& traits() const = 0;

  virtual absl::StatusOr<MapHead> ReadHead(absl::string_view map_id, absl::Time now) = 0;

  // In byte order of ID.
  virtual absl::StatusOr<std::vector<MapHead>> List(const MapRange& range, absl::Time now) = 0;

  // The edits that lead to `revision` from `known` if that is among its ancestors, else from its
  // snapshot. Both give NOT_FOUND if a later write has freed the revision.
  virtual absl::StatusOr<EditLog> ReadLog(RevisionId revision, RevisionId known) = 0;
  virtual absl::StatusOr<std::string> ReadSnapshot(RevisionId revision) = 0;

  // What the write answered, if it succeeded within kReceiptLifetime.
  virtual absl::StatusOr<std::optional<MapSummary>> ReadReceipt(const WriteId& id,
                                                                absl::Time now) = 0;

  virtual absl::StatusOr<StoreUsage> ReadUsage() = 0;

  // Creates or replaces a map. Identical content keeps its version and takes the new ttl.
  virtual absl::StatusOr<MapHead> Put(const SnapshotWrite& write, absl::Time now) = 0;

  virtual absl::StatusOr<Appended> Append(const EditWrite& write, absl::Time now) = 0;

  virtual absl::StatusOr<MapHead> Fork(const ForkWrite& write, absl::Time now) = 0;

  virtual absl::Status Delete(absl::string_view map_id, absl::string_view request_id,
                              absl::Time now) = 0;

  // Makes `revision` a root that holds `snapshot`, its own content, and frees the log behind it.
  virtual absl::Status Compact(RevisionId revision, absl::string_view snapshot) = 0;

  // Frees expired maps and old receipts.
  virtual absl::Status Sweep(absl::Time now) = 0;

  // The maps written since `sequence`, waiting up to `timeout` for one. For shared stores, and one
  // thread at a time.
  virtual absl::StatusOr<Changes> AwaitChanges(uint64_t sequence, absl::Duration timeout) = 0;
};

struct StoreQuotas {
  uint64_t max_maps = 100'000;
  uint64_t max_bytes = uint64_t{16} << 30;
};

// `spec` is "memory", a postgresql:// URL or the path of a SQLite file, whose folder is created if
// need be. No error holds the URL's password.
absl::StatusOr<std::unique_ptr<Store>> OpenStore(const std::string& spec,
                                                 const StoreQuotas& quotas = {});

// The errors that every layer gives for these cases.
absl::Status NoSuchMap(absl::string_view map_id);
absl::Status CheckVersion(absl::string_view map_id, uint64_t version,
                          std::optional<uint64_t> expected_version);

// RESOURCE_EXHAUSTED, which IsDiskFull tells apart from a quota's.
absl::Status DiskFull(absl::string_view cause);
bool IsDiskFull(const absl::Status& status);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_STORE_STORE_H_
