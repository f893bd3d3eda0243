#include "client/web/cached_types.h"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

#include "client/sdk/mutex.h"
#include "google/protobuf/type.pb.h"

namespace pathfinder::web {
namespace {

using google::protobuf::Enum;
using google::protobuf::Field;
using google::protobuf::Type;
using google::protobuf::util::TypeResolver;

// Protobuf's own, or from version 22 Abseil's.
using Resolution = decltype(std::declval<TypeResolver>().ResolveEnumType("", nullptr));

Resolution Describe(TypeResolver& source, const std::string& url, Enum& type) {
  Resolution status = source.ResolveEnumType(url, &type);
  type.clear_source_context();
  return status;
}

Resolution Describe(TypeResolver& source, const std::string& url, Type& type) {
  Resolution status = source.ResolveMessageType(url, &type);
  type.clear_source_context();
  // Protobuf 3.21 takes every type for proto2, and so tracks each value that it parses in case one
  // is required. In a list of numbers, that is also how an error comes to give the right index.
  const auto needs_tracking = [](const Field& field) {
    return field.cardinality() == Field::CARDINALITY_REQUIRED ||
           (field.cardinality() == Field::CARDINALITY_REPEATED &&
            field.kind() != Field::TYPE_MESSAGE);
  };
  if (std::ranges::none_of(type.fields(), needs_tracking)) {
    type.set_syntax(google::protobuf::SYNTAX_PROTO3);
  }
  return status;
}

template <typename Description>
class Cache {
 public:
  Resolution Copy(TypeResolver& source, const std::string& url, Description& copy) {
    if (const Description* known = Find(url)) {
      copy = *known;
      return {};
    }
    Resolution status = Describe(source, url, copy);
    const internal::MutexLock lock(mutex_);
    if (status.ok()) by_url_.try_emplace(url, copy);
    return status;
  }

 private:
  const Description* Find(const std::string& url) {
    const internal::MutexLock lock(mutex_);
    const auto known = by_url_.find(url);
    return known == by_url_.end() ? nullptr : &known->second;
  }

  internal::Mutex mutex_;
  // Entries never move or change, so they are read without the lock.
  std::unordered_map<std::string, const Description> by_url_ ABSL_GUARDED_BY(mutex_);
};

class CachedTypes final : public TypeResolver {
 public:
  explicit CachedTypes(std::unique_ptr<TypeResolver> source) : source_(std::move(source)) {}

  Resolution ResolveMessageType(const std::string& url, Type* type) override {
    return messages_.Copy(*source_, url, *type);
  }
  Resolution ResolveEnumType(const std::string& url, Enum* type) override {
    return enums_.Copy(*source_, url, *type);
  }

 private:
  const std::unique_ptr<TypeResolver> source_;
  Cache<Type> messages_;
  Cache<Enum> enums_;
};

}  // namespace

std::unique_ptr<TypeResolver> CacheTypes(std::unique_ptr<TypeResolver> source) {
  return std::make_unique<CachedTypes>(std::move(source));
}

}  // namespace pathfinder::web
