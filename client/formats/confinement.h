#ifndef PATHFINDER_CLIENT_FORMATS_CONFINEMENT_H_
#define PATHFINDER_CLIENT_FORMATS_CONFINEMENT_H_

#include <cstddef>
#include <filesystem>
#include <set>
#include <stop_token>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace pathfinder::formats {

// Limits the readers on this thread while it lives, for files that someone else sent.
class Confinement {
 public:
  Confinement(std::filesystem::path folder, size_t max_unpacked_bytes, std::stop_token stop)
      : folder_(std::move(folder)),
        max_unpacked_bytes_(max_unpacked_bytes),
        stop_(std::move(stop)),
        outer_(std::exchange(current_, this)) {}
  Confinement(const Confinement&) = delete;
  Confinement& operator=(const Confinement&) = delete;
  ~Confinement() { current_ = outer_; }

  // The only place to look for a file that another refers to, by the last part of its name; null on
  // a thread that is not confined. Readers get that by opening such files through ResolveReference.
  static const std::filesystem::path* Folder() {
    return current_ == nullptr ? nullptr : &current_->folder_;
  }

  // Whether a reader that streams a file, and has had this much of it, may go on.
  static absl::Status Check(size_t unpacked_bytes) {
    if (current_ == nullptr) return absl::OkStatus();
    if (current_->stop_.stop_requested()) return absl::CancelledError("the read was stopped");
    if (unpacked_bytes <= current_->max_unpacked_bytes_) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat("unpacks to more than the limit of ",
                                                   current_->max_unpacked_bytes_ >> 20,
                                                   " MiB; use `pathfinder upload`"));
  }

  // Keeps count of the files that go into the map, so that none is left out unsaid.
  static void SetUsed(const std::filesystem::path& path, bool used) {
    if (current_ == nullptr) return;
    if (used) {
      current_->used_.insert(path.filename());
    } else {
      current_->used_.erase(path.filename());
    }
  }

  bool Used(const std::filesystem::path& path) const { return used_.contains(path.filename()); }

 private:
  static inline thread_local const Confinement* current_ = nullptr;

  const std::filesystem::path folder_;
  const size_t max_unpacked_bytes_;
  const std::stop_token stop_;
  const Confinement* const outer_;
  mutable std::set<std::filesystem::path> used_;
};

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_CONFINEMENT_H_
