#ifndef PATHFINDER_CLIENT_FORMATS_CONFINEMENT_H_
#define PATHFINDER_CLIENT_FORMATS_CONFINEMENT_H_

#include <filesystem>
#include <utility>

namespace pathfinder::formats {

// For files that someone else sent. While this lives, a file that one refers to on this thread is
// looked for in `folder` alone, by the last part of its name. Readers get that by opening every
// such file through ResolveReference.
class Confinement {
 public:
  explicit Confinement(std::filesystem::path folder)
      : folder_(std::move(folder)), outer_(std::exchange(current_, &folder_)) {}
  Confinement(const Confinement&) = delete;
  Confinement& operator=(const Confinement&) = delete;
  ~Confinement() { current_ = outer_; }

  // Null on a thread that is not confined.
  static const std::filesystem::path* Folder() { return current_; }

 private:
  static inline thread_local const std::filesystem::path* current_ = nullptr;

  const std::filesystem::path folder_;
  const std::filesystem::path* const outer_;
};

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_CONFINEMENT_H_
