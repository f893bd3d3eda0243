#include "server/catalog/cache/flow_field_cache.h"

#include <algorithm>
#include <utility>

namespace pathfinder {
namespace {

constexpr size_t kMaxFlowFields = 256;  // Few enough to scan.

}  // namespace

std::shared_ptr<const FlowField> FlowFieldCache::Find(RevisionId revision,
                                                      const FlowFieldRequest& request) {
  const MutexLock lock(mutex_);
  const auto found = Locate(revision, request);
  if (found == entries_.end()) {
    ++misses_;
    return nullptr;
  }
  ++hits_;
  entries_.splice(entries_.begin(), entries_, found);
  return found->field;
}

void FlowFieldCache::Add(RevisionId revision, const FlowFieldRequest& request,
                         std::shared_ptr<const FlowField> field) {
  const Traveller& traveller = request.traveller;
  const size_t bytes = sizeof(Entry) + field->directions.size() +
                       BytesOf(field->links, request.goals, traveller.avoid, traveller.penalties,
                               traveller.movement.terrain);
  const MutexLock lock(mutex_);
  if (bytes > max_bytes_ || Locate(revision, request) != entries_.end()) return;
  entries_.push_front({revision, request, std::move(field), MemoryCharge(meter_, bytes)});
  bytes_ += bytes;
  while (bytes_ > max_bytes_ || entries_.size() > kMaxFlowFields) {
    bytes_ -= entries_.back().charge.bytes();
    entries_.pop_back();
  }
}

void FlowFieldCache::Clear() {
  const MutexLock lock(mutex_);
  entries_.clear();
  bytes_ = 0;
}

std::list<FlowFieldCache::Entry>::iterator FlowFieldCache::Locate(RevisionId revision,
                                                                  const FlowFieldRequest& request) {
  return std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.revision == revision && entry.request.goals == request.goals &&
           entry.request.traveller == request.traveller;
  });
}

}  // namespace pathfinder
