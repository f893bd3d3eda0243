// Names a request's field, or one item of it, for an error message.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_FIELD_NAME_H_
#define PATHFINDER_SERVER_ENGINE_CORE_FIELD_NAME_H_

#include <cstddef>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"

namespace pathfinder {

// Costs nothing until it is printed.
struct FieldName {
  std::string ToString() const {
    return item ? absl::StrCat(name, "[", *item, "]", part) : absl::StrCat(name, part);
  }

  const char* name;
  std::optional<size_t> item = std::nullopt;
  const char* part = "";  // Such as ".start".
};

// A request with one goal has most likely used the field `goal`.
inline FieldName GoalField(size_t index, size_t goals) {
  return goals == 1 ? FieldName{"goal"} : FieldName{"goals", index};
}

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_FIELD_NAME_H_
