#include "server/rpc/paths/batch_queries.h"

#include "paths/batch.pb.h"
#include "protozero/pbf_reader.hpp"
#include "server/base/status_macros.h"
#include "server/rpc/values/from_proto.h"

namespace pathfinder::rpc {
namespace {

struct RawBatchRpc {
  using Request = RawBatch;

  static ListLimits Limits() {
    return {Limit<Request>(Request::kQueriesFieldNumber, kMaxListLength),
            Limit<Request>(Request::kAvoidFieldNumber, kMaxListLength),
            Limit<Request>(Request::kPenaltiesFieldNumber, kMaxListLength),
            Limit<Request>(Request::kAvoidEdgesFieldNumber, kMaxListLength)};
  }
};

struct RawFindPathsRpc {
  using Request = RawFindPaths;

  static ListLimits Limits() {
    return {Limit<Request>(Request::kRequestsFieldNumber, kMaxListLength)};
  }
};

absl::string_view NextBytes(protozero::pbf_reader& reader) {
  const protozero::data_view bytes = reader.get_view();
  return {bytes.data(), bytes.size()};
}

// Every question's request has these two fields under the same numbers. Bytes that make no sense
// here fail again, and alone, when they are parsed in full.
BatchQuery Asking(const Question& question, int field, absl::string_view request) {
  using WireType = protozero::pbf_wire_type;
  using Head = v1::FindPathRequest;
  BatchQuery query = {&question, field, request, ""};
  try {
    for (protozero::pbf_reader reader(request.data(), request.size()); reader.next();) {
      if (reader.tag_and_type() ==
          protozero::tag_and_type(Head::kMapIdFieldNumber, WireType::length_delimited)) {
        query.map_id = NextBytes(reader);
      } else if (reader.tag_and_type() ==
                 protozero::tag_and_type(Head::kMinVersionFieldNumber, WireType::varint)) {
        query.min_version = reader.get_uint64();
      } else {
        reader.skip();
      }
    }
  } catch (const protozero::exception&) {
    query.min_version = 0;
  }
  return query;
}

BatchQuery ReadQuery(absl::string_view bytes) try {
  BatchQuery query;
  for (protozero::pbf_reader reader(bytes.data(), bytes.size()); reader.next();) {
    const auto* field = v1::Query::descriptor()->FindFieldByNumber(static_cast<int>(reader.tag()));
    if (field == nullptr || reader.wire_type() != protozero::pbf_wire_type::length_delimited) {
      reader.skip();
      continue;
    }
    const absl::string_view request = NextBytes(reader);
    for (const Question* question : kQuestions) {
      if (question->request_type() == field->message_type())
        query = Asking(*question, field->number(), request);
    }
  }
  return query;
} catch (const protozero::exception&) {
  return {};
}

template <typename Raw>
absl::Status ReadTimeLimit(const Raw& raw, BatchQueries& batch) {
  if (!raw.has_time_limit()) return absl::OkStatus();
  ASSIGN_OR_RETURN(batch.time_limit, FromProto(raw.time_limit(), "time_limit"));
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadBatch(absl::string_view bytes, BatchQueries& batch) {
  RawBatch raw;
  RETURN_IF_ERROR(ParserFor<RawBatchRpc>().Parse(bytes, raw));
  bool parsed = true;
  for (const std::string& rect : raw.avoid())
    parsed &= batch.for_all.add_avoid()->ParseFromString(rect);
  for (const std::string& penalty : raw.penalties())
    parsed &= batch.for_all.add_penalties()->ParseFromString(penalty);
  if (!parsed)
    return absl::InvalidArgumentError("avoid or penalties holds something of another type");
  batch.for_all.mutable_avoid_edges()->Swap(raw.mutable_avoid_edges());
  // Each query gets a copy.
  batch.for_all.DiscardUnknownFields();
  batch.bytes.Swap(raw.mutable_queries());
  for (const std::string& query : batch.bytes) batch.queries.push_back(ReadQuery(query));
  return ReadTimeLimit(raw, batch);
}

absl::Status ReadFindPaths(absl::string_view bytes, BatchQueries& batch) {
  RawFindPaths raw;
  RETURN_IF_ERROR(ParserFor<RawFindPathsRpc>().Parse(bytes, raw));
  batch.bytes.Swap(raw.mutable_requests());
  for (const std::string& request : batch.bytes)
    batch.queries.push_back(Asking(kFindPath, v1::Query::kFindPathFieldNumber, request));
  return ReadTimeLimit(raw, batch);
}

}  // namespace pathfinder::rpc
