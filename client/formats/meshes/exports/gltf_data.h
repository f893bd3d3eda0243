// A glTF or GLB file's document, and the numbers in its buffers.

#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_GLTF_DATA_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_GLTF_DATA_H_

#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/json.h"
#include "client/formats/meshes/surface/draft.h"

namespace pathfinder::meshes {

// Borrows the file's bytes. Buffers are loaded when first read, and images never.
class GltfData {
 public:
  static absl::StatusOr<GltfData> Parse(absl::string_view bytes, std::filesystem::path path);

  const formats::Json& document() const { return document_; }

  // An element of one of the document's lists.
  absl::StatusOr<const formats::Json*> Element(const char* list, const formats::Json& index) const;

  // The components of an accessor whose elements must have `width` of them: 1 or 3.
  absl::StatusOr<std::vector<double>> Numbers(const formats::Json& accessor_index, size_t width);

 private:
  GltfData(formats::Json document, absl::string_view chunk, std::filesystem::path path)
      : document_(std::move(document)), chunk_(chunk), path_(std::move(path)) {}

  absl::StatusOr<absl::string_view> Buffer(const formats::Json& index);

  formats::Json document_;
  absl::string_view chunk_;  // A GLB's own buffer.
  std::filesystem::path path_;
  std::map<const formats::Json*, std::string> buffers_;
  size_t loaded_bytes_ = 0;
};

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_GLTF_DATA_H_
