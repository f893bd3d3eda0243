#ifndef PATHFINDER_CLIENT_PICTURE_TERMINAL_H_
#define PATHFINDER_CLIENT_PICTURE_TERMINAL_H_

#include <string>

#include "client/picture/scene.h"

namespace pathfinder::picture {

struct Terminal {
  int columns = 80;
  int rows = 40;
  bool colour = false;
};

// The size of standard output, with colour if it is a terminal and NO_COLOR is unset.
Terminal StandardOutput();

// Lines that fit the terminal. A map too large is cropped to the answer, and if that is still too
// large, a character stands for a square of cells; a last line then says what is shown.
// Several levels stand side by side where they fit, and else one below another.
std::string DrawText(const GridScene& scene, const Terminal& terminal);

}  // namespace pathfinder::picture

#endif  // PATHFINDER_CLIENT_PICTURE_TERMINAL_H_
