// The interface that every kind of map implements.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_MAP_H_
#define PATHFINDER_SERVER_ENGINE_CORE_MAP_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/engine/core/edit.h"
#include "server/engine/core/map_kind.h"
#include "server/engine/core/map_shape.h"
#include "server/engine/core/questions/flow_field.h"
#include "server/engine/core/questions/matrix.h"
#include "server/engine/core/questions/path.h"
#include "server/engine/core/questions/random_places.h"
#include "server/engine/core/questions/reachable.h"
#include "server/engine/core/questions/sight.h"
#include "server/engine/core/search/interrupt.h"

namespace pathfinder {

class Places;

// How much a movement would gain from BuildIndex. Answers are exact in every state.
enum class IndexState {
  kMissing,   // It has no landmarks of its own, or edits have outdated them.
  kDamaged,   // Edits have put parts of it out of use. BuildIndex mends those alone, often at once.
  kBorrowed,  // The map is lightly edited, and an earlier version's landmarks still serve it.
  kComplete,
};

struct IndexStatus {
  IndexState state = IndexState::kMissing;
  uint64_t key = 0;          // Equal for movements that can share an index on this map.
  size_t bytes = 0;          // An upper bound on what BuildIndex would add to the memory meter.
  size_t working_bytes = 0;  // And on what it needs besides, until it ends.
};

// What BuildIndex makes. Only the kind that made it looks inside.
class MapIndex {
 public:
  virtual ~MapIndex() = default;
};
using BuiltIndex = std::shared_ptr<const MapIndex>;

struct EncodedMap {
  std::string bytes;   // For DecodeMap.
  std::string digest;  // Of the content: 32 hexadecimal digits.
};

// One version of a map, with the tables that have been derived from it so far. Immutable, and so
// thread-safe. Versions and forks share whatever they have in common.
class Map : public std::enable_shared_from_this<Map> {
 public:
  // Movements with an index, besides the map's own and its prepared ones. WithIndex drops the
  // oldest to make room.
  static constexpr size_t kMaxOtherMovements = 4;

  virtual ~Map() = default;

  virtual const MapKind& kind() const = 0;
  virtual MapShape shape() const = 0;
  virtual double cell_size() const { return 0; }  // In world units, if the map has cells.

  // Questions. Ask them through the functions in questions/, which check what is alike for all
  // kinds. Those that a kind does not override are refused by name.
  virtual absl::StatusOr<PathAnswer> Answer(const QueryContext& context,
                                            const PathRequest& request) const = 0;
  virtual absl::StatusOr<SightAnswer> Answer(const QueryContext& context,
                                             const SightRequest& request) const;
  virtual absl::StatusOr<std::vector<double>> Answer(const QueryContext& context,
                                                     const MatrixRequest& request) const;
  virtual absl::StatusOr<Reachable> Answer(const QueryContext& context,
                                           const ReachableRequest& request) const;
  virtual absl::StatusOr<FlowField> Answer(const QueryContext& context,
                                           const FlowFieldRequest& request) const;
  virtual absl::StatusOr<std::vector<Location>> Answer(const QueryContext& context,
                                                       const RandomPlacesRequest& request) const;

  // The map as `traveller` steps over it, for fleets and groups. Borrows the map, the context's
  // parts and the traveller. Null, unless overridden, for a kind that has no discrete places.
  virtual absl::StatusOr<std::unique_ptr<Places>> PlacesFor(const QueryContext& context,
                                                            const Traveller& traveller) const;

  // Sentences on what in the map brought a valid `request` to `outcome`, for Explain.
  virtual absl::StatusOr<std::vector<std::string>> Remarks(const QueryContext& context,
                                                           const PathRequest& request,
                                                           Outcome outcome) const = 0;

  // Validates and applies `edits`, keeping every table that survives them. Refused unless
  // overridden.
  virtual absl::StatusOr<MapHandle> Edited(std::span<const Edit> edits) const;

  // The edits that turn `other` into this map, if a list of edits can.
  virtual std::optional<std::vector<Edit>> EditsFrom(const Map& other) const;

  // With the tables that are quick enough to build before the map is served. A new map may lack
  // them, so that a log can be replayed on it first.
  virtual MapHandle WithQuickTables() const { return shared_from_this(); }

  // Overrides of the map's own movement that are to be indexed as it is.
  virtual std::span<const Movement> prepared_movements() const { return {}; }

  // `movement` is a request's, and valid on this map; an empty one means the map's own.
  virtual IndexStatus StatusOf(const Movement& movement) const = 0;

  // Slow: about a second for a million cells.
  virtual absl::StatusOr<BuiltIndex> BuildIndex(const Movement& movement,
                                                Interrupt interrupt) const = 0;

  // `index` may come from any version or fork of the same upload; what is still valid is used.
  virtual MapHandle WithIndex(const BuiltIndex& index) const = 0;

  // Keeps the quick tables alone.
  virtual MapHandle WithoutIndexes() const = 0;

  // Counts shared parts in full.
  virtual size_t memory_bytes() const = 0;

  // The part of that which `relative`, a version or fork of the same upload, has too.
  virtual size_t BytesSharedWith(const Map& relative) const = 0;

  virtual EncodedMap Encode() const = 0;

  // The cost of storing and loading the map, in units of about one byte.
  virtual uint64_t weight() const = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_MAP_H_
