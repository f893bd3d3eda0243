#include "server/store/compression.h"

#include <zstd.h>

#include <memory>
#include <new>

#include "absl/strings/str_cat.h"

namespace pathfinder {
namespace {

absl::Status DamagedFrame(absl::string_view cause) {
  return absl::DataLossError(absl::StrCat("the stored map is damaged: ", cause));
}

}  // namespace

std::string Compress(absl::string_view bytes) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  if (context == nullptr) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size)) throw std::bad_alloc();  // With room for the worst case, the only cause.
  frame.resize(size);
  frame.shrink_to_fit();  // It is held until the store has it.
  return frame;
}

absl::StatusOr<std::string> Decompress(absl::string_view frame) {
  constexpr uint64_t kLargerThanAnyMap = uint64_t{1} << 30;
  const uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > kLargerThanAnyMap) return DamagedFrame("its header is wrong");
  std::string bytes(size, '\0');
  const size_t result = ZSTD_decompress(bytes.data(), size, frame.data(), frame.size());
  if (ZSTD_isError(result)) return DamagedFrame(ZSTD_getErrorName(result));
  return bytes;
}

}  // namespace pathfinder
