// What the readers of modelling tools' and engines' files share.

#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_SCENE_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_SCENE_H_

#include <array>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "client/formats/meshes/surface/draft.h"

namespace pathfinder::meshes {

// The named parts of a file that are to be read.
class ObjectFilter {
 public:
  // With no names, all are.
  explicit ObjectFilter(std::vector<std::string> wanted) : wanted_(std::move(wanted)) {}

  bool wants_all() const { return wanted_.empty(); }

  // Also notes that the file has such an object.
  bool Wants(absl::string_view name) {
    if (!name.empty()) seen_.emplace(name);
    return wants_all() || std::ranges::find(wanted_, name) != wanted_.end();
  }

  const std::vector<std::string>& wanted() const { return wanted_; }
  const std::set<std::string>& seen() const { return seen_; }

 private:
  std::vector<std::string> wanted_;
  std::set<std::string> seen_;
};

struct Transform {
  Vertex operator()(const Vertex& point) const {
    const auto row = [&](int i) {
      return rows[i][0] * point.x + rows[i][1] * point.y + rows[i][2] * point.z + rows[i][3];
    };
    return {row(0), row(1), row(2)};
  }

  // `inner`, and then this.
  Transform operator*(const Transform& inner) const {
    Transform product;
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 4; ++j) {
        product.rows[i][j] = j == 3 ? rows[i][3] : 0;
        for (int k = 0; k < 3; ++k) product.rows[i][j] += rows[i][k] * inner.rows[k][j];
      }
    }
    return product;
  }

  bool Mirrors() const {
    const auto& [a, b, c] = rows;
    return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
               a[2] * (b[0] * c[1] - b[1] * c[0]) <
           0;
  }

  std::array<std::array<double, 4>, 3> rows = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
};

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_SCENE_H_
