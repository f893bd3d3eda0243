#include "client/formats/grids/worlds/level_names.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "client/formats/text.h"

namespace pathfinder::formats {

LevelNames::LevelNames(std::vector<LevelSource> sources) : sources_(std::move(sources)) {
  for (int level = 0; level < std::ssize(sources_); ++level) {
    const LevelSource& source = sources_[level];
    for (const std::string& name :
         std::set{absl::AsciiStrToLower(source.name),
                  absl::AsciiStrToLower(source.file.filename().string())}) {
      levels_[name].push_back(level);
    }
  }
}

std::vector<int> LevelNames::Find(absl::string_view name, const std::filesystem::path& from) const {
  const std::filesystem::path path = absl::StrReplaceAll(name, {{"\\", "/"}});
  auto found = levels_.find(absl::AsciiStrToLower(name));  // LDtk's may be "World/Level".
  if (found == levels_.end()) found = levels_.find(absl::AsciiStrToLower(path.filename().string()));
  // A game often loads "cave.json", exported from the "cave.tmx" that is here.
  const bool has_extension =
      path.extension().string().size() > 1 && absl::ascii_isalpha(path.extension().string()[1]);
  if (found == levels_.end() && has_extension) {
    found = levels_.find(absl::AsciiStrToLower(path.stem().string()));
  }
  if (found == levels_.end()) return {};

  std::vector<int> levels = found->second;
  const auto prefer = [&](const auto& is_better) {
    std::vector<int> better = levels;
    std::erase_if(better, [&](int level) { return !is_better(sources_[level].file); });
    if (!better.empty()) levels = std::move(better);
  };
  const std::filesystem::path folder = (from.parent_path() / path).lexically_normal().parent_path();
  prefer([&](const auto& file) { return file.lexically_normal().parent_path() == folder; });
  prefer([&](const auto& file) { return file.extension() == from.extension(); });
  return levels;
}

std::string LabelOf(const LevelSource& source) {
  return Printable(source.name == source.file.stem() ? source.file.filename().string()
                                                     : source.name);
}

}  // namespace pathfinder::formats
