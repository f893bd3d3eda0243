#ifndef PATHFINDER_TESTS_SUPPORT_FIND_PROGRAM_H_
#define PATHFINDER_TESTS_SUPPORT_FIND_PROGRAM_H_

#include <glob.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

namespace pathfinder::test {

// The program `name` on PATH, else in a folder that matches the shell pattern `elsewhere`; empty if
// there is none. Tests ask when they run, because CMake would remember a program as missing.
inline std::filesystem::path FindProgram(const std::string& name, const std::string& elsewhere) {
  std::vector<std::filesystem::path> folders;
  const char* path = std::getenv("PATH");
  std::istringstream list(path == nullptr ? "" : path);
  for (std::string folder; std::getline(list, folder, ':');) folders.emplace_back(folder);

  glob_t matches{};
  if (glob(elsewhere.c_str(), 0, nullptr, &matches) == 0) {
    // Backwards, so that the latest version comes first.
    for (size_t i = matches.gl_pathc; i-- > 0;) folders.emplace_back(matches.gl_pathv[i]);
  }
  globfree(&matches);

  for (const std::filesystem::path& folder : folders) {
    if (access((folder / name).c_str(), X_OK) == 0) return std::filesystem::absolute(folder / name);
  }
  return {};
}

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SUPPORT_FIND_PROGRAM_H_
