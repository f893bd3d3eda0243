// A revision's data is one zstd frame with a checksum.

#ifndef PATHFINDER_SERVER_STORE_COMPRESSION_H_
#define PATHFINDER_SERVER_STORE_COMPRESSION_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace pathfinder {

std::string Compress(absl::string_view bytes);

// DATA_LOSS if the frame is damaged.
absl::StatusOr<std::string> Decompress(absl::string_view frame);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_STORE_COMPRESSION_H_
