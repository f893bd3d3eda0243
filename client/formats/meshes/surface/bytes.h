// Little-endian records, which may be cut short and need not be aligned.

#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_BYTES_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_BYTES_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/text.h"

namespace pathfinder::meshes {

static_assert(std::endian::native == std::endian::little);

// Record number `index`, which `bytes` must hold.
template <typename Record>
Record RecordAt(absl::string_view bytes, size_t index = 0) {
  Record record;
  std::memcpy(&record, bytes.data() + index * sizeof(Record), sizeof(Record));
  return record;
}

// These remove what they return from the front of `bytes`.
inline absl::StatusOr<absl::string_view> TakeBytes(absl::string_view& bytes, size_t count) {
  if (count > bytes.size()) {
    return formats::Invalid("is cut short, or damaged: it lacks ",
                            formats::Count(count - bytes.size(), "byte"));
  }
  const absl::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

template <typename Record>
absl::StatusOr<Record> Take(absl::string_view& bytes) {
  const absl::StatusOr<absl::string_view> taken = TakeBytes(bytes, sizeof(Record));
  if (!taken.ok()) return taken.status();
  return RecordAt<Record>(*taken);
}

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_SURFACE_BYTES_H_
