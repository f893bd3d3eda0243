#include "server/engine/core/records/format_1.h"

#include <xxhash.h>

#include <new>

#include "absl/strings/str_format.h"

namespace pathfinder::format_1 {

Digest::Digest() : state_(XXH3_createState(), [](XXH3_state_t* state) { XXH3_freeState(state); }) {
  if (state_ == nullptr) throw std::bad_alloc();
  XXH3_128bits_reset(state_.get());
}

void Digest::Add(const void* bytes, size_t size) { XXH3_128bits_update(state_.get(), bytes, size); }

std::string Digest::Finish() const {
  const XXH128_hash_t hash = XXH3_128bits_digest(state_.get());
  return absl::StrFormat("%016x%016x", hash.high64, hash.low64);
}

}  // namespace pathfinder::format_1
