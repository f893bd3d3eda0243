// Turns stored revisions into maps, reading and building only what memory does not hold already.

#ifndef PATHFINDER_SERVER_CATALOG_CACHE_LOADER_H_
#define PATHFINDER_SERVER_CATALOG_CACHE_LOADER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "server/catalog/cache/map_cache.h"
#include "server/catalog/cache/revision_registry.h"
#include "server/catalog/cache/snapshot.h"
#include "server/store/store.h"

namespace pathfinder {

// A snapshot as a new family, with its quick tables built.
Content FoundFamily(MapHandle snapshot);

// Thread-safe. Borrows the store and the cache.
class Loader {
 public:
  Loader(Store& store, MapKinds kinds, const MapCache& cache)
      : store_(store), kinds_(kinds), cache_(cache) {}

  // `previous` is an earlier snapshot under the same ID, or null. NOT_FOUND if `head` has been
  // superseded meanwhile.
  absl::StatusOr<Content> Load(const MapHead& head, const Snapshot* previous);

  // Each lets later loads share what is in memory now.
  void RememberUpload(RevisionId revision, const Content& content);
  std::shared_ptr<ForkPoint> RememberForkPoint(const Snapshot& source);

  std::shared_ptr<ForkPoint> FindForkPoint(RevisionId revision) const {
    return fork_points_.Find(revision);
  }

 private:
  absl::StatusOr<Content> CatchUp(const MapHead& head, const Snapshot& previous);
  absl::StatusOr<Content> LoadFork(const MapHead& head);
  absl::StatusOr<std::shared_ptr<ForkPoint>> LoadForkPoint(RevisionId revision);
  absl::StatusOr<Content> LoadRevision(RevisionId revision);
  absl::StatusOr<Content> LoadFromSnapshot(const EditLog& log);

  Store& store_;
  const MapKinds kinds_;
  const MapCache& cache_;
  RevisionRegistry<Family> families_;
  RevisionRegistry<ForkPoint> fork_points_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_CACHE_LOADER_H_
