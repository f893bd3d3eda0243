#include "client/formats/meshes/detour/fastlz.h"

#include <cstdint>

namespace pathfinder::meshes {

std::optional<std::string> UnpackFastLz(absl::string_view packed, size_t size) {
  size_t read = 0;  // Past the end, once the block proves too short.
  const auto next = [&]() -> size_t {
    return read++ < packed.size() ? static_cast<uint8_t>(packed[read - 1]) : 0;
  };
  // An instruction's top three bits are a length, but the first one's are the level.
  size_t instruction = next();
  if (instruction >> 5 > 1) return std::nullopt;
  const bool level_two = instruction >> 5 == 1;
  std::string bytes;
  for (instruction &= 31; read < packed.size(); instruction = next()) {
    size_t length = instruction >> 5;
    if (length == 0) {
      for (size_t i = 0; i <= instruction; ++i) bytes += static_cast<char>(next());
    } else {
      for (bool more = length == 7; more;) {
        const size_t extra = next();
        length += extra;
        more = level_two && extra == 255;
      }
      size_t back = (instruction & 31) << 8 | next();
      if (level_two && back == 8191) {
        back += next() << 8;
        back += next();
      }
      if (back >= bytes.size() || bytes.size() + length > size) return std::nullopt;
      for (size_t i = 0; i < length + 2; ++i) bytes += bytes[bytes.size() - 1 - back];
    }
    if (read > packed.size() || bytes.size() > size) return std::nullopt;
  }
  return bytes.size() == size ? std::optional(bytes) : std::nullopt;
}

}  // namespace pathfinder::meshes
