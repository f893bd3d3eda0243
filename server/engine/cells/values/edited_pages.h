// The pages of a large array that edits have rewritten, shared among versions and forks.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_VALUES_EDITED_PAGES_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_VALUES_EDITED_PAGES_H_

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "server/engine/core/memory_meter.h"

namespace pathfinder {

// The owner keeps the original array, and reads from it wherever this has no page. A copy shares
// every page, and a write copies one page and one short list of them, so neither grows much with
// the array.
template <typename T>
class EditedPages {
 public:
  EditedPages() = default;
  EditedPages(size_t pages, size_t page_size, std::shared_ptr<MemoryMeter> meter)
      : list_count_(pages / kPagesPerList + 1),
        page_size_(page_size),
        charge_(std::move(meter), 0) {}

  bool empty() const { return shareable_bytes_ == 0; }

  // Null if the page is as it was.
  const T* Find(size_t page) const {
    return empty() ? nullptr : ListAt(page / kPagesPerList)[page % kPagesPerList].get();
  }

  // A page that no other copy has. `original` is what the owner would read without it.
  T* Own(size_t page, const T* original) {
    std::shared_ptr<T[]>& values = OwnList(page / kPagesPerList)[page % kPagesPerList];
    if (values.use_count() == 1) return values.get();
    const size_t bytes = page_size_ * sizeof(T);
    std::shared_ptr<T[]> copy(new T[page_size_], FreePage{{charge_.meter(), bytes}});
    std::copy_n(values ? values.get() : original, page_size_, copy.get());
    if (values == nullptr) shareable_bytes_ += bytes;
    values = std::move(copy);
    return values.get();
  }

  // Calls `visit`, in order, with each page that is not the very same in `other`, which is as
  // large.
  template <typename Visitor>
  void ForEachDifference(const EditedPages& other, Visitor visit) const {
    for (size_t list = 0; list < list_count_; ++list) {
      const Pages& mine = empty() ? NoPages().pages : ListAt(list);
      const Pages& theirs = other.empty() ? NoPages().pages : other.ListAt(list);
      if (&mine == &theirs) continue;
      for (size_t i = 0; i < kPagesPerList; ++i) {
        if (mine[i] != theirs[i]) visit(list * kPagesPerList + i);
      }
    }
  }

  size_t bytes() const { return charge_.bytes() + shareable_bytes_; }

  size_t BytesSharedWith(const EditedPages& other) const {
    if (this == &other) return bytes();
    if (empty() || other.empty()) return 0;
    size_t shared = shareable_bytes_;
    for (size_t list = 0; list < list_count_; ++list) {
      if (lists_[list] != other.lists_[list] && lists_[list].get() != &NoPages())
        shared -= sizeof(List);
    }
    ForEachDifference(other, [&](size_t page) {
      if (Find(page) != nullptr) shared -= page_size_ * sizeof(T);
    });
    return shared;
  }

 private:
  static constexpr size_t kPagesPerList = 128;

  using Pages = std::array<std::shared_ptr<T[]>, kPagesPerList>;

  struct List {
    Pages pages;
    MemoryCharge charge;
  };

  struct FreePage {
    void operator()(T* values) const { delete[] values; }

    MemoryCharge charge;
  };

  // Stands for every list that has no page, so that Find need not test for one. Never written.
  static List& NoPages() {
    static List* const kList = new List;
    return *kList;
  }

  const Pages& ListAt(size_t list) const { return lists_[list]->pages; }

  Pages& OwnList(size_t index) {
    if (lists_.empty()) {
      lists_.assign(list_count_, std::shared_ptr<List>(std::shared_ptr<List>(), &NoPages()));
      charge_ = MemoryCharge(charge_.meter(), BytesOf(lists_));
    }
    std::shared_ptr<List>& list = lists_[index];
    if (list.use_count() != 1) {
      if (list.get() == &NoPages()) shareable_bytes_ += sizeof(List);
      list = std::make_shared<List>(List{list->pages, {charge_.meter(), sizeof(List)}});
    }
    return list->pages;
  }

  size_t shareable_bytes_ = 0;
  std::vector<std::shared_ptr<List>> lists_;
  size_t list_count_ = 0;
  size_t page_size_ = 0;
  MemoryCharge charge_;  // For `lists_` itself.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_VALUES_EDITED_PAGES_H_
