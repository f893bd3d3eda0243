#include "client/formats/meshes/mesh_file.h"

#include <cmath>
#include <initializer_list>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "client/formats/meshes/detour/containers.h"
#include "client/formats/meshes/detour/tile_cache.h"
#include "client/formats/meshes/exports/gltf.h"
#include "client/formats/meshes/exports/godot.h"
#include "client/formats/meshes/exports/obj.h"
#include "client/formats/meshes/exports/polyanya.h"
#include "client/formats/meshes/recognise.h"
#include "client/formats/meshes/surface/finish.h"
#include "client/formats/meshes/surface/plan.h"
#include "client/formats/meshes/surface/stray_links.h"

namespace pathfinder::meshes {
namespace {

constexpr double kUsualClimb = 0.5;
constexpr double kMostUnaskedWeld = 0.05;

struct Source {
  bool is_detour() const { return format <= Format::kMmap; }

  std::filesystem::path path;
  Format format;
};

absl::Status AllowFlags(std::initializer_list<absl::string_view> flags, const ReadOptions& options,
                        absl::string_view where) {
  const std::pair<absl::string_view, bool> given[] = {
      {"--bake", options.bake.has_value()},        {"--no-bake", options.no_bake},
      {"--detail", options.detail.has_value()},    {"--up z", options.z_up},
      {"--object", !options.objects.empty()},      {"--weld", options.weld.has_value()},
      {"--agent-climb", options.climb.has_value()}};
  for (const auto& [flag, is_given] : given) {
    if (is_given && std::ranges::find(flags, flag) == flags.end())
      return Invalid(flag, " does not apply ", where);
  }
  return absl::OkStatus();
}

absl::Status AddTiles(const Source& source, TileReader& reader) {
  if (source.format == Format::kMmap) return ReadMmap(source.path, reader);
  ASSIGN_OR_RETURN(const std::string bytes, formats::ReadFile(source.path));
  if (source.format == Format::kTileSet) return ReadTileSet(bytes, reader);
  if (source.format == Format::kTileCache) return ReadTileCache(bytes, reader);
  return source.format == Format::kMmtile ? ReadMmtile(bytes, reader) : reader.Add(bytes);
}

absl::Status AddExport(const Source& source, ObjectFilter& objects, Draft& draft) {
  ASSIGN_OR_RETURN(std::string bytes, formats::ReadFile(source.path));
  if (source.format == Format::kGltf) return ReadGltf(bytes, source.path, objects, draft);
  const absl::StatusOr<std::string> text = formats::AsText(std::move(bytes));
  if (!text.ok()) return Invalid("is not UTF-8 text, as ", NameOf(source.format), " files are");
  return source.format == Format::kObj ? ReadObj(*text, objects, draft)
                                       : ReadGodot(*text, source.path, objects, draft);
}

std::string ListObjects(const ObjectFilter& objects) {
  std::vector<std::string> names;
  // The likeliest to be wanted come first.
  for (const bool likely : {true, false}) {
    for (const std::string& name : objects.seen()) {
      if (absl::StrContains(absl::AsciiStrToLower(name), "nav") == likely)
        names.push_back(Quote(name));
    }
  }
  return names.empty() ? "none" : formats::ListSome(names);
}

// Walls are faces within 10 degrees of upright, and taller than a step.
bool HasManyWalls(const Draft& draft, double climb, double Vertex::* up) {
  double area = 0;
  double wall_area = 0;
  size_t walls = 0;
  for (size_t face = 0; face < draft.faces.size(); ++face) {
    const Vertex normal = AreaVector(draft.vertices, draft.faces[face]);
    const Box box = BoxOf(draft.vertices, draft.faces[face]);
    area += Length(normal);
    if (std::abs(normal.*up) >= 0.17 * Length(normal) || box.most.*up - box.least.*up <= climb)
      continue;
    wall_area += Length(normal);
    ++walls;
  }
  return wall_area > 0.03 * area || walls * 10 > draft.faces.size();
}

// Of the area. Upright faces are not counted, since they are dropped.
double SteepShare(const Draft& draft) {
  double area = 0;
  double steep = 0;
  for (size_t face = 0; face < draft.faces.size(); ++face) {
    const Vertex normal = AreaVector(draft.vertices, draft.faces[face]);
    area += Length(normal);
    if (std::abs(normal.y) < Length(normal) / 2 && std::abs(normal.y) > Length(normal) / 1000)
      steep += Length(normal);
  }
  return area > 0 ? steep / area : 0;
}

absl::Status RefuseLevelGeometry(const Draft& draft, const ObjectFilter& objects,
                                 const ReadOptions& options) {
  const double climb = options.climb.value_or(kUsualClimb);
  if (options.no_bake || !HasManyWalls(draft, climb, &Vertex::y)) return absl::OkStatus();
  if (!HasManyWalls(draft, climb, &Vertex::z))
    return Invalid("stands on its side; add --up ", options.z_up ? "y" : "z");
  return Invalid(
      "has walls, so it is level geometry, not a navigation mesh: add --bake to make one, with "
      "--agent-radius, --agent-height, --agent-climb and --agent-slope",
      objects.wants_all() && objects.seen().size() > 1
          ? "; or pick the mesh with --object, from " + ListObjects(objects)
          : "",
      "; or take its faces as they are with --no-bake");
}

absl::StatusOr<MeshFile> MeshOfExports(Draft draft, const ObjectFilter& objects,
                                       const ReadOptions& options) {
  for (const std::string& name : objects.wanted()) {
    if (!objects.seen().contains(name))
      return Invalid("has no object ", Quote(name), "; its objects are ", ListObjects(objects));
  }
  if (draft.faces.size() == 0) return Invalid("holds no face");
  if (options.z_up) draft.TurnZUpToY();
  if (options.bake) {
    RETURN_IF_ERROR(AllowFlags({"--bake", "--detail", "--up z", "--object"}, options, "to baking"));
    const std::vector<std::string> warnings = draft.warnings;
    const size_t faces = draft.faces.size();
    ASSIGN_OR_RETURN(const DetourTiles baked,
                     BakeTiles(Triangulated(std::move(draft)), *options.bake));
    ASSIGN_OR_RETURN(MeshFile file,
                     MeshOfTiles(baked.tiles, options.detail.value_or(true), options.z_up));
    file.warnings.insert(file.warnings.begin(), warnings.begin(), warnings.end());
    if (baked.steepest_slope < options.bake->slope - 1) {
      file.warnings.push_back(absl::StrFormat(
          "slopes over %.0f degrees may be lost; raise --agent-climb, or lower --cell-size",
          baked.steepest_slope));
    }
    file.notes.insert(
        file.notes.begin(),
        absl::StrFormat("baked from %s, for radius %g, height %g, climb %g and slope %g",
                        Count(faces, "face"), options.bake->radius, options.bake->height,
                        options.bake->climb, options.bake->slope));
    return file;
  }
  RETURN_IF_ERROR(AllowFlags({"--no-bake", "--up z", "--object", "--weld", "--agent-climb"},
                             options, "to this format without --bake"));
  for (const double distance : {options.weld.value_or(0), options.climb.value_or(0)}) {
    if (!(distance >= 0 && distance <= 1e6))
      return Invalid("--weld and --agent-climb must be 0 to 1000000");
  }
  RETURN_IF_ERROR(RefuseLevelGeometry(draft, objects, options));
  draft.DropUnusedVertices();
  const Box box = BoxOf(draft.vertices);
  const double tolerance = options.weld.value_or(
      std::max(std::min(1e-3, Length(box.most - box.least) * 1e-4), 2 * draft.Rounding()));
  if (!options.weld && tolerance > kMostUnaskedWeld) {
    return Invalid("lies so far from 0 that 32-bit coordinates would need welding within ",
                   tolerance,
                   "; say how close is one vertex with --weld, as 0.001 for an exact file");
  }
  if (!options.weld && tolerance > 1e-3)
    draft.notes.push_back(absl::StrFormat("welded within %.2g, being far from 0", tolerance));
  if (!options.no_bake && SteepShare(draft) > 0.05) {
    draft.warnings.emplace_back(
        "over 5% of it is steeper than 60 degrees, and will be walked on; if it is level geometry, "
        "add --bake");
  }
  // Only Godot's files have links, and 1 is its default link connection radius.
  RETURN_IF_ERROR(DropStrayLinks(draft, std::vector<double>(draft.links.size(), 1), 0));
  const double step = std::max(tolerance, options.climb.value_or(kUsualClimb));
  return Finish(std::move(draft), {.weld = true, .seams = {tolerance, step}}, options.z_up);
}

absl::StatusOr<MeshFile> MeshOfPolyanya(const Source& source, const ReadOptions& options) {
  RETURN_IF_ERROR(AllowFlags({}, options, "to Polyanya's meshes"));
  ASSIGN_OR_RETURN(const std::string text, formats::ReadText(source.path));
  ASSIGN_OR_RETURN(Draft draft, ReadPolyanya(text));
  return Finish(std::move(draft), {});
}

absl::StatusOr<MeshFile> ReadSources(const std::vector<Source>& sources,
                                     const ReadOptions& options) {
  const std::string label =
      absl::StrCat(sources[0].path.string(),
                   sources.size() > 1 ? absl::StrCat(" and ", sources.size() - 1, " more") : "");
  if (sources[0].format == Format::kPolyanya) return At(label, MeshOfPolyanya(sources[0], options));
  if (sources[0].is_detour()) {
    RETURN_IF_ERROR(At(label, AllowFlags({"--detail"}, options, "to Detour's meshes")));
    TileReader reader(options.detail.value_or(false));
    for (const Source& source : sources)
      RETURN_IF_ERROR(At(source.path.string(), AddTiles(source, reader)));
    return At(label, std::move(reader).Finish());
  }
  ObjectFilter objects(options.objects);
  Draft draft;
  for (const Source& source : sources) {
    if (source.format == Format::kGodot && options.bake)
      return Invalid(label, ": only Godot's baked meshes are read; to bake here, export glTF");
    RETURN_IF_ERROR(At(source.path.string(), AddExport(source, objects, draft)));
  }
  return At(label, MeshOfExports(std::move(draft), objects, options));
}

}  // namespace

absl::StatusOr<MeshFile> ReadMeshFiles(const std::vector<std::filesystem::path>& paths,
                                       const ReadOptions& options) {
  if (paths.empty()) return Invalid("no file is named");
  std::vector<Source> sources;
  for (const std::filesystem::path& path : paths) {
    ASSIGN_OR_RETURN(const Format format, At(path.string(), Recognise(path)));
    sources.push_back({path, format});
    if (sources.size() > 1 &&
        (sources.back().is_detour() != sources[0].is_detour() || format == Format::kPolyanya ||
         sources[0].format == Format::kPolyanya)) {
      return Invalid(path.string(), " (", NameOf(format), ") cannot be joined to ",
                     paths[0].string(), " (", NameOf(sources[0].format), ")");
    }
  }
  ASSIGN_OR_RETURN(MeshFile file, ReadSources(sources, options));
  file.format = std::string(NameOf(sources[0].format));
  if (sources[0].format == Format::kMmap || sources[0].format == Format::kMmtile)
    file.notes.emplace_back("coordinates are the tiles' own: the game's X,Y,Z is Y,Z,X here");
  return file;
}

}  // namespace pathfinder::meshes
