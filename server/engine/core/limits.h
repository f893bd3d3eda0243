// The API's stated limits.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_LIMITS_H_
#define PATHFINDER_SERVER_ENGINE_CORE_LIMITS_H_

#include <cstddef>
#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "server/engine/core/field_name.h"
#include "server/engine/core/geometry.h"

namespace pathfinder {

inline constexpr uint32_t kMaxGridSide = 8192;
inline constexpr size_t kMaxGridCells = size_t{kMaxGridSide} * kMaxGridSide;  // On all levels.
inline constexpr uint32_t kMaxLevels = 4096;
inline constexpr size_t kMaxLinks = 100'000;
inline constexpr size_t kMaxGraphItems = 10'000'000;  // Each of nodes, edges and forbidden turns.
inline constexpr size_t kMaxEdgesAtNode = 1000;
inline constexpr size_t kMaxMeshPolygons = 4'000'000;
inline constexpr size_t kMaxMeshVertices = 8'000'000;
inline constexpr size_t kMaxMeshCorners = 24'000'000;
inline constexpr size_t kMaxPolygonCorners = 1000;
inline constexpr size_t kMaxObstacles = 10'000;
inline constexpr size_t kMaxObstacleCorners = 64;
inline constexpr size_t kMaxListLength = 10'000;  // Requests, goals, rectangles, edits, waypoints.
inline constexpr size_t kMaxRoutes = 100;
inline constexpr size_t kMaxPreparedMovements = 8;
inline constexpr size_t kMaxMatrixEntries = 1'000'000;
inline constexpr uint32_t kMaxAgentCells = 256;
inline constexpr size_t kMaxReplyBytes = size_t{128} << 20;

// Far beyond any real map, and small enough that squared world distances stay finite.
inline constexpr double kMaxCoordinate = 1e100;

inline constexpr double kMaxMeshCoordinate = 1e9;
inline constexpr double kMinCost = 0.001;
inline constexpr double kMaxStepCost = 1e6;
inline constexpr double kMaxEdgeCost = 1e12;

// Each gives INVALID_ARGUMENT naming the field, its value and what is allowed.
absl::Status CheckCount(absl::string_view field, size_t count, size_t min, size_t max);
absl::Status CheckRange(absl::string_view field, double value, double min, double max);
absl::Status CheckFinite(absl::string_view field, double value);
absl::Status CheckNotNegative(absl::string_view field, double value);
absl::Status CheckLevel(const FieldName& field, uint32_t level, uint32_t levels);
absl::Status CheckNoZ(const FieldName& field, const Location& location);  // But on a mesh.
absl::Status CheckInside(absl::string_view field, const Rect& rect, const Box& map);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_LIMITS_H_
