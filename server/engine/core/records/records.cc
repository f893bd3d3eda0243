#include "server/engine/core/records/records.h"

#include <algorithm>

#include "absl/strings/strip.h"
#include "server/base/status_macros.h"
#include "server/engine/core/records/fields.h"
#include "server/engine/core/records/format_1.h"

namespace pathfinder {
namespace {

// A record's first bytes. In format 1 a map had only the byte for its kind, 1 or 2.
constexpr absl::string_view kFormat1Edits = "\3";
constexpr absl::string_view kTaggedMap = "\4";  // Then the byte for its kind.
constexpr absl::string_view kTaggedEdits = "\5";

struct EditList {
  std::vector<Edit> edits;
};

constexpr tagged::Number kEditField = 1;

void TaggedFields(auto& field, EditList& list) { field(kEditField, list.edits); }

}  // namespace

std::string MapRecordHeader(const MapKind& kind) {
  return std::string(kTaggedMap) + static_cast<char>(kind.stored_as);
}

std::string EncodeEdits(std::span<const Edit> edits) {
  std::string record(kTaggedEdits);
  tagged::Writer writer(record);
  for (const Edit& edit : edits) writer(kEditField, edit);
  return record;
}

std::string EncodeShape(const MapShape& shape) {
  std::string bytes;
  tagged::Writer(bytes).Fields(shape);
  return bytes;
}

absl::StatusOr<MapHandle> DecodeMap(absl::string_view record, MapKinds kinds,
                                    const std::shared_ptr<MemoryMeter>& meter) {
  const bool is_tagged = absl::ConsumePrefix(&record, kTaggedMap);
  if (record.empty()) return DamagedRecord("it is empty");
  const auto stored_as = static_cast<uint8_t>(record.front());
  const auto kind = std::ranges::find(kinds, stored_as, &MapKind::stored_as);
  if (kind == kinds.end() && is_tagged)
    return NewerRecord(absl::StrCat("a kind, number ", stored_as, ","));
  if (kind == kinds.end() || !(is_tagged || (*kind)->decode_format_1 != nullptr)) {
    return DamagedRecord("its snapshot holds something other than a map");
  }
  auto map = (is_tagged ? (*kind)->decode : (*kind)->decode_format_1)(record.substr(1), meter);
  return absl::IsInvalidArgument(map.status()) ? DamagedRecord(map.status().message()) : map;
}

absl::StatusOr<std::vector<Edit>> DecodeEdits(absl::string_view record) {
  EditList list;
  if (absl::ConsumePrefix(&record, kTaggedEdits)) {
    RETURN_IF_ERROR(tagged::Reader::Read(record, list));
  } else if (!absl::ConsumePrefix(&record, kFormat1Edits) || !format_1::Read(record, list.edits)) {
    return DamagedRecord("its log holds something other than edits");
  }
  return std::move(list.edits);
}

MapShape DecodeShape(absl::string_view bytes) {
  MapShape shape;
  tagged::Reader::Read(bytes, shape).IgnoreError();
  return shape;
}

}  // namespace pathfinder
