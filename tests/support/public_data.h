// The folder of public maps, which others license and the repository does not hold.

#ifndef PATHFINDER_TESTS_SUPPORT_PUBLIC_DATA_H_
#define PATHFINDER_TESTS_SUPPORT_PUBLIC_DATA_H_

#include <cstdlib>
#include <filesystem>

namespace pathfinder::test {

inline constexpr char kNoPublicData[] = "PATHFINDER_DATA_DIR does not name the public maps";

// Empty when the setting is missing.
inline std::filesystem::path PublicDataDir() {
  const char* folder = std::getenv("PATHFINDER_DATA_DIR");
  return folder == nullptr ? "" : folder;
}

}  // namespace pathfinder::test

#define SKIP_WITHOUT_PUBLIC_DATA() \
  if (::pathfinder::test::PublicDataDir().empty()) GTEST_SKIP() << ::pathfinder::test::kNoPublicData

#endif  // PATHFINDER_TESTS_SUPPORT_PUBLIC_DATA_H_
