// std::mutex with the annotations that clang's thread-safety analysis reads and libstdc++ lacks.

#ifndef PATHFINDER_CLIENT_SDK_MUTEX_H_
#define PATHFINDER_CLIENT_SDK_MUTEX_H_

#include <condition_variable>
#include <mutex>

#include "absl/base/thread_annotations.h"

namespace pathfinder::internal {

class ABSL_LOCKABLE Mutex {
 private:
  friend class MutexLock;
  std::mutex mutex_;
};

class ABSL_SCOPED_LOCKABLE MutexLock {
 public:
  explicit MutexLock(Mutex& mutex) ABSL_EXCLUSIVE_LOCK_FUNCTION(mutex) : lock_(mutex.mutex_) {}
  ~MutexLock() ABSL_UNLOCK_FUNCTION() = default;

  // Takes no predicate, since the analysis would not know that the lock is held in a lambda.
  void Wait(std::condition_variable& condition) { condition.wait(lock_); }

 private:
  std::unique_lock<std::mutex> lock_;
};

}  // namespace pathfinder::internal

#endif  // PATHFINDER_CLIENT_SDK_MUTEX_H_
