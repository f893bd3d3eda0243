// Where in the grid a Tiled map's tiles and shapes lie. Results are in cells of the grid.

#ifndef PATHFINDER_CLIENT_FORMATS_TILED_PLACEMENT_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_PLACEMENT_H_

#include <vector>

#include "client/formats/tiled/document.h"

namespace pathfinder::formats::tiled {

// The pixels that a cell spans in the coordinates of objects.
Point CellSize(const Document& document);

// The cell of the tile at (0,0) of `layer`.
Point LayerOrigin(const Document& document, const Layer& layer);

// Whether the tile's collision shapes can lie outside the cell that holds it.
bool Overhangs(const Document& document, const PlacedTile& placed);

// The collision shapes of a tile in the cell whose corner is `cell`.
std::vector<Outline> TileOutlines(const Document& document, const PlacedTile& placed, Point cell);

// An object's own shape; for a tile object, its tile's collision shapes, or else its box.
std::vector<Outline> ObjectOutlines(const Document& document, const Layer& layer,
                                    const Object& object);

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_PLACEMENT_H_
