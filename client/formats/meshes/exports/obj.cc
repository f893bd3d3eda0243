#include "client/formats/meshes/exports/obj.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace pathfinder::meshes {
namespace {

class ObjReader {
 public:
  ObjReader(ObjectFilter& objects, Draft& draft)
      : objects_(objects),
        draft_(draft),
        first_vertex_(draft.vertices.size()),
        in_wanted_object_(objects.wants_all()) {}

  absl::Status Read(absl::string_view line) {
    const absl::string_view keyword = line.substr(0, line.find_first_of(" \t"));
    const absl::string_view rest = absl::StripAsciiWhitespace(line.substr(keyword.size()));
    if (absl::EqualsIgnoreCase(keyword, "v")) return ReadVertex(rest);
    if (absl::EqualsIgnoreCase(keyword, "f")) return ReadFace(rest);
    if (absl::EqualsIgnoreCase(keyword, "g")) in_wanted_group_ = objects_.Wants(rest);
    if (absl::EqualsIgnoreCase(keyword, "o")) {
      in_wanted_object_ = objects_.Wants(rest);
      in_wanted_group_ = false;
    }
    return absl::OkStatus();
  }

 private:
  static auto Words(absl::string_view text) {
    return absl::StrSplit(text.substr(0, text.find('#')), absl::ByAnyChar(" \t"),
                          absl::SkipEmpty());
  }

  // A weight or a colour may follow.
  absl::Status ReadVertex(absl::string_view text) {
    std::array<double, 3> point = {};
    size_t count = 0;
    for (const absl::string_view word : Words(text)) {
      // Unity's scripts write a decimal comma where the system's language has one.
      std::string number(word);
      std::ranges::replace(number, ',', '.');
      if (!absl::SimpleAtod(number, &point[count])) return Invalid(Quote(word), " is no number");
      if (++count == point.size()) return draft_.AddVertex({point[0], point[1], point[2]});
    }
    return Invalid("a vertex has ", Count(count, "coordinate"), ", not 3");
  }

  absl::Status ReadFace(absl::string_view text) {
    if (!in_wanted_object_ && !in_wanted_group_) return absl::OkStatus();
    const auto known = static_cast<int64_t>(draft_.vertices.size() - first_vertex_);
    corners_.clear();
    for (const absl::string_view word : Words(text)) {
      int64_t number = 0;
      if (!absl::SimpleAtoi(word.substr(0, word.find('/')), &number) || number == 0 ||
          number > known || number < -known) {
        return Invalid(Quote(word), " is not one of the ", known, " vertices so far, from 1");
      }
      corners_.push_back(
          {static_cast<uint32_t>(first_vertex_ + (number > 0 ? number - 1 : known + number))});
    }
    return draft_.AddFace(corners_);
  }

  ObjectFilter& objects_;
  Draft& draft_;
  size_t first_vertex_;
  bool in_wanted_object_;
  bool in_wanted_group_ = false;
  std::vector<Corner> corners_;
};

}  // namespace

absl::Status ReadObj(absl::string_view text, ObjectFilter& objects, Draft& draft) {
  ObjReader reader(objects, draft);
  formats::Lines lines(text);
  std::string joined;
  while (std::optional<absl::string_view> line = lines.Next()) {
    if (line->front() == '#') continue;
    const bool continues = absl::ConsumeSuffix(&*line, "\\");
    absl::StrAppend(&joined, *line, " ");
    if (continues) continue;
    if (const absl::Status status = reader.Read(joined); !status.ok())
      return At(lines.place(), status);
    joined.clear();
  }
  return joined.empty() ? absl::OkStatus() : Invalid("is cut short: its last line ends in \\");
}

}  // namespace pathfinder::meshes
