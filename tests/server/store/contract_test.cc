// What every kind of store promises.

#include <atomic>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/server/store/store_fixture.h"

namespace pathfinder::test {
namespace {

using testing::ElementsAre;

class StoreContract : public testing::WithParamInterface<std::string>, public StoreFixture {
 protected:
  StoreContract() : StoreFixture(GetParam()) {}

  std::vector<std::string> Ids(absl::string_view after, size_t limit,
                               absl::string_view prefix = "") {
    const std::vector<MapHead> heads = store->List({prefix, after, limit}, now).value();
    std::vector<std::string> ids;
    ids.reserve(heads.size());
    for (const MapHead& head : heads) ids.push_back(head.map_id);
    return ids;
  }
};

INSTANTIATE_TEST_SUITE_P(Kinds, StoreContract, testing::Values("memory", "sqlite", "postgres"),
                         [](const auto& kind) { return kind.param; });

TEST_P(StoreContract, VersionsRiseAcrossMapsAndDeletes) {
  const MapHead first = Put("a", "one").value();
  EXPECT_EQ(store->ReadHead("a", now).value(), first);
  EXPECT_EQ(first.shape, kShape);
  EXPECT_EQ(Put("a", "one").value().version, first.version);

  const uint64_t other = Put("b", "one").value().version;
  const uint64_t replaced = Put("a", "two").value().version;
  EXPECT_EQ(Read("a"), "two");
  EXPECT_THAT(store->ReadSnapshot(first.revision), FailsWith(Code::kNotFound, "revision"));
  ASSERT_OK(store->Delete("a", "", now));
  EXPECT_THAT(store->Delete("a", "", now), FailsWith(Code::kNotFound, "\"a\""));
  if (store->traits().durable) Reopen();

  EXPECT_EQ(Read("b"), "one");
  EXPECT_LT(first.version, other);
  EXPECT_LT(other, replaced);
  EXPECT_LT(replaced, Put("a", "two").value().version);
}

TEST_P(StoreContract, ExpectedVersionPicksOneWinner) {
  EXPECT_THAT(Put("a", "x", 7), FailsWith(Code::kAborted, "does not exist"));
  const uint64_t version = Put("a", "x", 0).value().version;
  EXPECT_THAT(Put("a", "x", 0), FailsWith(Code::kAborted, absl::StrCat("at version ", version)));
  EXPECT_THAT(Append("a", "e", UINT64_MAX), FailsWith(Code::kAborted, "18446744073709551615"));
  EXPECT_THAT(store->Append({"a", "9x9", "e", 1, {}, ""}, now),
              FailsWith(Code::kAborted, "replaced"));
  EXPECT_THAT(Append("b", "e"), FailsWith(Code::kNotFound, "\"b\""));

  std::atomic<int> winners = 0;
  std::vector<std::jthread> racers(12);
  for (std::jthread& racer : racers) {
    racer = std::jthread([&] {
      const absl::Status status = Append("a", "e", version).status();
      EXPECT_TRUE(status.ok() || absl::IsAborted(status)) << status;
      winners += status.ok() ? 1 : 0;
    });
  }
  racers.clear();
  EXPECT_EQ(winners, 1);
  EXPECT_EQ(Read("a"), "x+e");
}

TEST_P(StoreContract, LogIsReadFromAnyAncestorAndCompacts) {
  const MapHead uploaded = Put("a", "x").value();
  const MapHead first = Append("a", "1").value();
  ASSERT_OK(Append("a", "22"));
  const MapHead last = Append("a", "333").value();
  EXPECT_EQ(last.log_weight, 6);
  EXPECT_EQ(last.digest, "");
  EXPECT_EQ(Append("a", "").value().version, last.version);
  EXPECT_THAT(store->ReadLog(last.revision, first.revision).value().entries,
              ElementsAre("22", "333"));
  EXPECT_EQ(store->ReadLog(first.revision, last.revision).value().base, uploaded.revision);

  const uint64_t bytes = Usage().bytes;
  ASSERT_OK(store->Compact(last.revision, "y"));
  ASSERT_OK(store->Compact(first.revision, "freed already"));
  EXPECT_LT(Usage().bytes, bytes);
  EXPECT_THAT(store->ReadLog(first.revision, 0), FailsWith(Code::kNotFound, "revision"));
  EXPECT_EQ(store->ReadHead("a", now).value().version, last.version);
  EXPECT_EQ(Append("a", "4").value().log_weight, 1);
  EXPECT_EQ(Read("a"), "y+4");
}

TEST_P(StoreContract, ForksShareAndOutliveTheirSource) {
  ASSERT_OK(Put("level", "x"));
  const MapHead source = Append("level", "1").value();
  const uint64_t bytes = Usage().bytes;
  const MapHead fork = store->Fork({"level", "a"}, now).value();
  ASSERT_OK(store->Fork({"a", "b"}, now));
  EXPECT_EQ(Usage().bytes, bytes);
  EXPECT_GT(fork.version, source.version);
  EXPECT_EQ(fork.forked_at, source.revision);
  EXPECT_THAT(store->Fork({"level", "a"}, now), FailsWith(Code::kAlreadyExists, "\"a\""));
  EXPECT_THAT(store->Fork({"none", "c"}, now), FailsWith(Code::kNotFound, "\"none\""));

  ASSERT_OK(Append("a", "2"));
  ASSERT_OK(Append("b", "3"));
  ASSERT_OK(store->Compact(Append("level", "4").value().revision, "x14"));
  ASSERT_OK(Put("level", "z"));
  EXPECT_EQ(Read("a"), "x+1+2");
  ASSERT_OK(store->Delete("a", "", now));
  ASSERT_OK(store->Delete("level", "", now));
  EXPECT_EQ(Read("b"), "x+1+3");
  ASSERT_OK(store->Delete("b", "", now));
  EXPECT_EQ(Usage().maps, 0);
  EXPECT_EQ(Usage().bytes, 0);
}

TEST_P(StoreContract, MapsExpireAfterTheirLastWrite) {
  ASSERT_OK(Put("kept", "x"));
  ASSERT_OK(Put("renewed", "x", {}, absl::Seconds(10)));
  for (int i = 0; i < 120; ++i)
    ASSERT_OK(store->Fork({"renewed", absl::StrCat("match/", i), absl::Seconds(10)}, now));
  now += absl::Seconds(9);
  EXPECT_EQ(Append("renewed", "").value().expire_time, now + absl::Seconds(10));
  now += absl::Seconds(1);

  EXPECT_EQ(Read("match/0"), "NOT_FOUND");
  EXPECT_THAT(Append("match/0", ""), FailsWith(Code::kNotFound, "match/0"));
  EXPECT_THAT(Ids("", 10), ElementsAre("kept", "renewed"));
  EXPECT_OK(Put("match/1", "y", 0));
  ASSERT_OK(store->Sweep(now));
  EXPECT_EQ(Usage().maps, 3);

  const uint64_t sequence = Usage().sequence;
  ASSERT_OK(store->Sweep(now));
  EXPECT_EQ(Usage().sequence, sequence) << "an idle sweep wrote";
  EXPECT_EQ(Put("renewed", "x").value().expire_time, std::nullopt);
}

TEST_P(StoreContract, ReceiptsLastTenMinutes) {
  const std::string request("it's\0\xff", 6);
  ASSERT_OK(Put("a", "x"));
  ASSERT_OK(Put("b", "x"));
  const MapSummary answer = Append("a", "1", {}, request).value();
  EXPECT_OK(Append("b", "1", {}, request));
  now += absl::Seconds(599);
  ASSERT_OK(store->Sweep(now));
  EXPECT_EQ(store->ReadReceipt({WriteId::kEdit, "a", request}, now).value(), answer);
  EXPECT_THAT(Append("a", "1", 12345, request), FailsWith(Code::kAlreadyExists, "request_id"));

  now += absl::Seconds(1);
  EXPECT_EQ(store->ReadReceipt({WriteId::kEdit, "a", request}, now).value(), std::nullopt);
  EXPECT_OK(Append("a", "2", {}, request));
  const uint64_t bytes = Usage().bytes;
  ASSERT_OK(store->Sweep(now));
  EXPECT_LT(Usage().bytes, bytes);

  ASSERT_OK(store->Delete("a", "", now));
  ASSERT_OK(store->Delete("b", "", now));
  EXPECT_EQ(store->ReadReceipt({WriteId::kEdit, "a", request}, now).value(), std::nullopt);
  EXPECT_EQ(Usage().bytes, 0);
}

TEST_P(StoreContract, IdsAndContentStayData) {
  const std::string binary("\0\xff'$1\\", 6);
  const char* const sql = "x'); DROP TABLE pathfinder_maps; --";
  for (const char* id : {"b", "B", "a.b", "a-b", "a%", sql}) ASSERT_OK(Put(id, binary));
  EXPECT_EQ(Read(sql), binary);
  EXPECT_THAT(Ids("", 3), ElementsAre("B", "a%", "a-b"));
  EXPECT_THAT(Ids("a-b", 9), ElementsAre("a.b", "b", sql));
}

TEST_P(StoreContract, APrefixIsPlainText) {
  for (const char* id : {"A_1", "a", "a%", "a_", "a_1", "a_z", "ab1", "b"}) ASSERT_OK(Put(id, "x"));
  EXPECT_THAT(Ids("", 9, "a_"), ElementsAre("a_", "a_1", "a_z"));
  EXPECT_THAT(Ids("", 9, "a%"), ElementsAre("a%"));
  EXPECT_THAT(Ids("a", 1, "a_"), ElementsAre("a_"));
  EXPECT_THAT(Ids("a_", 9, "a_"), ElementsAre("a_1", "a_z"));
  EXPECT_THAT(Ids("ab1", 9, "a_"), ElementsAre());
}

TEST_P(StoreContract, OnlyAnEditThatNamesANewShapeChangesIt) {
  const uint64_t version = Put("a", "x").value().version;
  EditWrite edit = {"a", kShape, "e", 1, version, "r"};
  edit.new_shape = "3x2, linked";
  ASSERT_OK(store->Append(edit, now));
  EXPECT_EQ(store->ReadReceipt({WriteId::kEdit, "a", "r"}, now).value()->shape, "3x2, linked");
  EXPECT_THAT(Append("a", "built on the old shape"), FailsWith(Code::kAborted, "reshaped"));
  ASSERT_OK(store->Append({"a", "3x2, linked", "f", 1, {}, ""}, now));
  EXPECT_EQ(store->ReadHead("a", now).value().shape, "3x2, linked");
}

TEST_P(StoreContract, ReceiptsThatOutliveTheirMapsAreSweptAndStopNoWriteAtTheQuota) {
  Reopen({.max_bytes = 1000});
  for (int i = 0; i < 80; ++i) {
    const std::string request = absl::StrCat(i);
    ASSERT_OK(store->Put({"a", kShape, request, "y", {}, 0, {}, request}, now));
    ASSERT_OK(store->Fork({"a", "b", {}, request}, now));
    ASSERT_OK(store->Delete("b", request, now));
    now += absl::Milliseconds(1);
  }
  ASSERT_OK(store->Delete("a", "", now));
  EXPECT_EQ(Usage().bytes, 80 * 3 * 256);
  ASSERT_OK(store->Sweep(now + kReceiptLifetime));
  EXPECT_EQ(Usage().bytes, 0);
}

TEST_P(StoreContract, QuotasRefuseOnlyGrowth) {
  Reopen({.max_maps = 2, .max_bytes = 1000});
  ASSERT_OK(Put("a", std::string(800, 'x')));
  ASSERT_OK(store->Fork({"a", "b"}, now));
  EXPECT_THAT(Put("c", "x"), FailsWith(Code::kResourceExhausted, "2 maps"));
  EXPECT_THAT(store->Fork({"a", "c"}, now), FailsWith(Code::kResourceExhausted, "2 maps"));
  EXPECT_THAT(Append("a", std::string(200, 'e')), FailsWith(Code::kResourceExhausted, "1000"));
  EXPECT_EQ(Read("a"), std::string(800, 'x'));
  ASSERT_OK(store->Delete("b", "", now));
  EXPECT_OK(Put("a", std::string(800, 'y')));
}

}  // namespace

}  // namespace pathfinder::test
