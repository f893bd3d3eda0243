#include "server/rpc/transport/message_bytes.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"

namespace pathfinder::rpc {
namespace {

// Only the C struct says whether a message is compressed. A ByteBuffer is a pointer to one and
// nothing else, which gRPC's own header asserts.
const auto& ContentsOf(const grpc::ByteBuffer& message) {
  static_assert(sizeof(message) == sizeof(void*));
  return (*reinterpret_cast<const grpc_byte_buffer* const*>(&message))->data.raw;
}

std::span<grpc_slice> SlicesOf(const grpc::ByteBuffer& message) {
  if (!message.Valid()) return {};
  const grpc_slice_buffer& buffer = ContentsOf(message).slice_buffer;
  return {buffer.slices, buffer.count};
}

// Gives `take` piece after piece until it returns false. False if the message is damaged.
bool Inflate(const grpc::ByteBuffer& message, absl::FunctionRef<bool(absl::string_view)> take) {
  constexpr int kGzipOrZlibHeader = 32;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + kGzipOrZlibHeader) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> end(&stream, &inflateEnd);
  std::array<char, 16 << 10> piece;
  for (grpc_slice& slice : SlicesOf(message)) {
    stream.next_in = GRPC_SLICE_START_PTR(slice);
    stream.avail_in = GRPC_SLICE_LENGTH(slice);
    do {
      stream.next_out = reinterpret_cast<Bytef*>(piece.data());
      stream.avail_out = piece.size();
      const int result = inflate(&stream, Z_NO_FLUSH);
      if (result == Z_MEM_ERROR) throw std::bad_alloc();
      if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR) return false;
      if (!take({piece.data(), piece.size() - stream.avail_out})) return true;
      if (result == Z_STREAM_END) return stream.total_in == message.Length();
    } while (stream.avail_out == 0);
  }
  return false;
}

}  // namespace

bool IsCompressed(const grpc::ByteBuffer& message) {
  return message.Length() > 0 && ContentsOf(message).compression != GRPC_COMPRESS_NONE;
}

absl::StatusOr<size_t> PlainSize(const grpc::ByteBuffer& message, size_t limit) {
  size_t size = 0;
  if (!IsCompressed(message)) {
    size = message.Length();
  } else if (!Inflate(message, [&](absl::string_view piece) {
               size += piece.size();
               return size <= limit;
             })) {
    return absl::InvalidArgumentError(
        "the request is marked as compressed, but is not one whole gzip or deflate stream");
  }
  return std::min(size, limit + 1);
}

std::string PlainBytes(const grpc::ByteBuffer& message, size_t plain_size) {
  std::string bytes;
  bytes.reserve(plain_size);
  if (IsCompressed(message)) {
    Inflate(message, [&](absl::string_view piece) {
      bytes.append(piece.data(), piece.size());
      return true;
    });
    return bytes;
  }
  for (const grpc_slice& slice : SlicesOf(message)) {
    bytes.append(reinterpret_cast<const char*>(GRPC_SLICE_START_PTR(slice)),
                 GRPC_SLICE_LENGTH(slice));
  }
  return bytes;
}

}  // namespace pathfinder::rpc
