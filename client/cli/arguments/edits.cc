#include "client/cli/arguments/edits.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/cli/arguments/parse.h"
#include "client/cli/core/output.h"
#include "client/formats/grids/grid_file.h"
#include "client/formats/status_macros.h"

namespace pathfinder::cli {
namespace {

// Stands for "wall" until the mesh is known, in which terrain 1 may be an open area of Detour's.
constexpr uint32_t kAnyWall = formats::kTerrainCount;

// "n,ne,nw", "all" or "none", as a byte of Grid.barred.
absl::StatusOr<char> ParseBarredDirections(absl::string_view text) {
  constexpr std::array<absl::string_view, 8> kNames = {"e", "se", "s", "sw", "w", "nw", "n", "ne"};
  const std::string lower = absl::AsciiStrToLower(text);
  if (lower == "none") return '\0';
  if (lower == "all") return '\xff';
  int bits = 0;
  for (const absl::string_view name : absl::StrSplit(lower, ',')) {
    const auto found = std::ranges::find(kNames, name);
    if (found == kNames.end()) {
      return Invalid("edit: '", name,
                     "' is not a direction; write some of n,ne,e,se,s,sw,w,nw, or all, or none");
    }
    bits |= 1 << (found - kNames.begin());
  }
  return static_cast<char>(bits);
}

absl::Status SetBarred(absl::string_view directions, v1::Edit& edit) {
  const v1::Rect& region = edit.region();
  if (std::max(region.width(), region.height()) > formats::kMaxGridSide) {
    return Invalid("edit: ", region.width(), " x ", region.height(),
                   " cells is larger than any map");
  }
  ASSIGN_OR_RETURN(const char barred, ParseBarredDirections(directions));
  edit.set_barred(std::string(size_t{region.width()} * region.height(), barred));
  return absl::OkStatus();
}

absl::Status SetPatch(const std::string& file, v1::Edit& edit) {
  ASSIGN_OR_RETURN(formats::GridFile patch, formats::ReadGridFile(file));
  if (patch.map.levels > 1) {
    return Invalid(file, " has ", patch.map.levels, " levels, but an edit changes one");
  }
  edit.mutable_region()->set_width(patch.map.width);
  edit.mutable_region()->set_height(patch.map.height);
  edit.set_cells(std::move(patch.map.cells));
  return absl::OkStatus();
}

absl::StatusOr<TypedEdit> ParseRegionEdit(absl::string_view region, absl::string_view content) {
  TypedEdit typed;
  ASSIGN_OR_RETURN(*typed.edit.mutable_region(), ParseRect("edit", region));
  if (absl::ConsumePrefix(&content, "@")) {
    if (std::ranges::count(region, ',') != 1)
      return Invalid("'", region, "=@", content, "': the file gives the size; write X,Y=@FILE");
    RETURN_IF_ERROR(SetPatch(std::string(content), typed.edit));
  } else if (absl::ConsumePrefix(&content, "barred:")) {
    RETURN_IF_ERROR(SetBarred(content, typed.edit));
  } else {
    ASSIGN_OR_RETURN(const uint32_t terrain, ParseTerrain("edit", content));
    typed.edit.set_terrain(terrain);
  }
  return typed;
}

absl::Status SetLinkOption(absl::string_view option, v1::Link& link) {
  absl::string_view value = option;
  if (option == "two-way") {
    link.set_two_way(true);
  } else if (absl::ConsumePrefix(&value, "terrain=")) {
    ASSIGN_OR_RETURN(const uint32_t terrain, ParseTerrain("edit", value));
    link.set_terrain(terrain);
  } else if (double cost = 0;
             absl::ConsumePrefix(&value, "cost=") && absl::SimpleAtod(value, &cost)) {
    link.set_cost(cost);
  } else {
    return Invalid("edit: '", option,
                   "' is not part of a link; write cost=C, terrain=T or two-way");
  }
  return absl::OkStatus();
}

absl::StatusOr<TypedEdit> ParseLinkEdit(absl::string_view id_text, absl::string_view content) {
  uint32_t id = 0;
  if (!absl::SimpleAtoi(id_text, &id)) {
    return Invalid("edit: '", id_text, "' is not a link's ID; write 0 to ", UINT32_MAX);
  }
  TypedEdit typed;
  if (content == "none") {
    typed.edit.set_remove_link(id);
    return typed;
  }
  const std::vector<std::string> parts = absl::StrSplit(content, ':');
  if (parts.size() < 2)
    return Invalid("edit: '", content, "' is not a link; write START:END or none");
  typed.ends = {parts[0], parts[1]};
  v1::Link& link = *typed.edit.mutable_put_link();
  link.set_id(id);
  link.set_cost(1);
  for (const std::string& option : std::span(parts).subspan(2))
    RETURN_IF_ERROR(SetLinkOption(option, link));
  return typed;
}

absl::StatusOr<TypedEdit> ParseEdgeEdit(absl::string_view index, absl::string_view content) {
  ASSIGN_OR_RETURN(const uint32_t edge, ParseEdge("edit", index));
  TypedEdit typed;
  v1::EdgeChange& change = *typed.edit.mutable_edge();
  change.set_edge(edge);
  if (content == "closed" || content == "open") {
    change.set_closed(content == "closed");
  } else if (double cost = 0; absl::SimpleAtod(content, &cost)) {
    change.set_cost(cost);
  } else {
    return Invalid("edit: '", content,
                   "' is not a change of an edge; write a cost, closed or open");
  }
  return typed;
}

absl::StatusOr<TypedEdit> ParsePolygonEdit(absl::string_view index, absl::string_view content) {
  uint32_t polygon = 0;
  if (!absl::SimpleAtoi(index, &polygon))
    return Invalid("edit: '", index, "' is not a polygon; write its index, as find lists it");
  ASSIGN_OR_RETURN(const uint32_t terrain, ParseTerrain("edit", content));
  const bool is_word = absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(content), "wall");
  return TypedEdit{PolygonTerrain(polygon, is_word ? kAnyWall : terrain), {}};
}

absl::StatusOr<TypedEdit> ParseObstacleEdit(absl::string_view id_text, absl::string_view content) {
  uint32_t id = 0;
  if (!absl::SimpleAtoi(id_text, &id)) {
    return Invalid("edit: '", id_text, "' is not an obstacle's ID; write 0 to ", UINT32_MAX);
  }
  TypedEdit typed;
  if (content == "none") {
    typed.edit.set_remove_obstacle(id);
    return typed;
  }
  v1::Obstacle& obstacle = *typed.edit.mutable_put_obstacle();
  obstacle.set_id(id);
  for (const absl::string_view text : absl::StrSplit(content, ':')) {
    ASSIGN_OR_RETURN(const v1::Location corner, formats::At("edit", ParseMeshPoint(text)));
    *obstacle.add_outline() = corner.point();
  }
  if (obstacle.outline_size() > 1) return typed;
  return Invalid("edit: '", content,
                 "' is not an obstacle; write a box's opposite corners, an outline, or none");
}

void SetObstacleHeights(v1::Up up, v1::Obstacle& obstacle) {
  const auto height = [&](const v1::Point& point) {
    return up == v1::UP_Z ? point.z() : point.y();
  };
  obstacle.set_bottom(height(obstacle.outline(0)));
  obstacle.set_top(obstacle.bottom());
  for (const v1::Point& point : obstacle.outline()) {
    obstacle.set_bottom(std::min(obstacle.bottom(), height(point)));
    obstacle.set_top(std::max(obstacle.top(), height(point)));
  }
}

}  // namespace

bool NeedsMesh(const v1::Edit& edit) {
  return edit.has_put_obstacle() || edit.polygon().terrain() == kAnyWall;
}

absl::Status CompleteMeshEdit(const v1::Mesh& mesh, v1::Edit& edit) {
  const v1::Up up = mesh.up() == v1::UP_Z ? v1::UP_Z : v1::UP_Y;
  if (const v1::Obstacle& typed = edit.put_obstacle(); typed.outline_size() == 2) {
    const auto corner = [&](int i) {
      return AtPoint(typed.outline(i).x(), typed.outline(i).y(), typed.outline(i).z());
    };
    edit = BoxObstacle(typed.id(), corner(0), corner(1), up);
  } else if (edit.has_put_obstacle()) {
    SetObstacleHeights(up, *edit.mutable_put_obstacle());
  }
  if (edit.has_put_obstacle() && edit.put_obstacle().bottom() == edit.put_obstacle().top()) {
    PrintWarning(absl::StrCat("obstacle ", edit.put_obstacle().id(),
                              " is flat, so it blocks only a floor at exactly that height"));
  }
  if (edit.polygon().terrain() != kAnyWall) return absl::OkStatus();
  const auto& rules = mesh.movement().terrain();
  const auto opens_wall = [](const v1::TerrainRule& rule) {
    return rule.terrain() == formats::kWall && rule.has_cost();
  };
  edit.mutable_polygon()->set_terrain(formats::kWall);
  if (std::ranges::none_of(rules, opens_wall)) return absl::OkStatus();
  const auto blocked = std::ranges::find_if(rules, &v1::TerrainRule::blocked);
  if (blocked == rules.end())
    return Invalid("edit: this mesh blocks no terrain, so it has no wall");
  edit.mutable_polygon()->set_terrain(blocked->terrain());
  return absl::OkStatus();
}

absl::StatusOr<TypedEdit> ParseEdit(absl::string_view text) {
  std::vector<absl::string_view> parts = absl::StrSplit(text, absl::MaxSplits('=', 1));
  if (parts.size() != 2) return Invalid("'", text, "' is not an edit; write ", kEditForms);
  if (absl::ConsumePrefix(&parts[0], "link:")) return ParseLinkEdit(parts[0], parts[1]);
  if (absl::ConsumePrefix(&parts[0], "edge:")) return ParseEdgeEdit(parts[0], parts[1]);
  if (absl::ConsumePrefix(&parts[0], "polygon:")) return ParsePolygonEdit(parts[0], parts[1]);
  if (absl::ConsumePrefix(&parts[0], "obstacle:")) return ParseObstacleEdit(parts[0], parts[1]);
  return ParseRegionEdit(parts[0], parts[1]);
}

}  // namespace pathfinder::cli
