#include "client/formats/tiled/properties.h"

#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"
#include "client/formats/tiled/tmx.h"

namespace pathfinder::formats::tiled {
namespace {

// The project first, since its classes hold.
std::set<std::pair<bool, std::filesystem::path>> ClassFilesIn(const std::filesystem::path& folder) {
  std::set<std::pair<bool, std::filesystem::path>> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = absl::AsciiStrToLower(entry->path().filename().string());
    const bool is_project = name.ends_with(".tiled-project");
    if (is_project || name == "objecttypes.xml" || name == "objecttypes.json" ||
        name == "propertytypes.json") {
      files.emplace(!is_project, entry->path());
    }
  }
  return files;
}

}  // namespace

absl::Status PropertyReader::LoadClasses(const std::filesystem::path& path) {
  has_searched_ = true;
  const std::string name = Quote(path.filename().string());
  if (std::ranges::count(files_, name) > 0) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string text, At(name, ReadText(path)));
  ASSIGN_OR_RETURN(Json file, At(name, ParseXmlOrJson(text)));
  files_.push_back(name);
  const std::string older = TextOf(file, "objectTypesFile");
  if (file.is_object())
    file = Json(std::move(file[file.contains("objecttypes") ? "objecttypes" : "propertyTypes"]));
  for (Json& type : file) {
    if (!type.is_object()) continue;
    Json& members = type[type.contains("members") ? "members" : "properties"];
    members_.try_emplace(TextOf(type, "name"), std::move(members));
  }
  const absl::StatusOr<std::filesystem::path> older_path = ResolveReference(path, older);
  return older_path.ok() ? LoadClasses(*older_path) : absl::OkStatus();
}

void PropertyReader::FindClasses() {
  constexpr int kMostFolders = 5;
  has_searched_ = true;
  std::error_code ignored;
  std::filesystem::path folder = absolute(map_path_, ignored).lexically_normal();
  for (int i = 0; i < kMostFolders && files_.empty() && warnings_.empty(); ++i) {
    folder = folder.parent_path();
    for (const auto& [is_older, file] : ClassFilesIn(folder)) {
      const auto path = ResolveReference(map_path_, file.string());
      const absl::Status status = path.ok() ? LoadClasses(*path) : absl::OkStatus();
      if (!status.ok())
        warnings_.push_back(absl::StrCat("ignored the classes in ", status.message()));
    }
  }
}

absl::Status PropertyReader::AddDefaults(const std::string& class_name, Properties& properties) {
  return AddClass(class_name, "", properties);
}

absl::Status PropertyReader::Add(const Json& list, Properties& properties) {
  return AddMembers(list, "", /*are_defaults=*/false, properties);
}

absl::Status PropertyReader::AddClass(const std::string& name, const std::string& prefix,
                                      Properties& properties) {
  if (name.empty()) return absl::OkStatus();
  if (!has_searched_) FindClasses();
  const auto found = members_.find(name);
  return found == members_.end()
             ? absl::OkStatus()
             : AddMembers(found->second, prefix, /*are_defaults=*/true, properties);
}

absl::Status PropertyReader::AddMembers(const Json& list, const std::string& prefix,
                                        bool are_defaults, Properties& properties) {
  constexpr int kMaxDepth = 32;
  // Classes are copied into each use, so a small file can describe a vast document.
  constexpr size_t kMaxBytes = size_t{512} << 20;
  constexpr size_t kEntryBytes = 100;
  if (std::ranges::count(prefix, '.') > kMaxDepth) return Invalid("classes are nested too deep");
  for (const auto& item : list.items()) {
    const Json& value = list.is_array() ? Member(item.value(), "value") : item.value();
    const std::string name =
        prefix + absl::AsciiStrToLower(list.is_array() ? TextOf(item.value(), "name") : item.key());
    bytes_ += kEntryBytes + name.size();
    if (value.is_object()) {
      // A map spells the key one way, and a project the other.
      for (const char* key : {"propertytype", "propertyType"}) {
        RETURN_IF_ERROR(AddClass(TextOf(item.value(), key), name + ".", properties));
      }
      RETURN_IF_ERROR(AddMembers(value, name + ".", are_defaults, properties));
    } else if (are_defaults && (value == false || value == "false")) {
      properties.erase(name);
    } else if (!value.is_array()) {
      properties[name] = value.is_string() ? value.get<std::string>() : value.dump();
      bytes_ += properties[name].size();
    }
    if (bytes_ > kMaxBytes)
      return Invalid("the properties would take over ", kMaxBytes >> 20, " MiB");
  }
  return absl::OkStatus();
}

}  // namespace pathfinder::formats::tiled
