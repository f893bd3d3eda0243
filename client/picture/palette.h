#ifndef PATHFINDER_CLIENT_PICTURE_PALETTE_H_
#define PATHFINDER_CLIENT_PICTURE_PALETTE_H_

#include <array>

#include "client/formats/grid_map.h"
#include "client/picture/canvas.h"

namespace pathfinder::picture {

using Palette = std::array<Colour, formats::kTerrainCount>;

// Open terrain is browner the dearer it is; blocked terrain is dark, in a hue of its own.
Palette PaletteFor(const formats::GridMap& map);

}  // namespace pathfinder::picture

#endif  // PATHFINDER_CLIENT_PICTURE_PALETTE_H_
