#include "server/store/sql/disk_room.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "absl/strings/str_cat.h"

namespace pathfinder::sql {
namespace {

constexpr uint64_t kReserveStep = 64 << 10;

uint64_t FileSizeLimit() {
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  return limit.rlim_cur;
}

// A delete rewrites the pages that list the freed ones, and those that held its short rows.
uint64_t ReserveFor(uint64_t database_bytes) {
  const uint64_t steps = std::min<uint64_t>(8 + database_bytes / 32 / kReserveStep, 1024);
  return std::min(steps * kReserveStep, FileSizeLimit() / 8);
}

// All or nothing. Returns an errno, or 0.
int GrowFile(int descriptor, uint64_t bytes) {
  struct stat file{};
  if (fstat(descriptor, &file) != 0) return errno;
  const off_t missing = static_cast<off_t>(bytes) - file.st_size;
  if (missing <= 0) return 0;
  int error = EINTR;
  while (error == EINTR) error = posix_fallocate(descriptor, file.st_size, missing);
  if (error != 0 && ftruncate(descriptor, file.st_size) != 0) return errno;
  return error;
}

}  // namespace

bool IsOutOfRoom(int error) { return error == ENOSPC || error == EDQUOT || error == EFBIG; }

absl::Status DiskRoom::Claim(uint64_t bytes, Reserve reserve) {
  int error = 0;
  if (reserve == Reserve::kKeep) {
    // A limit on each file's size is not eased by giving up another file, so it needs a margin.
    const uint64_t spare = ReserveFor(bytes);
    error = bytes + spare > FileSizeLimit() ? EFBIG : GrowReserve(spare);
  }
  if (error == 0) error = GrowFile(database_, bytes);
  if (error == 0) return absl::OkStatus();
  const std::string cause = std::generic_category().message(error);
  return IsOutOfRoom(error) ? DiskFull(cause)
                            : absl::UnavailableError(absl::StrCat("the store failed: ", cause));
}

void DiskRoom::ReleaseReserve() {
  reserve_.reset();
  released_ = true;
}

void DiskRoom::RestoreReserve(uint64_t bytes) {
  released_ = false;
  const uint64_t wanted = ReserveFor(bytes);
  if (GrowReserve(wanted) != 0) {
    // To the last block: what is left over, others on a full disk will take.
    uint64_t held = 0;
    for (uint64_t step = std::bit_floor(wanted); step >= 4096; step /= 2) {
      if (GrowReserve(held + step) == 0) held += step;
    }
    return;
  }
  // A large write that failed may have left it larger.
  if (ftruncate(fileno(reserve_.get()), static_cast<off_t>(wanted)) != 0) {
    reserve_.reset();
  }
}

int DiskRoom::GrowReserve(uint64_t bytes) {
  if (reserve_ == nullptr) {
    std::string name = path_ + "-reserve-XXXXXX";
    const int descriptor = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor < 0) return errno;
    unlink(name.c_str());
    reserve_.reset(fdopen(descriptor, "w"));
    if (reserve_ == nullptr) {
      close(descriptor);
      return ENOMEM;
    }
  }
  return GrowFile(fileno(reserve_.get()), bytes);
}

}  // namespace pathfinder::sql
