// Where in the grid a Tiled map's tiles and shapes lie. Results are in cells of the grid, for
// squares, unless they are said to be in pixels: the coordinates of objects.

#ifndef PATHFINDER_CLIENT_FORMATS_TILED_PLACEMENT_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_PLACEMENT_H_

#include <utility>
#include <vector>

#include "client/formats/tiled/document.h"

namespace pathfinder::formats::tiled {

// The pixels that a cell spans in the coordinates of objects.
Point CellSize(const Document& document);

// The grid's cells in pixels.
Lattice PixelLattice(const Document& document);

// The cell of the tile at (0,0) of `layer`.
Point LayerOrigin(const Document& document, const Layer& layer);

// Whether the tile's collision shapes can lie outside the cell that holds it.
bool Overhangs(const Document& document, const PlacedTile& placed);

// In pixels, how far its tileset's offset moves a tile from its cell. The offset of a larger tile,
// or on an isometric map, serves to stand the picture on the cell.
Point TileShift(const Document& document, const PlacedTile& placed);

// The columns and rows over which a tile is drawn, from its cell rightward and upward.
std::pair<int, int> TileSpan(const Document& document, const PlacedTile& placed);

// The collision shapes of a tile in the cell whose corner is `cell`.
std::vector<Outline> TileOutlines(const Document& document, const PlacedTile& placed, Point cell);

// Whether the tile's collision shapes are all lines along the edges of cells.
bool IsFence(const Document& document, const PlacedTile& placed);

// In pixels.
Point ObjectPosition(const Document& document, const Layer& layer, const Object& object);

// In pixels: an object's own shape; for a tile object, its tile's collision shapes, or else its
// box.
std::vector<Outline> ObjectOutlines(const Document& document, const Layer& layer,
                                    const Object& object);

std::vector<Outline> PixelsToCells(const Document& document, std::vector<Outline> outlines);

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_PLACEMENT_H_
