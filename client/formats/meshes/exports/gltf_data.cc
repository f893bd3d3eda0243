#include "client/formats/meshes/exports/gltf_data.h"

#include <limits>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "client/formats/meshes/surface/bytes.h"

namespace pathfinder::meshes {
namespace {

using formats::Json;
using formats::Member;
using formats::TextOf;

struct Component {
  int code;
  size_t size;
  double (*read)(absl::string_view);
  double unit;  // What stands for 1 in a normalised accessor.
};

template <typename T>
constexpr Component ComponentOf(int code) {
  return {code, sizeof(T), [](absl::string_view bytes) -> double { return RecordAt<T>(bytes); },
          std::is_integral_v<T> ? static_cast<double>(std::numeric_limits<T>::max()) : 1};
}

constexpr Component kComponents[] = {ComponentOf<int8_t>(5120),   ComponentOf<uint8_t>(5121),
                                     ComponentOf<int16_t>(5122),  ComponentOf<uint16_t>(5123),
                                     ComponentOf<uint32_t>(5125), ComponentOf<float>(5126)};

absl::StatusOr<size_t> SizeOf(const Json& node, const char* key, std::optional<int> fallback) {
  ASSIGN_OR_RETURN(const int size, formats::IntOf(node, key, fallback));
  if (size < 0) return Invalid("'", key, "' is negative");
  return size;
}

std::string PercentDecoded(absl::string_view uri) {
  std::string name;
  for (size_t i = 0; i < uri.size(); ++i) {
    uint32_t code = 0;
    const bool is_escape = uri[i] == '%' && absl::SimpleHexAtoi(uri.substr(i + 1, 2), &code);
    name += is_escape ? static_cast<char>(code) : uri[i];
    if (is_escape) i += 2;
  }
  return name;
}

absl::StatusOr<std::string> LoadUri(const std::filesystem::path& from, absl::string_view uri) {
  if (absl::StartsWith(uri, "data:")) {
    std::string bytes;
    if (absl::Base64Unescape(uri.substr(uri.find(',') + 1), &bytes)) return bytes;
    return Invalid("a buffer's data is not base64");
  }
  ASSIGN_OR_RETURN(const auto path, formats::ResolveReference(from, PercentDecoded(uri)));
  return At(Quote(uri), formats::ReadFile(path));
}

absl::StatusOr<absl::string_view> TakeChunk(absl::string_view& bytes) {
  using Header = std::array<uint32_t, 2>;  // Its length and its type.
  ASSIGN_OR_RETURN(const Header header, Take<Header>(bytes));
  return TakeBytes(bytes, header[0]);
}

absl::Status CheckReadable(const Json& document) {
  const Json& version = Member(Member(document, "asset"), "version");
  if (!absl::StartsWith(TextOf(Member(document, "asset"), "version"), "2"))
    return Invalid("is not glTF 2.0: its version is ", formats::Describe(version));
  for (const Json& extension : Member(document, "extensionsRequired")) {
    const std::string name = formats::Describe(extension);
    if (absl::StrContains(name, "draco") || absl::StrContains(name, "meshopt"))
      return Invalid("is compressed glTF (", name, "); export it without compression");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<GltfData> GltfData::Parse(absl::string_view bytes, std::filesystem::path path) {
  absl::string_view text = bytes;
  absl::string_view chunk;
  if (absl::StartsWith(bytes, "glTF")) {
    using Header = std::array<uint32_t, 3>;  // The magic, the version and the length.
    ASSIGN_OR_RETURN(const Header header, Take<Header>(bytes));
    if (header[1] != 2) return Invalid("is GLB version ", header[1], "; export it as glTF 2.0");
    ASSIGN_OR_RETURN(bytes, TakeBytes(bytes, std::max<size_t>(header[2], 12) - 12));
    ASSIGN_OR_RETURN(text, TakeChunk(bytes));
    if (!bytes.empty()) {
      ASSIGN_OR_RETURN(chunk, TakeChunk(bytes));
    }
  }
  ASSIGN_OR_RETURN(Json document, formats::ParseJson(text));
  RETURN_IF_ERROR(CheckReadable(document));
  return GltfData(std::move(document), chunk, std::move(path));
}

absl::StatusOr<const Json*> GltfData::Element(const char* list, const Json& index) const {
  const Json& elements = Member(document_, list);
  const int number = formats::AsInt(formats::AsNumber(index).value_or(-1)).value_or(-1);
  if (elements.is_array() && number >= 0 && std::cmp_less(number, elements.size()))
    return &elements[number];
  return Invalid("'", list, "' has no element ", formats::Describe(index));
}

absl::StatusOr<absl::string_view> GltfData::Buffer(const Json& index) {
  ASSIGN_OR_RETURN(const Json* buffer, Element("buffers", index));
  if (TextOf(*buffer, "uri").empty()) return chunk_;
  if (!buffers_.contains(buffer)) {
    ASSIGN_OR_RETURN(buffers_[buffer], LoadUri(path_, TextOf(*buffer, "uri")));
    loaded_bytes_ += buffers_[buffer].size();
    if (loaded_bytes_ > 2 * formats::kMaxFileBytes)
      return Invalid("its buffers take over ", 2 * formats::kMaxFileBytes >> 20, " MiB");
  }
  return buffers_[buffer];
}

absl::StatusOr<std::vector<double>> GltfData::Numbers(const Json& accessor_index, size_t width) {
  ASSIGN_OR_RETURN(const Json* accessor, Element("accessors", accessor_index));
  if (accessor->contains("sparse"))
    return Invalid("has a sparse accessor; export it without those");
  const Component* component = std::ranges::find_if(kComponents, [&](const Component& known) {
    return Member(*accessor, "componentType") == known.code;
  });
  if (component == std::end(kComponents) ||
      TextOf(*accessor, "type") != (width == 1 ? "SCALAR" : "VEC3")) {
    return Invalid("accessor ", formats::Describe(accessor_index), " has the wrong type");
  }
  ASSIGN_OR_RETURN(const Json* view, Element("bufferViews", Member(*accessor, "bufferView")));
  ASSIGN_OR_RETURN(absl::string_view bytes, Buffer(Member(*view, "buffer")));
  ASSIGN_OR_RETURN(const size_t view_offset, SizeOf(*view, "byteOffset", 0));
  ASSIGN_OR_RETURN(const size_t view_length, SizeOf(*view, "byteLength", std::nullopt));
  ASSIGN_OR_RETURN(const size_t view_stride, SizeOf(*view, "byteStride", 0));
  ASSIGN_OR_RETURN(const size_t offset, SizeOf(*accessor, "byteOffset", 0));
  ASSIGN_OR_RETURN(const size_t count, SizeOf(*accessor, "count", std::nullopt));
  const size_t element_size = width * component->size;
  const size_t stride = std::max(view_stride, element_size);
  if (count == 0) return std::vector<double>();
  if (count > kMaxCorners) return Invalid("an accessor has over ", kMaxCorners, " elements");
  if (view_offset + view_length > bytes.size() ||
      offset + (count - 1) * stride + element_size > view_length) {
    return Invalid("is cut short, or damaged: accessor ", formats::Describe(accessor_index),
                   " reaches past its buffer");
  }
  bytes.remove_prefix(view_offset + offset);
  const bool normalised = Member(*accessor, "normalized") == true;
  std::vector<double> numbers(count * width);
  for (size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = component->read(bytes.substr(i / width * stride + i % width * component->size));
    if (normalised) numbers[i] = std::max(numbers[i] / component->unit, -1.0);
  }
  return numbers;
}

}  // namespace pathfinder::meshes
