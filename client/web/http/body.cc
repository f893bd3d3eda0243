#include "client/web/http/body.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace pathfinder::web {
namespace {

bool IsChunked(const Request& request) { return !request.Header("Transfer-Encoding").empty(); }

}  // namespace

uint64_t DeclaredBytes(const Request& request) {
  if (IsChunked(request)) return UINT64_MAX;
  uint64_t bytes = 0;
  return absl::SimpleAtoi(request.Header("Content-Length"), &bytes) ? bytes : 0;
}

absl::Status Loan::Add(size_t bytes) {
  if (room_ <= 0) return absl::UnavailableError("too many large calls are in progress; try again");
  room_ -= static_cast<int64_t>(bytes);
  bytes_ += static_cast<int64_t>(bytes);
  return absl::OkStatus();
}

absl::Status Body::Expect(const Request& request) {
  if (!IsChunked(request) && DeclaredBytes(request) > max_bytes_) return TooLarge("the body");
  const absl::string_view coding = request.Header("Content-Encoding");
  if (absl::EqualsIgnoreCase(coding, "gzip")) {
    inflater_.emplace();
  } else if (!coding.empty() && !absl::EqualsIgnoreCase(coding, "identity")) {
    return absl::UnimplementedError(
        absl::StrCat("Content-Encoding is '", coding, "'; gzip and identity are supported"));
  }
  return absl::OkStatus();
}

absl::Status Body::Add(absl::string_view bytes) {
  received_ += bytes.size();
  if (received_ > max_bytes_) return TooLarge("the body");
  if (!inflater_) return Keep(bytes);
  return inflater_->Add(bytes, [this](absl::string_view block) { return Keep(block); });
}

absl::StatusOr<std::string> Body::Finish() {
  if (inflater_) {
    if (absl::Status status = inflater_->Finish(); !status.ok()) return status;
  }
  return std::move(bytes_);
}

absl::Status Body::Keep(absl::string_view bytes) {
  const size_t total = bytes_.size() + bytes.size();
  if (total > max_bytes_) return TooLarge("the inflated body");
  if (total > kSmallBodyBytes) {
    if (absl::Status status = loan_.Add(bytes.size()); !status.ok()) return status;
  }
  bytes_.append(bytes.data(), bytes.size());
  return absl::OkStatus();
}

absl::Status Body::TooLarge(absl::string_view what) const {
  return absl::ResourceExhaustedError(
      absl::StrCat(what, " is over this call's limit of ", max_bytes_ >> 20, " MiB"));
}

}  // namespace pathfinder::web
