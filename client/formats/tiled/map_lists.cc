#include "client/formats/tiled/map_lists.h"

#include <re2/re2.h>

#include "absl/strings/match.h"
#include "client/formats/confinement.h"
#include "client/formats/json.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::formats::tiled {
namespace {

// Unparsed, so that a damaged map is reported later and not passed over.
bool LooksLikeMap(const std::filesystem::path& path) {
  if (absl::StartsWith(path.filename().string(), ".")) return false;
  const std::string extension = ExtensionOf(path);
  if (extension != ".json") return extension == ".tmx" || extension == ".tmj";
  const std::string text = ReadText(path).value_or("");
  Confinement::SetUsed(path, false);  // A look is no use yet.
  return absl::StrContains(text, "\"tilewidth\"") && absl::StrContains(text, "\"layers\"");
}

absl::Status AddMatches(const Json& pattern, const std::filesystem::path& world,
                        const std::vector<std::filesystem::path>& files,
                        std::vector<ListedMap>& maps) {
  const RE2 expression(TextOf(pattern, "regexp"), RE2::Quiet);
  if (!expression.ok()) return Invalid(Printable(expression.error()));
  if (expression.NumberOfCapturingGroups() != 2)
    return Invalid("must capture two numbers, x and y");
  ASSIGN_OR_RETURN(const double multiplier_x, NumberOf(pattern, "multiplierX", 1));
  ASSIGN_OR_RETURN(const double multiplier_y, NumberOf(pattern, "multiplierY", 1));
  ASSIGN_OR_RETURN(const double offset_x, NumberOf(pattern, "offsetX", 0));
  ASSIGN_OR_RETURN(const double offset_y, NumberOf(pattern, "offsetY", 0));
  for (const std::filesystem::path& file : files) {
    int x = 0;
    int y = 0;
    // A pattern need not be anchored, so it also matches backups and exported pictures.
    if (RE2::PartialMatch(file.filename().string(), expression, &x, &y) && LooksLikeMap(file)) {
      const Point offset = {x * multiplier_x + offset_x, y * multiplier_y + offset_y};
      maps.push_back({file, WorldPosition{world.string(), offset}});
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<ListedMap>> ListFolder(const std::filesystem::path& folder) {
  ASSIGN_OR_RETURN(const std::vector<std::filesystem::path> files, ListFiles(folder));
  std::vector<ListedMap> maps;
  for (const std::filesystem::path& file : files) {
    if (LooksLikeMap(file)) maps.push_back({file, std::nullopt});
  }
  if (maps.empty()) return Invalid("the folder holds no Tiled map; name other files one by one");
  return maps;
}

absl::StatusOr<std::vector<ListedMap>> ListWorld(const std::filesystem::path& path,
                                                 std::vector<std::string>& warnings) {
  constexpr size_t kMaxPatterns = 100;
  ASSIGN_OR_RETURN(const std::string text, ReadText(path));
  ASSIGN_OR_RETURN(const Json world, ParseJson(text));
  std::vector<ListedMap> maps;
  std::vector<std::string> gone;
  for (const Json& entry : Member(world, "maps")) {
    if (maps.size() + gone.size() == kMaxLevels) {
      return Invalid("lists more than ", kMaxLevels, " maps");
    }
    const std::string& name = TextOf(entry, "fileName");
    ASSIGN_OR_RETURN(const double x, At("map " + Quote(name), NumberOf(entry, "x", 0)));
    ASSIGN_OR_RETURN(const double y, At("map " + Quote(name), NumberOf(entry, "y", 0)));
    if (const auto file = ResolveReference(path, name); file.ok()) {
      maps.push_back({*file, WorldPosition{path.string(), {x, y}}});
    } else {
      gone.push_back(Quote(name));
    }
  }
  if (const Json& patterns = Member(world, "patterns"); !patterns.empty()) {
    if (patterns.size() > kMaxPatterns) return Invalid("more than ", kMaxPatterns, " patterns");
    ASSIGN_OR_RETURN(const std::vector<std::filesystem::path> files, ListFiles(path.parent_path()));
    for (const Json& pattern : patterns) {
      const std::string label = "pattern " + Quote(TextOf(pattern, "regexp"));
      const size_t count_before = maps.size();
      RETURN_IF_ERROR(At(label, AddMatches(pattern, path, files, maps)));
      if (maps.size() == count_before) gone.push_back(label);
    }
  }
  const std::string no_file = "no file for " + ListSome(gone);
  if (maps.empty()) return Invalid(gone.empty() ? "the world lists no maps" : no_file);
  if (!gone.empty()) warnings.push_back(absl::StrCat(path.string(), ": ", no_file));
  return maps;
}

}  // namespace pathfinder::formats::tiled
