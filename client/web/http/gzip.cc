#include "client/web/http/gzip.h"

#include <array>
#include <new>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

namespace pathfinder::web {
namespace {

constexpr int kGzipWindowBits = MAX_WBITS + 16;
constexpr size_t kLeastBytesToCompress = 1024;

void SetInput(z_stream& stream, absl::string_view bytes) {
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
  stream.avail_in = bytes.size();
}

bool AcceptsGzip(const Request& request) {
  absl::string_view codings = request.Header("Accept-Encoding");
  if (codings.empty()) codings = request.Header("Content-Encoding");  // As Connect has it.
  for (const absl::string_view coding : absl::StrSplit(codings, ',')) {
    const std::vector<absl::string_view> parts = absl::StrSplit(coding, absl::ByAnyChar(";="));
    double weight = 1;
    if (parts.size() == 3 && absl::SimpleAtod(parts[2], &weight) && weight == 0) continue;
    const absl::string_view name = absl::StripAsciiWhitespace(parts[0]);
    if (absl::EqualsIgnoreCase(name, "identity")) return false;
    if (absl::EqualsIgnoreCase(name, "gzip")) return true;
  }
  return false;
}

}  // namespace

void CompressFor(const Request& request, Response& response) {
  if (response.body.size() < kLeastBytesToCompress || !AcceptsGzip(request)) return;
  z_stream stream = {};
  constexpr int kDefaultMemoryLevel = 8;
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kGzipWindowBits, kDefaultMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    return;
  }
  SetInput(stream, response.body);
  std::string compressed;
  std::array<char, 1 << 15> block;
  for (int result = Z_OK; result == Z_OK;) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    result = deflate(&stream, Z_FINISH);
    compressed.append(block.data(), block.size() - stream.avail_out);
  }
  deflateEnd(&stream);
  response.body = std::move(compressed);
  response.headers.emplace_back("Content-Encoding", "gzip");
}

Inflater::Inflater() {
  if (inflateInit2(&stream_, kGzipWindowBits) != Z_OK) throw std::bad_alloc();
}

Inflater::~Inflater() { inflateEnd(&stream_); }

absl::Status Inflater::Add(absl::string_view bytes,
                           absl::FunctionRef<absl::Status(absl::string_view)> take) {
  SetInput(stream_, bytes);
  std::array<char, 1 << 15> block;
  do {
    if (at_end_) inflateReset(&stream_);  // Gzip's members may follow one another.
    stream_.next_out = reinterpret_cast<Bytef*>(block.data());
    stream_.avail_out = block.size();
    const int result = inflate(&stream_, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR) {
      return absl::InvalidArgumentError("the body is not gzip, as its Content-Encoding says");
    }
    at_end_ = result == Z_STREAM_END;
    if (absl::Status taken = take({block.data(), block.size() - stream_.avail_out}); !taken.ok()) {
      return taken;
    }
  } while (stream_.avail_in > 0 || (stream_.avail_out == 0 && !at_end_));
  return absl::OkStatus();
}

absl::Status Inflater::Finish() const {
  return at_end_ ? absl::OkStatus() : absl::InvalidArgumentError("the body's gzip is cut short");
}

}  // namespace pathfinder::web
