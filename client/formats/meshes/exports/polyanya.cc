#include "client/formats/meshes/exports/polyanya.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"

namespace pathfinder::meshes {
namespace {

class PolyanyaReader {
 public:
  explicit PolyanyaReader(absl::string_view text) : text_(text), rest_(text) {}

  absl::StatusOr<Draft> Read() && {
    if (const absl::Status status = ReadAll(); !status.ok()) {
      const size_t offset = word_.data() - text_.data();
      return At(formats::PlaceOfOffset(text_, offset), status);
    }
    return std::move(draft_);
  }

 private:
  absl::string_view NextWord() {
    rest_ = absl::StripLeadingAsciiWhitespace(rest_);
    word_ = rest_.substr(0, std::ranges::find_if(rest_, absl::ascii_isspace) - rest_.begin());
    rest_.remove_prefix(word_.size());
    return word_;
  }

  absl::Status Unexpected(absl::string_view what) const {
    return word_.empty() ? Invalid("is cut short: ", what, " is missing")
                         : Invalid(Quote(word_), " is not ", what);
  }

  absl::StatusOr<int64_t> Whole(absl::string_view what, int64_t least, int64_t most) {
    int64_t value = 0;
    if (absl::SimpleAtoi(NextWord(), &value) && value >= least && value <= most) return value;
    return Unexpected(absl::StrCat(what, " from ", least, " to ", most));
  }

  absl::Status ReadAll() {
    if (!absl::EqualsIgnoreCase(NextWord(), "mesh"))
      return Invalid("Polyanya's meshes start with 'mesh'; export any other as OBJ or glTF");
    ASSIGN_OR_RETURN(version_, Whole("a version", 2, 3));
    ASSIGN_OR_RETURN(const int64_t vertices, Whole("a count of vertices", 0, kMaxVertices));
    ASSIGN_OR_RETURN(face_count_, Whole("a count of polygons", 0, kMaxFaces));
    for (int64_t i = 0; i < vertices; ++i) RETURN_IF_ERROR(ReadVertex());
    for (int64_t i = 0; i < face_count_; ++i) RETURN_IF_ERROR(ReadFace());
    return NextWord().empty() ? absl::OkStatus() : Invalid("more follows the last polygon");
  }

  absl::Status ReadVertex() {
    Vertex vertex;
    if (!absl::SimpleAtod(NextWord(), &vertex.x) || !absl::SimpleAtod(NextWord(), &vertex.z))
      return Unexpected("a coordinate");
    RETURN_IF_ERROR(draft_.AddVertex(vertex));
    if (version_ == 3) return absl::OkStatus();
    ASSIGN_OR_RETURN(const int64_t around, Whole("a count of polygons", 0, kMaxFaces));
    for (int64_t i = 0; i < around; ++i)
      RETURN_IF_ERROR(Whole("a polygon", -1, face_count_ - 1).status());
    return absl::OkStatus();
  }

  absl::Status ReadFace() {
    const int64_t first = version_ - 2;  // What lists are numbered from.
    ASSIGN_OR_RETURN(const int64_t walkable, version_ == 3 ? Whole("a flag", 0, 1) : 1);
    ASSIGN_OR_RETURN(const int64_t count, Whole("a count of corners", 3, kMaxCornersOfFace));
    std::vector<Corner> corners(count);
    for (Corner& corner : corners) {
      ASSIGN_OR_RETURN(const int64_t vertex,
                       Whole("a vertex", first, std::ssize(draft_.vertices) - 1 + first));
      corner.vertex = vertex - first;
    }
    // Neighbour i lies across the edge that ends at corner i.
    for (int64_t i = 0; i < count; ++i) {
      ASSIGN_OR_RETURN(const int64_t neighbour,
                       Whole("a polygon", -face_count_, face_count_ - 1 + first));
      corners[(i + count - 1) % count].wall = neighbour < first;
    }
    return walkable == 1 ? draft_.AddFace(corners) : absl::OkStatus();
  }

  absl::string_view text_;
  absl::string_view rest_;
  absl::string_view word_;
  int64_t version_ = 0;
  int64_t face_count_ = 0;
  Draft draft_;
};

}  // namespace

absl::StatusOr<Draft> ReadPolyanya(absl::string_view text) { return PolyanyaReader(text).Read(); }

}  // namespace pathfinder::meshes
