#include "server/store/records.h"

#include <set>

#include "gtest/gtest.h"
#include "tests/server/store/sample_maps.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

EncodedSnapshot EncodeSample(const GridHeader& header) {
  return EncodeSnapshot(Grid::Create(header, kSampleCells).value());
}

TEST(Records, EveryPartOfAHeaderSurvivesAndChangesTheDigest) {
  std::vector<GridHeader> headers(7, SampleHeader());
  std::swap(headers[1].width, headers[1].height);
  headers[2].frame.yaw = 0;
  headers[3].movement = {};
  headers[4].movement.agent = AgentSize{2};
  headers[5].movement.diagonals = Diagonals::kNever;
  headers[6].movement.terrain[0].cost.reset();
  std::set<std::string> digests;
  for (const GridHeader& header : headers) {
    const EncodedSnapshot encoded = EncodeSample(header);
    digests.insert(encoded.digest);
    EXPECT_EQ(std::get<0>(DecodeSnapshot(encoded.record, nullptr).value())->header(), header);
  }
  EXPECT_EQ(digests.size(), headers.size());
}

TEST(Records, DamageIsNeverTakenForAnotherMap) {
  const EncodedSnapshot good = EncodeSample(SampleHeader());
  for (size_t bit = 0; bit < 8 * good.record.size(); ++bit) {
    std::string damaged = good.record;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << bit % 8));
    if (const auto map = DecodeSnapshot(damaged, nullptr); map.ok()) {
      EXPECT_EQ(EncodeSnapshot(*map).digest, good.digest);  // zstd has a few unused bits.
    } else {
      EXPECT_THAT(map, FailsWith(absl::StatusCode::kDataLoss, "damaged"));
    }
    EXPECT_FALSE(DecodeSnapshot(good.record.substr(0, bit / 8), nullptr).ok());
  }
}

TEST(Records, OneKindIsNotReadAsAnother) {
  EXPECT_THAT(DecodeEdits(EncodeSample(SampleHeader()).record),
              FailsWith(absl::StatusCode::kDataLoss, "edits"));
  EXPECT_THAT(DecodeSnapshot(EncodeEdits(SampleEdits()), nullptr),
              FailsWith(absl::StatusCode::kDataLoss, "grid"));
}

}  // namespace

}  // namespace pathfinder::test
