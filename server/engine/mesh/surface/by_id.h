// Lists of links or obstacles, sorted by ID, whose items versions share.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SURFACE_BY_ID_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SURFACE_BY_ID_H_

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "server/engine/core/field_name.h"
#include "server/engine/core/limits.h"

namespace pathfinder::mesh {

// `Item` has an id(), what the caller `stated`, and a memory `charge`.
template <typename Item>
using ById = std::vector<std::shared_ptr<const Item>>;

template <typename Item>
const Item* FindById(const ById<Item>& list, uint32_t id) {
  const auto found = std::ranges::lower_bound(list, id, {}, &Item::id);
  return found != list.end() && (*found)->id() == id ? found->get() : nullptr;
}

template <typename Item>
size_t BytesOfItemsInBoth(const ById<Item>& one, const ById<Item>& other) {
  size_t bytes = 0;
  auto theirs = other.begin();
  for (const auto& item : one) {
    while (theirs != other.end() && (*theirs)->id() < item->id()) ++theirs;
    if (theirs != other.end() && *theirs == item) bytes += item->charge.bytes();
  }
  return bytes;
}

// Changes to such a list. The limit holds after each, so that a log can be replayed in any parts.
template <typename Item>
class ChangesById {
 public:
  // `noun` is "link" or "obstacle".
  ChangesById(const ById<Item>& before, const char* noun, size_t limit)
      : before_(before), noun_(noun), limit_(limit), count_(before.size()) {}

  absl::Status Put(const FieldName& field, std::shared_ptr<const Item> item) {
    if (!Has(item->id()) && ++count_ > limit_)
      return CheckCount(absl::StrFormat("after %s, mesh.%ss", field.ToString(), noun_), count_, 0,
                        limit_);
    const uint32_t id = item->id();
    changed_[id] = std::move(item);
    return absl::OkStatus();
  }

  absl::Status Add(const FieldName& field, std::shared_ptr<const Item> item) {
    if (!Has(item->id())) return Put(field, std::move(item));
    return absl::InvalidArgumentError(absl::StrFormat(
        "%s.id is %d; allowed: an ID that no other %s has", field.ToString(), item->id(), noun_));
  }

  absl::Status Remove(const FieldName& field, uint32_t id) {
    if (!Has(id)) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "%s is %d; allowed: the ID of one of the map's %ss", field.ToString(), id, noun_));
    }
    changed_[id] = nullptr;
    --count_;
    return absl::OkStatus();
  }

  // The items that go, and those that come. One that is put again as it was does neither.
  std::vector<const Item*> Differences() const {
    std::vector<const Item*> items;
    for (const auto& [id, item] : changed_) {
      const Item* old = FindById(before_, id);
      if (IsSame(old, item.get())) continue;
      if (old != nullptr) items.push_back(old);
      if (item != nullptr) items.push_back(item.get());
    }
    return items;
  }

  ById<Item> After() const {
    ById<Item> after;
    after.reserve(count_);
    auto old = before_.begin();
    for (const auto& [id, item] : changed_) {
      while (old != before_.end() && (*old)->id() < id) after.push_back(*old++);
      const auto replaced = old != before_.end() && (*old)->id() == id ? *old++ : nullptr;
      if (item != nullptr) after.push_back(IsSame(replaced.get(), item.get()) ? replaced : item);
    }
    after.insert(after.end(), old, before_.end());
    return after;
  }

 private:
  static bool IsSame(const Item* a, const Item* b) {
    return a != nullptr && b != nullptr && a->stated == b->stated;
  }

  bool Has(uint32_t id) const {
    const auto found = changed_.find(id);
    return found != changed_.end() ? found->second != nullptr : FindById(before_, id) != nullptr;
  }

  const ById<Item>& before_;
  const char* noun_;
  size_t limit_;
  size_t count_;
  std::map<uint32_t, std::shared_ptr<const Item>> changed_;  // Null: removed.
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SURFACE_BY_ID_H_
