// A Moving AI map and its scenario, as requests.

#ifndef PATHFINDER_TESTS_E2E_PUBLIC_MAP_H_
#define PATHFINDER_TESTS_E2E_PUBLIC_MAP_H_

#include <string>
#include <vector>

#include "client/formats/grids/scenario.h"
#include "tests/e2e/messages.h"

namespace pathfinder::test {

struct PublicMap {
  // Takes at most `max_rows`, evenly spaced. `more` is further fields of each request. Throws if
  // the files cannot be read.
  explicit PublicMap(const std::string& name, size_t max_rows = SIZE_MAX,
                     const std::string& more = "");

  v1::UploadMapRequest upload;  // Under the ID `name`.
  std::vector<formats::ScenarioRow> rows;
  std::vector<v1::FindPathRequest> requests;  // One for each row.
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_E2E_PUBLIC_MAP_H_
