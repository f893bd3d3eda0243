// Locks that clang's thread-safety analysis understands. They wrap the standard library's, since
// Debian's absl::Mutex is invisible to ThreadSanitizer.

#ifndef PATHFINDER_SERVER_BASE_MUTEX_H_
#define PATHFINDER_SERVER_BASE_MUTEX_H_

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <shared_mutex>

#include "absl/base/thread_annotations.h"

namespace pathfinder {

class ABSL_LOCKABLE Mutex {
 public:
  // For scopes that let go of a lock for a while. Prefer MutexLock.
  void lock() ABSL_EXCLUSIVE_LOCK_FUNCTION() { mutex_.lock(); }
  void unlock() ABSL_UNLOCK_FUNCTION() { mutex_.unlock(); }

 private:
  friend class CondVar;
  std::mutex mutex_;
};

class ABSL_SCOPED_LOCKABLE MutexLock {
 public:
  explicit MutexLock(Mutex& mutex) ABSL_EXCLUSIVE_LOCK_FUNCTION(mutex) : lock_(mutex) {}
  ~MutexLock() ABSL_UNLOCK_FUNCTION() {}

 private:
  const std::lock_guard<Mutex> lock_;
};

// A wait may end early, so callers check their condition in a loop.
class CondVar {
 public:
  void Wait(Mutex& mutex) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex) {
    std::unique_lock held(mutex.mutex_, std::adopt_lock);
    signal_.wait(held);
    held.release();
  }

  void WaitUntil(Mutex& mutex, std::chrono::steady_clock::time_point time)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex) {
    std::unique_lock held(mutex.mutex_, std::adopt_lock);
    signal_.wait_until(held, time);
    held.release();
  }

  void NotifyOne() { signal_.notify_one(); }
  void NotifyAll() { signal_.notify_all(); }

 private:
  std::condition_variable signal_;
};

class ABSL_LOCKABLE SharedMutex {
 private:
  friend class ReaderLock;
  friend class WriterLock;
  std::shared_mutex mutex_;
};

class ABSL_SCOPED_LOCKABLE ReaderLock {
 public:
  explicit ReaderLock(SharedMutex& mutex) ABSL_SHARED_LOCK_FUNCTION(mutex) : lock_(mutex.mutex_) {}
  ~ReaderLock() ABSL_UNLOCK_FUNCTION() {}

 private:
  const std::shared_lock<std::shared_mutex> lock_;
};

class ABSL_SCOPED_LOCKABLE WriterLock {
 public:
  explicit WriterLock(SharedMutex& mutex) ABSL_EXCLUSIVE_LOCK_FUNCTION(mutex)
      : lock_(mutex.mutex_) {}
  ~WriterLock() ABSL_UNLOCK_FUNCTION() {}

 private:
  const std::lock_guard<std::shared_mutex> lock_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_BASE_MUTEX_H_
