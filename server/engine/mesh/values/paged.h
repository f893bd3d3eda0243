// An array whose copies share the pages that they have not changed.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_VALUES_PAGED_H_
#define PATHFINDER_SERVER_ENGINE_MESH_VALUES_PAGED_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "server/engine/core/memory_meter.h"

namespace pathfinder::mesh {

// A copy may be written to while other threads read the original, if that outlives the writing.
template <typename T, size_t kPerPage>
class Paged {
 public:
  explicit Paged(std::shared_ptr<MemoryMeter> meter) : table_charge_(std::move(meter), 0) {}

  size_t capacity() const { return pages_.size() * kPerPage; }

  const T& operator[](size_t index) const {
    return pages_[index / kPerPage]->items[index % kPerPage];
  }

  T& Mutable(size_t index) {
    std::shared_ptr<Page>& page = pages_[index / kPerPage];
    if (page.use_count() > 1) page = std::make_shared<Page>(*page);
    return page->items[index % kPerPage];
  }

  void AddPage() {
    pages_.push_back(std::make_shared<Page>());
    pages_.back()->charge = MemoryCharge(table_charge_.meter(), sizeof(Page));
    table_charge_ = MemoryCharge(table_charge_.meter(), pages_.size() * sizeof(pages_[0]));
  }

  // Calls `visit` with each index at which `other`, which is as long, has another value.
  template <typename Visitor>
  void ForEachDifference(const Paged& other, Visitor visit) const {
    for (size_t page = 0; page < pages_.size(); ++page) {
      if (pages_[page] == other.pages_[page]) continue;
      for (size_t i = page * kPerPage; i < (page + 1) * kPerPage; ++i) {
        if ((*this)[i] != other[i]) visit(i);
      }
    }
  }

  size_t bytes() const { return table_charge_.bytes() + pages_.size() * sizeof(Page); }

  // Leaves out the pages that `but_not` has too.
  size_t BytesSharedWith(const Paged& other, const Paged* but_not = nullptr) const {
    size_t shared = 0;
    for (size_t page = 0; page < pages_.size(); ++page)
      shared +=
          other.Has(page, *this) && !(but_not && but_not->Has(page, *this)) ? sizeof(Page) : 0;
    return shared;
  }

 private:
  struct Page {
    std::array<T, kPerPage> items{};
    MemoryCharge charge;
  };

  bool Has(size_t page, const Paged& of) const {
    return page < pages_.size() && pages_[page] == of.pages_[page];
  }

  std::vector<std::shared_ptr<Page>> pages_;
  MemoryCharge table_charge_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_VALUES_PAGED_H_
