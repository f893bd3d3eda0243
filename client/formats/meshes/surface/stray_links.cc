#include "client/formats/meshes/surface/stray_links.h"

#include <utility>

#include "client/formats/meshes/surface/plan.h"

namespace pathfinder::meshes {

absl::Status DropStrayLinks(Draft& draft, std::span<const double> radii, double slack) {
  constexpr size_t kMostTries = 4'000'000'000;
  struct End {
    Vertex point;
    size_t link = 0;
    bool landed = false;
  };
  if (draft.links.empty()) return absl::OkStatus();
  std::vector<End> ends;
  for (size_t i = 0; i < draft.links.size(); ++i)
    ends.insert(ends.end(), {{draft.links[i].start, i}, {draft.links[i].end, i}});
  const auto x_of = [](const End& end) { return end.point.x; };
  std::ranges::sort(ends, {}, x_of);
  const double widest = std::ranges::max(radii);
  size_t tries = 0;
  for (size_t index = 0; index < draft.faces.size(); ++index) {
    if (tries > kMostTries) return Invalid("its links are too many for their radii");
    const Face face = draft.faces[index];
    const Box box = BoxOf(draft.vertices, face);
    for (auto end = std::ranges::lower_bound(ends, box.least.x - widest, {}, x_of);
         end != ends.end() && end->point.x <= box.most.x + widest; ++end, ++tries) {
      const double radius = radii[end->link];
      const double rise = radius + slack;
      const Vertex& point = end->point;
      end->landed =
          end->landed || (point.z >= box.least.z - radius && point.z <= box.most.z + radius &&
                          point.y >= box.least.y - rise && point.y <= box.most.y + rise &&
                          PlanDistance(draft.vertices, face, point) <= radius);
    }
  }
  std::vector<int> landings(draft.links.size());
  for (const End& end : ends) landings[end.link] += end.landed ? 1 : 0;
  std::vector<Link> kept;
  std::vector<std::string> strays;
  for (size_t i = 0; i < landings.size(); ++i) {
    const Link& link = draft.links[i];
    landings[i] == 2 ? kept.push_back(link) : strays.push_back("from " + VertexText(link.start));
  }
  draft.links = std::move(kept);
  if (strays.empty()) return absl::OkStatus();
  draft.warnings.push_back(absl::StrCat("dropped ", Count(strays.size(), "link"),
                                        " with an end off the mesh: ", formats::ListSome(strays)));
  return absl::OkStatus();
}

}  // namespace pathfinder::meshes
