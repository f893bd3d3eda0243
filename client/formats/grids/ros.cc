#include "client/formats/grids/ros.h"

#include <array>
#include <cmath>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "client/formats/cells.h"
#include "client/formats/grids/image.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"
#include "yaml-cpp/yaml.h"

namespace pathfinder::formats {
namespace {

constexpr uint8_t kSavedUnknownGrey = 205;  // What map_saver writes for unknown space.

struct RosDescription {
  std::string image;
  std::string mode = "trinary";
  Frame frame;
  double free_thresh = 0;
  double occupied_thresh = 0;
  bool negate = false;
  std::vector<std::string> warnings;
};

template <typename T>
absl::StatusOr<T> YamlValue(const YAML::Node& root, const char* key, absl::string_view expected) {
  const YAML::Node node = root[key];
  if (!node) return Invalid("'", key, "' is missing");
  absl::Status wrong = Invalid("line ", node.Mark().line + 1, ": '", key, "' is not ", expected);
  try {
    if (T value{}; YAML::convert<T>::decode(node, value)) return value;
    return wrong;
  } catch (const YAML::BadConversion&) {  // From an element of a list.
    return wrong;
  }
}

absl::StatusOr<double> YamlThreshold(const YAML::Node& root, const char* key) {
  ASSIGN_OR_RETURN(const double value, YamlValue<double>(root, key, "a number"));
  if (value >= 0 && value <= 1) return value;
  return Invalid("'", key, "' is ", value, "; it must be from 0 to 1");
}

absl::Status ParseOrigin(const YAML::Node& root, RosDescription& ros) {
  constexpr char kExpected[] = "three finite numbers, [x, y, yaw]";
  ASSIGN_OR_RETURN(const auto origin,
                   YamlValue<std::vector<std::string>>(root, "origin", kExpected));
  Frame& frame = ros.frame;
  // map_saver writes C's nan, which is not YAML's, for a rotation that was never set.
  const bool lacks_yaw =
      origin.size() == 3 && absl::StrContains(absl::AsciiStrToLower(origin[2]), "nan");
  if (origin.size() != 3 || !absl::SimpleAtod(origin[0], &frame.origin_x) ||
      !absl::SimpleAtod(origin[1], &frame.origin_y) ||
      (!lacks_yaw && !absl::SimpleAtod(origin[2], &frame.yaw)) ||
      !std::isfinite(frame.origin_x + frame.origin_y + frame.yaw)) {
    return Invalid("line ", root["origin"].Mark().line + 1, ": 'origin' must be ", kExpected);
  }
  if (lacks_yaw) {
    ros.warnings.push_back(
        absl::StrCat("the origin's yaw is ", Quote(origin[2]), ", and is read as 0"));
  } else if (frame.yaw != 0) {
    ros.warnings.push_back(
        absl::StrCat("the origin's yaw of ", frame.yaw,
                     " turns the map, though Nav2 ignores it; for Nav2's points, "
                     "set it to 0 in the YAML file"));
  }
  return absl::OkStatus();
}

absl::StatusOr<RosDescription> ParseRosKeys(const YAML::Node& root) {
  if (!root.IsMap())
    return Invalid("not a ROS map, which has keys such as 'image' and 'resolution'");
  RosDescription ros;
  ASSIGN_OR_RETURN(ros.image, YamlValue<std::string>(root, "image", "a file's name"));
  ASSIGN_OR_RETURN(const double resolution, YamlValue<double>(root, "resolution", "a number"));
  if (!std::isfinite(resolution) || resolution <= 0) {
    return Invalid("'resolution' is ", resolution, "; it must be above 0");
  }
  RETURN_IF_ERROR(ParseOrigin(root, ros));
  ros.frame.cell_size = resolution;
  ASSIGN_OR_RETURN(ros.free_thresh, YamlThreshold(root, "free_thresh"));
  ASSIGN_OR_RETURN(ros.occupied_thresh, YamlThreshold(root, "occupied_thresh"));
  if (const absl::StatusOr<int> negate = YamlValue<int>(root, "negate", ""); negate.ok()) {
    ros.negate = *negate != 0;
  } else {
    ASSIGN_OR_RETURN(ros.negate, YamlValue<bool>(root, "negate", "0 or 1"));
  }
  if (root["mode"]) {
    ASSIGN_OR_RETURN(ros.mode, YamlValue<std::string>(root, "mode", "a word"));
    absl::AsciiStrToLower(&ros.mode);
  }
  if (ros.mode != "trinary" && ros.mode != "scale" && ros.mode != "raw") {
    return Invalid("'mode' is ", Quote(ros.mode), ", not trinary, scale or raw");
  }
  return ros;
}

absl::StatusOr<RosDescription> ParseRosDescription(const std::string& yaml) {
  constexpr size_t kMaxYamlBytes = 1 << 20;
  if (yaml.size() > kMaxYamlBytes) return Invalid("over 1 MiB, too large for a ROS map's YAML");
  try {
    return ParseRosKeys(
        YAML::Load(absl::StrReplaceAll(yaml, {{"\r\n", "\n"}, {"\r", "\n"}, {":\u00A0", ": "}})));
  } catch (const YAML::Exception& error) {
    return Invalid("line ", error.mark.line + 1, ", column ", error.mark.column + 1, ": ",
                   Quote(error.msg));
  }
}

uint8_t TerrainOfOccupancy(int percent) {
  if (percent > 100) return kUnknownSpace;
  return percent == 0 ? kOpen : percent == 100 ? kWall : percent + 1;
}

// In single precision and with both thresholds inclusive, so that a grey on the edge falls as it
// does in Nav2.
uint8_t TerrainOfGrey(int grey, const RosDescription& ros) {
  if (ros.mode == "raw") return TerrainOfOccupancy(grey);
  const float shade = static_cast<float>(grey) / 255;
  const float occupancy = ros.negate ? shade : 1 - shade;
  const auto free = static_cast<float>(ros.free_thresh);
  const auto occupied = static_cast<float>(ros.occupied_thresh);
  if (occupancy <= free) return kOpen;
  if (occupancy >= occupied) return kWall;
  if (ros.mode == "trinary") return kUnknownSpace;
  return TerrainOfOccupancy(
      static_cast<int>(std::lround((occupancy - free) / (occupied - free) * 100)));
}

// A map is copied with its image, and may still name the place where it was saved.
absl::StatusOr<Image> LoadRosImage(const std::filesystem::path& yaml_path, const std::string& name,
                                   std::vector<std::string>& notes) {
  absl::StatusOr<std::filesystem::path> path = ResolveReference(yaml_path, name);
  const std::string base_name = name.substr(name.find_last_of("/\\") + 1);
  if (auto beside = ResolveReference(yaml_path, base_name); !path.ok() && beside.ok()) {
    path = std::move(beside);
    notes.push_back(absl::StrCat("no image at ", Quote(name), "; read ", Quote(base_name),
                                 " beside the YAML file"));
  }
  RETURN_IF_ERROR(path.status());
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(*path));
  return DecodeImage(bytes);
}

}  // namespace

absl::StatusOr<GridFile> ReadRosMap(const std::string& yaml, const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const RosDescription ros, ParseRosDescription(yaml));
  GridFile file;
  file.warnings = ros.warnings;
  ASSIGN_OR_RETURN(const Image image,
                   At("image " + Quote(ros.image), LoadRosImage(path, ros.image, file.notes)));
  std::array<uint8_t, 256> terrain_of = {};
  for (int grey = 0; grey < 256; ++grey) terrain_of[grey] = TerrainOfGrey(grey, ros);

  GridMap& map = file.map;
  ASSIGN_OR_RETURN(map, BlankGrid(image.width, image.height));
  const bool heeds_alpha = ros.mode != "raw";
  size_t saved_as_unknown = 0;
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      const Shade shade = image.pixels[map.Index(x, map.height - 1 - y)];
      map.Set(x, y, heeds_alpha && shade.alpha < 255 ? kUnknownSpace : terrain_of[shade.grey]);
      saved_as_unknown += shade.grey == kSavedUnknownGrey ? 1 : 0;
    }
  }
  map.frame = ros.frame;
  map.movement.terrain = {{kUnknownSpace, std::nullopt}};
  file.terrain_names = {{kUnknownSpace, "unknown"}};
  file.notes.push_back(ros.mode +
                       " mode; row 0 is the image's bottom row, so points are the robot's own");
  if (saved_as_unknown > 0 && ros.mode == "trinary" && terrain_of[kSavedUnknownGrey] == kOpen) {
    file.warnings.push_back(absl::StrCat("free_thresh ", ros.free_thresh, " makes ",
                                         Count(saved_as_unknown, "pixel"),
                                         " of grey 205 free, as in Nav2, though that grey usually "
                                         "means unknown; 0.196 keeps it unknown"));
  }
  return file;
}

}  // namespace pathfinder::formats
