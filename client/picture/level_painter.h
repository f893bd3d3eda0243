#ifndef PATHFINDER_CLIENT_PICTURE_LEVEL_PAINTER_H_
#define PATHFINDER_CLIENT_PICTURE_LEVEL_PAINTER_H_

#include <optional>

#include "client/picture/canvas.h"
#include "client/picture/footprint.h"
#include "client/picture/palette.h"
#include "client/picture/scene.h"

namespace pathfinder::picture {

// Paints the part of a scene that lies in `view`, at `scale` pixels a cell.
class LevelPainter {
 public:
  LevelPainter(const GridScene& scene, const Palette& palette, const Rect& view, int scale);

  const Canvas& canvas() const { return canvas_; }
  const Rect& view() const { return view_; }
  double stroke() const { return stroke_; }

  // The middle of the agent that stands at `cell`.
  Spot AgentCentre(Cell cell) const;

 private:
  Spot Centre(Cell cell) const;
  Cell CellOfPixel(int x, int y) const;
  std::optional<double> AngleOfStep(Cell cell, int direction) const;
  double MarkerDiameter() const;

  void Fill(Cell cell, Colour colour, double opacity);
  void Fill(const Rect& rect, Colour colour, double opacity);
  void Mark(Cell cell, Colour colour);
  void MarkAgent(Cell cell, Colour colour);
  void OutlineAgent(Cell cell, Colour colour);
  void MarkLinkEnd(Cell end, Cell other_end, bool is_entrance, Colour colour);

  void Rule();
  void PaintRange();
  void PaintFlow();
  void PaintBarred();
  void PaintPath();
  void PaintLinks();

  const GridScene& scene_;
  Tiling tiling_;
  Footprint footprint_;
  Rect view_;
  int scale_;
  Spot corner_;  // Of the view, in cells.
  Canvas canvas_;
  double stroke_;
};

}  // namespace pathfinder::picture

#endif  // PATHFINDER_CLIENT_PICTURE_LEVEL_PAINTER_H_
