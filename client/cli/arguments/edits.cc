#include "client/cli/arguments/edits.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/cli/arguments/parse.h"
#include "client/cli/core/output.h"
#include "client/formats/grids/grid_file.h"
#include "client/formats/status_macros.h"

namespace pathfinder::cli {
namespace {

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

}  // namespace

absl::StatusOr<TypedEdit> ParseEdit(absl::string_view text) {
  std::vector<absl::string_view> parts = absl::StrSplit(text, absl::MaxSplits('=', 1));
  if (parts.size() != 2) return Invalid("'", text, "' is not an edit; write ", kEditForms);
  if (absl::ConsumePrefix(&parts[0], "link:")) return ParseLinkEdit(parts[0], parts[1]);
  if (absl::ConsumePrefix(&parts[0], "edge:")) return ParseEdgeEdit(parts[0], parts[1]);
  return ParseRegionEdit(parts[0], parts[1]);
}

}  // namespace pathfinder::cli
