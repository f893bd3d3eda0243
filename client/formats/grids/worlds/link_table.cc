#include "client/formats/grids/worlds/link_table.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "client/formats/cells.h"
#include "client/formats/comments.h"
#include "client/formats/grids/worlds/level_names.h"
#include "client/formats/grids/worlds/link_columns.h"
#include "client/formats/status_macros.h"
#include "client/formats/table.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

constexpr char kHeaderAdvice[] =
    "name the columns from_x, from_y, to_x and to_y, and any of from_level, to_level, cost, "
    "terrain, two_way and id";

// Takes a decimal comma too.
absl::StatusOr<double> ParseDecimal(const std::string& field) {
  double number = 0;
  if (!absl::SimpleAtod(absl::StrReplaceAll(field, {{",", "."}}), &number) ||
      !std::isfinite(number)) {
    return Invalid(Quote(field), " is not a number");
  }
  const size_t comma = field.find(',');
  if (comma != std::string::npos && field.size() - comma == 4 && std::abs(number) >= 1) {
    return Invalid(Quote(field), " could have a decimal comma or a thousands separator");
  }
  return number;
}

absl::StatusOr<int> ParseWhole(const std::string& field) {
  ASSIGN_OR_RETURN(const double number, ParseDecimal(field));
  if (const std::optional<int> whole = AsInt(number)) return *whole;
  return Invalid(Quote(field), " is not a whole number");
}

absl::StatusOr<double> ParseLinkCost(const std::string& field) {
  ASSIGN_OR_RETURN(const double cost, ParseDecimal(field));
  RETURN_IF_ERROR(CheckLinkCost(cost));
  return cost;
}

absl::StatusOr<uint8_t> ParseLinkTerrain(const std::string& field) {
  ASSIGN_OR_RETURN(const int terrain, ParseWhole(field));
  if (terrain >= 0 && terrain < kTerrainCount) return static_cast<uint8_t>(terrain);
  return Invalid(terrain, " is not 0 to 255");
}

absl::StatusOr<uint32_t> ParseLinkId(const std::string& field) {
  ASSIGN_OR_RETURN(const double number, ParseDecimal(field));
  return AsLinkId(number);
}

absl::StatusOr<bool> ParseYesOrNo(const std::string& field) {
  if (bool yes = false; absl::SimpleAtob(field, &yes)) return yes;
  if (absl::EqualsIgnoreCase(field, "x")) return true;
  const double number = ParseDecimal(field).value_or(-1);
  if (number == 0 || number == 1) return number == 1;
  return Invalid(Quote(field), " is not yes, no, true, false, 1 or 0");
}

class LinkTableReader {
 public:
  using Row = std::span<const std::string>;

  LinkTableReader(std::filesystem::path path, double cost, GridFile& world)
      : path_(std::move(path)),
        cost_(cost),
        world_(world),
        costs_(CostsOf(world.map.movement)),
        // A saved grid does not name its levels.
        names_(std::ssize(world.sources) == world.map.levels ? world.sources
                                                             : std::vector<LevelSource>()) {
    for (const Link& link : world.map.links) id_holders_[link.id] = "a link of the map";
  }

  absl::StatusOr<std::vector<Link>> Read() && {
    ASSIGN_OR_RETURN(const std::string text, ReadText(path_));
    spaced_ = DetectSeparator(text) == ' ';
    RETURN_IF_ERROR(ForEachRow(text, [&](int line, Row row) {
      while (!row.empty() && row.back().empty()) row = row.first(row.size() - 1);
      return row.empty() ? absl::OkStatus() : ReadRow(line, row);
    }));
    if (columns_.empty()) return Invalid("has no header; ", kHeaderAdvice);
    const std::string name = Printable(path_.filename().string());
    world_.notes.push_back(absl::StrCat(Count(count_, "link"), " from ", name));
    if (!unknown_.empty()) {
      world_.warnings.push_back(absl::StrCat(name, ": ignored ", Count(unknown_.size(), "column"),
                                             ": ", ListSome(unknown_)));
    }
    if (!walled_.empty()) {
      world_.warnings.push_back(absl::StrCat(name, ": no path can take ",
                                             Count(walled_.size(), "link"),
                                             " with an end on a wall: ", ListSome(walled_)));
    }
    return std::move(unnumbered_);
  }

 private:
  using enum LinkColumn;

  absl::Status ReadRow(int line, Row row) {
    if (columns_.empty()) {
      const auto is_heading = [](const std::string& field) {
        return ColumnOfHeading(field).has_value();
      };
      const auto is_value = [](const std::string& field) {
        return ParseDecimal(field).ok() || IsErrorValue(field);
      };
      // A title may hold a heading or two among its words.
      if (std::ranges::count_if(row, is_heading) >= 3) {
        return ReadHeader(spaced_ ? WithoutLoneMark(row) : row);
      }
      if (std::ranges::count_if(row, is_value) < 3 || MarkOf(row[0]) != Mark::kNone) {
        return absl::OkStatus();
      }
      if (row.size() > 4 || world_.map.levels > 1) {
        return Invalid("with no header above, these columns could mean several things; ",
                       kHeaderAdvice);
      }
      columns_ = {{kFromX, 0}, {kFromY, 1}, {kToX, 2}, {kToY, 3}};
      width_ = 4;
    }
    const bool starts_with_notes =
        std::ranges::none_of(columns_, [](auto& column) { return column.second == 0; });
    ASSIGN_OR_RETURN(const bool is_comment, IsCommentRow(row, starts_with_notes));
    return is_comment ? absl::OkStatus() : ReadLink(line, row);
  }

  absl::Status ReadHeader(Row row) {
    for (size_t i = 0; i < row.size(); ++i) {
      if (const std::optional<LinkColumn> column = ColumnOfHeading(row[i])) {
        if (const auto [earlier, is_new] = columns_.emplace(*column, i); !is_new) {
          return Invalid(Quote(row[earlier->second]), " and ", Quote(row[i]), " both mean ",
                         UsualHeading(*column));
        }
      } else if (!row[i].empty()) {
        unknown_.push_back(Quote(row[i]));
      }
    }
    width_ = row.size();
    if (columns_.contains(kTwoWay) && columns_.contains(kOneWay)) {
      return Invalid("has both two_way and one_way, which could disagree; keep one");
    }
    for (const LinkColumn column : {kFromX, kFromY, kToX, kToY, kFromLevel, kToLevel}) {
      const bool is_level = column == kFromLevel || column == kToLevel;
      if (columns_.contains(column) || (is_level && world_.map.levels == 1)) continue;
      return Invalid(
          "no column for ", UsualHeading(column),
          is_level ? absl::StrCat(", which a map of ", world_.map.levels, " levels needs") : "",
          unknown_.empty() ? "" : "; not understood: " + ListSome(unknown_));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<int> ParseLevel(const std::string& field) const {
    const std::vector<int> named = names_.Find(field, path_);
    const absl::StatusOr<int> number = ParseWhole(field);
    const bool is_level = number.ok() && *number >= 0 && *number < world_.map.levels;
    if (named.empty()) return number.ok() ? number : Invalid("no level is named ", Quote(field));
    if (named.size() > 1) {
      return Invalid(Quote(field), " names ", named.size(), " levels; write a level's number");
    }
    if (is_level && *number != named[0]) {
      return Invalid(Quote(field), " could be level ", *number, " or the file ",
                     LabelOf(world_.sources[named[0]]), ", which is level ", named[0],
                     "; write whole file names");
    }
    return named[0];
  }

  const std::string& Field(Row row, LinkColumn column) const {
    static const std::string kBlank;
    const auto found = columns_.find(column);
    return found == columns_.end() || found->second >= row.size() ? kBlank : row[found->second];
  }

  // Leaves `value` alone if the field is blank.
  template <typename T, typename Parser>
  absl::Status Parse(Row row, LinkColumn column, Parser parse, T& value) const {
    if (Field(row, column).empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(value, At(UsualHeading(column), parse(Field(row, column))));
    return absl::OkStatus();
  }

  absl::StatusOr<Place> ReadEnd(Row row, LinkColumn x, LinkColumn y, LinkColumn level) const {
    for (const LinkColumn column : {x, y, level}) {
      if (Field(row, column).empty() && (column != level || world_.map.levels > 1)) {
        return Invalid(UsualHeading(column), " is blank");
      }
    }
    Place place;
    RETURN_IF_ERROR(Parse(row, x, ParseWhole, place.x));
    RETURN_IF_ERROR(Parse(row, y, ParseWhole, place.y));
    RETURN_IF_ERROR(Parse(row, level, [&](auto& field) { return ParseLevel(field); }, place.level));
    RETURN_IF_ERROR(CheckOnMap(place, world_.map));
    return place;
  }

  absl::Status ReadLink(int line, Row row) {
    RETURN_IF_ERROR(CheckLinkCount(++count_));
    if (row.size() > width_) {
      return Invalid("has ", row.size(), " fields where ", width_,
                     " are expected; a field that holds the separator needs quotes");
    }
    Link link = {.cost = cost_};
    ASSIGN_OR_RETURN(link.start, ReadEnd(row, kFromX, kFromY, kFromLevel));
    ASSIGN_OR_RETURN(link.end, ReadEnd(row, kToX, kToY, kToLevel));
    RETURN_IF_ERROR(Parse(row, kCost, ParseLinkCost, link.cost));
    RETURN_IF_ERROR(Parse(row, kTerrain, ParseLinkTerrain, link.terrain));
    RETURN_IF_ERROR(Parse(row, kTwoWay, ParseYesOrNo, link.two_way));
    bool one_way = false;
    RETURN_IF_ERROR(Parse(row, kOneWay, ParseYesOrNo, one_way));
    if (columns_.contains(kOneWay)) link.two_way = !one_way;

    const std::string place = absl::StrCat("line ", line);
    if (IsBlocked(link.start) || IsBlocked(link.end)) walled_.push_back(place);
    if (Field(row, kId).empty()) {
      unnumbered_.push_back(link);
      return absl::OkStatus();
    }
    RETURN_IF_ERROR(Parse(row, kId, ParseLinkId, link.id));
    if (const auto [holder, is_new] = id_holders_.emplace(link.id, place); !is_new) {
      return Invalid("ID ", link.id, " is taken by ", holder->second);
    }
    world_.map.links.push_back(link);
    return absl::OkStatus();
  }

  bool IsBlocked(const Place& place) const {
    return !costs_[world_.map.At(place.x, place.y, place.level)];
  }

  const std::filesystem::path path_;
  const double cost_;
  GridFile& world_;
  const TerrainCosts costs_;
  const LevelNames names_;
  std::map<LinkColumn, size_t> columns_;  // Empty above the header.
  bool spaced_ = false;                   // Spaces separate the fields.
  size_t width_ = 0;
  size_t count_ = 0;
  std::map<uint32_t, std::string> id_holders_;
  std::vector<std::string> unknown_;
  std::vector<std::string> walled_;
  std::vector<Link> unnumbered_;
};

}  // namespace

absl::StatusOr<std::vector<Link>> ReadLinkTable(const std::filesystem::path& path, double cost,
                                                GridFile& world) {
  return At(path.string(), LinkTableReader(path, cost, world).Read());
}

}  // namespace pathfinder::formats
