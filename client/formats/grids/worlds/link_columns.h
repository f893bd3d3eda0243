// The headings that a table of links may have.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_LINK_COLUMNS_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_LINK_COLUMNS_H_

#include <optional>

#include "absl/strings/string_view.h"

namespace pathfinder::formats {

enum class LinkColumn {
  kFromX,
  kFromY,
  kFromLevel,
  kToX,
  kToY,
  kToLevel,
  kId,
  kCost,
  kTerrain,
  kTwoWay,
  kOneWay,
};

// Letter case, spaces, punctuation and a remark in brackets make no difference.
std::optional<LinkColumn> ColumnOfHeading(absl::string_view heading);

// The heading that the docs give it.
absl::string_view UsualHeading(LinkColumn column);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_LINK_COLUMNS_H_
