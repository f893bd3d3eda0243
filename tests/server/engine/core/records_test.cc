#include "server/engine/core/records/records.h"

#include <set>

#include "gtest/gtest.h"
#include "server/engine/core/records/tagged.h"
#include "server/engine/kinds.h"
#include "server/store/compression.h"
#include "tests/support/engine.h"
#include "tests/support/sample_maps.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

EncodedMap EncodeSample(const GridHeader& header) {
  return GridMap::Create(SquareTiling(), {header, kSampleCells}).value()->Encode();
}

absl::StatusOr<MapHandle> Decode(absl::string_view record) {
  return DecodeMap(record, AllMapKinds(), nullptr);
}

std::string TaggedField(tagged::Number number, const auto& value) {
  std::string bytes;
  tagged::Writer writer(bytes);
  writer(number, value);
  return bytes;
}

auto IsFromANewerRelease(const std::string& what) {
  return FailsWith(absl::StatusCode::kFailedPrecondition, what);
}

TEST(Records, EveryPartOfAHeaderSurvivesAndChangesTheDigest) {
  std::vector<GridHeader> headers(9, SampleHeader());
  std::swap(headers[1].width, headers[1].height);
  headers[2].frame.yaw = 0;
  headers[3].movement = {};
  headers[4].movement.agent = AgentSize{2};
  headers[5].movement.diagonals = Diagonals::kNever;
  headers[6].movement.terrain[0].cost.reset();
  // Parts that are present, though all their fields are zero.
  headers[7].movement.agent = AgentRadius{0};
  headers[8].movement.terrain = {{0, std::nullopt}};
  std::set<std::string> digests;
  for (const GridHeader& header : headers) {
    const EncodedMap encoded = EncodeSample(header);
    digests.insert(encoded.digest);
    EXPECT_EQ(GridOf(Decode(encoded.bytes).value()).header(), header);
  }
  EXPECT_EQ(digests.size(), headers.size());
}

TEST(Records, GraphsEditsAndShapesSurvive) {
  const MapHandle graph = MapOf(SampleGraph());
  EXPECT_EQ(GraphOf(Decode(graph->Encode().bytes).value()).data(), SampleGraph());
  EXPECT_EQ(DecodeShape(EncodeShape(graph->shape())), graph->shape());
  std::vector<Edit> edits = SampleEdits();
  edits.push_back({{0, 0, 1, 1}, 0U});
  EXPECT_EQ(DecodeEdits(EncodeEdits(edits)).value(), edits);
}

TEST(Records, WhatANewerReleaseAddedIsRefusedAtAnyDepth) {
  const std::string grid = EncodeSample(SampleHeader()).bytes;
  const std::string unknown = TaggedField(99, 1);
  EXPECT_THAT(Decode(grid + unknown), IsFromANewerRelease("field, number 99"));
  EXPECT_THAT(Decode(grid + TaggedField(4, TaggedField(4, unknown))),
              IsFromANewerRelease("number 99"));
  EXPECT_THAT(Decode(grid + TaggedField(4, TaggedField(1, 4))), IsFromANewerRelease("value, 4"));
  EXPECT_THAT(Decode(MapOf(SampleGraph())->Encode().bytes + unknown),
              IsFromANewerRelease("number 99"));
  EXPECT_THAT(Decode("\4\x63"), IsFromANewerRelease("kind, number 99"));
  EXPECT_THAT(DecodeEdits(EncodeEdits(SampleEdits()) + TaggedField(1, unknown)),
              IsFromANewerRelease("number 99"));
  EXPECT_EQ(DecodeShape(unknown + EncodeShape({.kind = 9, .width = 3})).width, 3);
}

TEST(Records, DamageIsNeverTakenForAnotherMap) {
  const EncodedMap good = EncodeSample(SampleHeader());
  const std::string frame = Compress(good.bytes);
  for (size_t bit = 0; bit < 8 * frame.size(); ++bit) {
    std::string damaged = frame;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << bit % 8));
    if (const auto record = Decompress(damaged); record.ok()) {
      EXPECT_EQ(*record, good.bytes);  // zstd has a few unused bits.
    } else {
      EXPECT_THAT(record, FailsWith(absl::StatusCode::kDataLoss, "damaged"));
    }
    const auto cut_short = Decompress(frame.substr(0, bit / 8));
    EXPECT_FALSE(cut_short.ok() && Decode(*cut_short).ok());
  }
  for (size_t size = 0; size < good.bytes.size(); ++size) {
    EXPECT_THAT(Decode(good.bytes.substr(0, size)),
                FailsWith(absl::StatusCode::kDataLoss, "damaged"));
  }
}

TEST(Records, OneKindIsNotReadAsAnother) {
  EXPECT_THAT(DecodeEdits(EncodeSample(SampleHeader()).bytes),
              FailsWith(absl::StatusCode::kDataLoss, "edits"));
  EXPECT_THAT(Decode(EncodeEdits(SampleEdits())), FailsWith(absl::StatusCode::kDataLoss, "a map"));
}

TEST(Records, NoTwoKindsAreStoredAlike) {
  std::set<uint8_t> numbers;
  for (const MapKind* kind : AllMapKinds())
    EXPECT_TRUE(numbers.insert(kind->stored_as).second) << kind->name;
}

}  // namespace
}  // namespace pathfinder::test
