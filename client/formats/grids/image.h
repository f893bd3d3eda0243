// PNG and Netpbm images as shades of grey.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_IMAGE_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_IMAGE_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/grid_reader.h"

namespace pathfinder::formats {

struct Shade {
  uint8_t grey = 0;
  uint8_t alpha = 255;
};

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Shade> pixels;  // Row by row from the top.
};

bool IsImage(absl::string_view bytes);

// Refuses an image too large for a grid before it decodes any pixel.
absl::StatusOr<Image> DecodeImage(absl::string_view bytes);

// Dark is wall. What is transparent lies on white.
absl::StatusOr<GridFile> ReadImageGrid(absl::string_view bytes, const ReadOptions& options);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_IMAGE_H_
