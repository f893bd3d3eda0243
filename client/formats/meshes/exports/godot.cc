#include "client/formats/meshes/exports/godot.h"

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace pathfinder::meshes {
namespace {

// A heading in brackets and the `key = value` lines under it. Values are left as written.
struct Section {
  absl::string_view operator[](absl::string_view key) const {
    const auto found = values.find(key);
    return found == values.end() ? "" : found->second;
  }

  // Without its quotes.
  absl::string_view Attribute(absl::string_view key) const {
    const size_t start = heading.find(absl::StrCat(" ", key, "="));
    if (start == absl::string_view::npos) return "";
    absl::string_view value = heading.substr(start + key.size() + 2);
    const bool quoted = absl::ConsumePrefix(&value, "\"");
    return value.substr(0, value.find_first_of(quoted ? "\"" : " ]"));
  }

  bool Is(absl::string_view tag) const {
    return heading.substr(1, heading.find_first_of(" ]") - 1) == tag;
  }

  absl::string_view heading;
  std::map<absl::string_view, absl::string_view> values;
};

// Takes one line, or several where a string or a bracket is still open at a line's end.
absl::StatusOr<absl::string_view> TakeStatement(absl::string_view& text) {
  int64_t depth = 0;
  bool in_string = false;
  size_t end = 0;
  for (; end < text.size(); ++end) {
    const char c = text[end];
    if (!in_string && (c == '\n' || c == '\r') && (depth <= 0 || text[0] == ';')) break;
    if (text[0] == ';') continue;
    if (c == '"') in_string = !in_string;
    if (in_string && c == '\\') ++end;
    if (!in_string && (c == '(' || c == '[' || c == '{')) ++depth;
    if (!in_string && (c == ')' || c == ']' || c == '}')) --depth;
  }
  if (in_string || depth != 0) return Invalid("is cut short, or damaged, in ", Quote(text));
  const absl::string_view statement = text.substr(0, end);
  text = absl::StripLeadingAsciiWhitespace(text.substr(statement.size()));
  return absl::StripAsciiWhitespace(statement);
}

absl::StatusOr<std::vector<Section>> ParseSections(absl::string_view text) {
  constexpr size_t kMostStatements = 4'000'000;
  text = absl::StripLeadingAsciiWhitespace(text);
  std::vector<Section> sections;
  for (size_t count = 0; !text.empty(); ++count) {
    if (count == kMostStatements) return Invalid("has over ", kMostStatements, " lines");
    ASSIGN_OR_RETURN(const absl::string_view statement, TakeStatement(text));
    if (absl::StartsWith(statement, "[")) {
      sections.push_back({statement, {}});
    } else if (const size_t equals = statement.find('=');
               equals != absl::string_view::npos && !sections.empty()) {
      sections.back().values[absl::StripAsciiWhitespace(statement.substr(0, equals))] =
          absl::StripAsciiWhitespace(statement.substr(equals + 1));
    }
  }
  if (!sections.empty() && (sections[0].Is("gd_resource") || sections[0].Is("gd_scene")))
    return sections;
  return Invalid("is not a text resource or scene of Godot's: save it as .tres or .tscn");
}

// What stands between the first '(' of a value and the next ')'.
absl::string_view Arguments(absl::string_view value) {
  value.remove_prefix(value.find('(') + 1);
  return absl::StripAsciiWhitespace(value.substr(0, value.find(')')));
}

// Of "Vector3(1, 2, 3)" and the like.
absl::StatusOr<std::vector<double>> NumbersIn(absl::string_view value) {
  std::vector<double> numbers;
  if (Arguments(value).empty()) return numbers;
  for (const absl::string_view word : absl::StrSplit(Arguments(value), ',')) {
    if (!absl::SimpleAtod(word, &numbers.emplace_back()))
      return Invalid(Quote(absl::StripAsciiWhitespace(word)), " is no number");
  }
  return numbers;
}

absl::StatusOr<Vertex> PositionIn(absl::string_view value) {
  if (value.empty()) return Vertex();
  ASSIGN_OR_RETURN(const std::vector<double> numbers, NumbersIn(value));
  if (numbers.size() != 3) return Invalid(Quote(value), " is not a Vector3");
  return Vertex{numbers[0], numbers[1], numbers[2]};
}

absl::StatusOr<Transform> TransformIn(absl::string_view value) {
  Transform transform;
  if (!absl::StartsWith(value, "Transform(") && !absl::StartsWith(value, "Transform3D("))
    return transform;
  ASSIGN_OR_RETURN(const std::vector<double> numbers, NumbersIn(value));
  if (numbers.size() != 12) return Invalid("its transform does not have 12 numbers");
  for (int i = 0; i < 3; ++i)
    transform.rows[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2], numbers[9 + i]};
  return transform;
}

absl::Status AddNavigationMesh(const Section& resource, const Transform& transform, Draft& draft) {
  ASSIGN_OR_RETURN(const auto points, At("vertices", NumbersIn(resource["vertices"])));
  if (points.size() % 3 != 0) return Invalid("its vertices do not have three coordinates each");
  const size_t first = draft.vertices.size();
  for (size_t i = 0; i < points.size(); i += 3)
    RETURN_IF_ERROR(draft.AddVertex(transform({points[i], points[i + 1], points[i + 2]})));
  // The list may itself be in brackets, as Array[PackedInt32Array]([...]).
  const size_t faces_before = draft.faces.size();
  absl::string_view rest = resource["polygons"];
  for (size_t next = rest.find("Array("); next != absl::string_view::npos;
       next = rest.find("Array(")) {
    rest.remove_prefix(next + 1);
    ASSIGN_OR_RETURN(const std::vector<double> indexes, At("polygons", NumbersIn(rest)));
    std::vector<Corner> corners;
    for (const double number : indexes) {
      const int index = formats::AsInt(number).value_or(-1);
      if (index < 0 || std::cmp_greater_equal(index, points.size() / 3))
        return Invalid("a polygon names vertex ", number, " of ", points.size() / 3);
      corners.push_back({static_cast<uint32_t>(first + index)});
    }
    RETURN_IF_ERROR(draft.AddFace(corners));
  }
  if (draft.faces.size() > faces_before) return absl::OkStatus();
  return Invalid("its NavigationMesh has no polygons; bake it in Godot, and save it");
}

absl::Status AddResourceFile(const std::vector<Section>& sections, const Transform& transform,
                             Draft& draft) {
  const absl::string_view type = sections[0].Attribute("type");
  if (type != "NavigationMesh")
    return Invalid("is a resource of type ", Quote(type), ", not a NavigationMesh");
  for (const Section& section : sections) {
    if (section.Is("resource")) return AddNavigationMesh(section, transform, draft);
  }
  return Invalid("is cut short: it has no [resource]");
}

// "res://" is the folder with project.godot. A scene that was copied out of its project may have
// the file beside it.
absl::StatusOr<std::filesystem::path> FindResource(const std::filesystem::path& scene,
                                                   absl::string_view name) {
  if (!absl::ConsumePrefix(&name, "res://")) return formats::ResolveReference(scene, name);
  std::error_code error;
  for (std::filesystem::path inside = absolute(scene, error).lexically_normal();
       inside.has_relative_path(); inside = inside.parent_path()) {
    if (formats::ResolveReference(inside, "project.godot").ok())
      return formats::ResolveReference(inside, name);
  }
  return formats::ResolveReference(scene, name.substr(name.rfind('/') + 1));
}

class GodotScene {
 public:
  GodotScene(const std::filesystem::path& path, ObjectFilter& objects, Draft& draft)
      : path_(path), objects_(objects), draft_(draft) {}

  absl::Status Read(const std::vector<Section>& sections) {
    for (const Section& section : sections) {
      if (section.Is("sub_resource")) inner_[section.Attribute("id")] = &section;
      if (section.Is("ext_resource")) outer_[section.Attribute("id")] = section.Attribute("path");
      if (section.Is("node"))
        RETURN_IF_ERROR(At("node " + Quote(section.Attribute("name")), ReadNode(section)));
    }
    if (regions_ == 0 && objects_.wants_all()) {
      return Invalid(
          "has no enabled node with a NavigationMesh; 2D navigation and instanced scenes are not "
          "read, so upload the scene that holds the NavigationRegion3D");
    }
    if (!disabled_.empty())
      draft_.warnings.push_back("dropped what is not enabled: " + formats::ListSome(disabled_));
    if (instances_ > 0)
      draft_.warnings.push_back("did not look inside " + Count(instances_, "instanced scene"));
    return absl::OkStatus();
  }

 private:
  struct Node {
    Transform transform;
    bool wanted = false;
  };

  // One inside an instanced scene is not listed, and stands where that scene does.
  Node ParentOf(const Section& section) const {
    for (absl::string_view path = section.Attribute("parent"); !path.empty();) {
      if (const auto found = nodes_.find(std::string(path)); found != nodes_.end())
        return found->second;
      if (path == ".") break;
      path = absl::StrContains(path, '/') ? path.substr(0, path.rfind('/')) : ".";
    }
    return {Transform(), objects_.wants_all()};
  }

  absl::Status ReadNode(const Section& section) {
    const absl::string_view name = section.Attribute("name");
    const absl::string_view parent = section.Attribute("parent");
    const absl::string_view type = section.Attribute("type");
    if (parent.size() > 4096) return Invalid("is nested too deep");
    Node node = ParentOf(section);
    // A plain Node has no place, and passes none on.
    if (type == "Node" || section["top_level"] == "true") node.transform = Transform();
    ASSIGN_OR_RETURN(const Transform own, TransformIn(section["transform"]));
    node = {node.transform * own, objects_.Wants(name) || node.wanted};
    nodes_[parent.empty()  ? "."
           : parent == "." ? std::string(name)
                           : absl::StrCat(parent, "/", name)] = node;
    instances_ += section.Attribute("instance").empty() ? 0 : 1;

    const absl::string_view mesh =
        section["navmesh"].empty() ? section["navigation_mesh"] : section["navmesh"];
    const bool is_link = type == "NavigationLink3D";
    if (!node.wanted || (!is_link && !absl::StrContains(mesh, "Resource(")))
      return absl::OkStatus();
    if (section["enabled"] == "false") {
      disabled_.push_back(Quote(name));
      return absl::OkStatus();
    }
    return is_link ? AddLink(section, node.transform) : AddRegion(mesh, node.transform);
  }

  absl::Status AddLink(const Section& section, const Transform& transform) {
    ASSIGN_OR_RETURN(const Vertex start, PositionIn(section["start_position"]));
    ASSIGN_OR_RETURN(const Vertex end, PositionIn(section["end_position"]));
    return draft_.AddLink({.id = static_cast<uint32_t>(draft_.links.size()),
                           .start = transform(start),
                           .end = transform(end),
                           .two_way = section["bidirectional"] != "false"});
  }

  absl::Status AddRegion(absl::string_view reference, const Transform& transform) {
    ++regions_;
    const absl::string_view id =
        absl::StripSuffix(absl::StripPrefix(Arguments(reference), "\""), "\"");
    if (absl::StartsWith(reference, "SubResource") && inner_.contains(id)) {
      const Section& resource = *inner_[id];
      RETURN_IF_ERROR(Spend(resource["vertices"].size() + resource["polygons"].size()));
      return AddNavigationMesh(resource, transform, draft_);
    }
    if (absl::StartsWith(reference, "ExtResource") && outer_.contains(id))
      return At(Quote(outer_[id]), AddOuterRegion(outer_[id], transform));
    return Invalid(Quote(reference), " is not in the file");
  }

  absl::Status AddOuterRegion(absl::string_view name, const Transform& transform) {
    if (absl::EndsWithIgnoreCase(name, ".res"))
      return Invalid("is a binary Godot resource; save it as .tres");
    ASSIGN_OR_RETURN(const std::filesystem::path file, FindResource(path_, name));
    ASSIGN_OR_RETURN(const std::string text, formats::ReadText(file));
    RETURN_IF_ERROR(Spend(text.size()));
    ASSIGN_OR_RETURN(const std::vector<Section> sections, ParseSections(text));
    return AddResourceFile(sections, transform, draft_);
  }

  // Each node that uses a resource reads it again.
  absl::Status Spend(size_t bytes) {
    spent_ += bytes;
    if (spent_ <= formats::kMaxFileBytes) return absl::OkStatus();
    return Invalid("the scene's regions take over ", formats::kMaxFileBytes >> 20, " MiB together");
  }

  const std::filesystem::path& path_;
  ObjectFilter& objects_;
  Draft& draft_;
  std::map<absl::string_view, const Section*> inner_;     // Resources by ID.
  std::map<absl::string_view, absl::string_view> outer_;  // Their paths by ID.
  std::map<std::string, Node> nodes_;                     // By path from the root, which is ".".
  std::vector<std::string> disabled_;
  size_t spent_ = 0;
  size_t regions_ = 0;
  size_t instances_ = 0;
};

}  // namespace

absl::Status ReadGodot(absl::string_view text, const std::filesystem::path& path,
                       ObjectFilter& objects, Draft& draft) {
  ASSIGN_OR_RETURN(const std::vector<Section> sections, ParseSections(text));
  return sections[0].Is("gd_resource") ? AddResourceFile(sections, Transform(), draft)
                                       : GodotScene(path, objects, draft).Read(sections);
}

}  // namespace pathfinder::meshes
