// libosmium's own reader passes over JOSM's marks, and refuses some of Overpass's output.

#include <expat.h>

#include <memory>
#include <string>

#include "absl/strings/numbers.h"
#include "client/formats/roads/osm/elements/element.h"
#include "client/formats/roads/packing/packed_file.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::roads {
namespace {

class XmlReader {
 public:
  explicit XmlReader(const ElementPass& pass) : pass_(pass) {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          static_cast<XmlReader*>(self)->Open(name, attributes);
        },
        [](void* self, const char* name) { static_cast<XmlReader*>(self)->Close(name); });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
      auto& reader = *static_cast<XmlReader*>(self);
      if (reader.in_remark_ && reader.remark_.size() < kLongestRemark)
        reader.remark_.append(text, size);
    });
  }

  // An empty block ends the text.
  const absl::Status& Parse(absl::string_view block) {
    if (status_.ok() && XML_Parse(parser_.get(), block.data(), static_cast<int>(block.size()),
                                  block.empty() ? 1 : 0) != XML_STATUS_OK) {
      Fail(XML_ErrorString(XML_GetErrorCode(parser_.get())));
    }
    return status_;
  }

 private:
  static constexpr size_t kLongestRemark = 1024;
  static constexpr size_t kMostParts = 100'000;  // OpenStreetMap allows 32,000 members.

  void Fail(absl::string_view reason) {
    status_.Update(formats::Invalid("XML parsing error at line ",
                                    XML_GetCurrentLineNumber(parser_.get()), ": ", reason));
  }

  absl::string_view Text(absl::string_view name) const {
    for (const char** pair = attributes_; *pair != nullptr; pair += 2) {
      if (name == pair[0]) return pair[1];
    }
    return {};
  }

  // 0 if there is none.
  int64_t Whole(absl::string_view name) {
    const absl::string_view text = Text(name);
    int64_t number = 0;
    if (!text.empty() && !absl::SimpleAtoi(text, &number)) {
      Fail(absl::StrCat("'", name, "' is ", formats::Quote(text), ", not a whole number"));
    }
    return number;
  }

  osmium::Location Location() {
    if (Text("lon").empty() && Text("lat").empty()) return osmium::Location();
    double lon = 0;
    double lat = 0;
    if (!absl::SimpleAtod(Text("lon"), &lon) || !absl::SimpleAtod(Text("lat"), &lat)) {
      Fail(absl::StrCat("lon ", formats::Quote(Text("lon")), " and lat ",
                        formats::Quote(Text("lat")), " are not both plain numbers"));
    }
    return LocationAt(lon, lat);
  }

  void Open(absl::string_view name, const char** attributes) {
    attributes_ = attributes;
    if (depth_++ == 0 && name != "osm" && name != "osmChange") {
      Fail(absl::StrCat("the document is ", formats::Quote(name), ", not 'osm'"));
    }
    in_remark_ = name == "remark";
    if (element_depth_ == 0) {
      in_deletion_ = in_deletion_ || name == "delete";
      if (!pass_.Wants(ElementTypeNamed(name))) return;
      element_depth_ = depth_;
      element_ = {
          .type = ElementTypeNamed(name),
          .id = Whole("id"),
          .version = Whole("version"),
          .deleted = in_deletion_ || Text("visible") == "false" || Text("action") == "delete",
          .location = Location()};
    } else if (depth_ == element_depth_ + 1) {
      if (element_.tags.pairs.size() + element_.nodes.size() + element_.members.size() ==
          kMostParts) {
        return Fail(absl::StrCat("an element has over ", kMostParts, " tags, nodes and members"));
      }
      if (name == "tag") element_.tags.Add(Text("k"), Text("v"));
      if (name == "nd") element_.nodes.push_back({Whole("ref"), Location()});
      if (name == "member") {
        element_.members.push_back(
            {ElementTypeNamed(Text("type")), Whole("ref"), std::string(Text("role"))});
      }
    }
  }

  void Close(absl::string_view name) {
    in_deletion_ = in_deletion_ && name != "delete";
    if (std::exchange(in_remark_, false)) status_.Update(CheckRemark(std::exchange(remark_, "")));
    if (depth_-- != element_depth_) return;
    element_depth_ = 0;
    if (status_.ok()) status_ = pass_.visit(element_);
  }

  const ElementPass& pass_;
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_ = {
      XML_ParserCreate(nullptr), XML_ParserFree};
  const char** attributes_ = nullptr;  // Of the tag being opened.
  int64_t depth_ = 0;
  int64_t element_depth_ = 0;  // 0 outside an element that the pass wants.
  Element element_;
  bool in_deletion_ = false;
  bool in_remark_ = false;
  std::string remark_;
  absl::Status status_;
};

}  // namespace

absl::Status ReadXmlElements(const std::filesystem::path& path, const ElementPass& pass) {
  XmlReader reader(pass);
  RETURN_IF_ERROR(ForEachBlock(path, [&](absl::string_view block, double share) {
    pass.progress(share);
    return reader.Parse(block).ok();
  }));
  return reader.Parse({});
}

}  // namespace pathfinder::roads
