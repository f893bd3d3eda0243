#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_SUMMARY_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_SUMMARY_H_

#include <string>

#include "client/formats/grid_reader.h"

namespace pathfinder::formats {

// What was understood of a file, as lines for a person: format, size, share of walls, levels,
// layout, frame, terrains, links, barred steps, regions and notes. Warnings are left to the caller,
// for standard error.
std::string Summarize(const GridFile& file);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_SUMMARY_H_
