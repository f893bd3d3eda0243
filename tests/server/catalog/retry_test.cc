// A write whose reply was lost is sent again, after others have gone on.

#include "tests/server/catalog/catalog_fixture.h"

namespace pathfinder::test {
namespace {

class Retry : public testing::WithParamInterface<std::string>, public CatalogFixture {
 protected:
  Retry() : CatalogFixture(GetParam()) {}

  static auto AnswerIn(const absl::StatusOr<MapInfo>& info) {
    return std::tuple(info.value().map_id, info->version, info->shape, info->expire_time,
                      info->source_map_id);
  }
};

INSTANTIATE_TEST_SUITE_P(Kinds, Retry, testing::Values("sqlite", "postgres"),
                         [](const auto& kind) { return kind.param; });

TEST_P(Retry, OfAnUploadSparesLaterEditsAndRevivesNothing) {
  const UploadRequest upload = {
      .map_id = "a", .create = Creating(Draw("...")), .ttl = absl::Hours(1), .request_id = "r"};
  const auto first = AnswerIn(catalog->Upload(upload));
  ASSERT_OK(Set("a", {0, 0}, 2));
  seconds += 599;
  EXPECT_EQ(AnswerIn(catalog->Upload(upload)), first);
  EXPECT_EQ(Drawing("a"), "2..");

  ASSERT_OK(catalog->Delete("a"));
  Restart();
  EXPECT_EQ(AnswerIn(catalog->Upload(upload)), first);
  EXPECT_EQ(Drawing("a"), "NOT_FOUND");
  seconds += 1;
  EXPECT_NE(AnswerIn(catalog->Upload(upload)), first);
}

TEST_P(Retry, OfAnUploadThatWasConditionalOrChangedNothing) {
  UploadRequest upload = {
      .map_id = "a", .create = Creating(Draw("...")), .expected_version = 0, .request_id = "new"};
  const auto first = AnswerIn(catalog->Upload(upload));
  EXPECT_EQ(AnswerIn(catalog->Upload(upload)), first);

  upload.expected_version.reset();
  upload.request_id = "same content";
  EXPECT_EQ(AnswerIn(catalog->Upload(upload)), first);
  ASSERT_OK(Set("a", {0, 0}, 2));
  EXPECT_EQ(AnswerIn(catalog->Upload(upload)), first);
  EXPECT_EQ(Drawing("a"), "2..");

  upload.map_id.clear();
  const std::string derived = catalog->Upload(upload).value().map_id;
  ASSERT_OK(catalog->Delete(derived));
  EXPECT_EQ(catalog->Upload(upload).value().map_id, derived);
  EXPECT_EQ(Drawing(derived), "NOT_FOUND");
}

TEST_P(Retry, OfAForkSucceedsWhateverBecameOfEitherMap) {
  ASSERT_OK(Upload("level", "..."));
  const ForkRequest fork = {"level", "match", absl::Hours(1), "r"};
  const auto first = AnswerIn(catalog->Fork(fork));
  EXPECT_EQ(AnswerIn(catalog->Fork(fork)), first);
  ASSERT_OK(catalog->Delete("match"));
  EXPECT_EQ(AnswerIn(catalog->Fork(fork)), first);
  ASSERT_OK(catalog->Delete("level"));
  EXPECT_EQ(AnswerIn(catalog->Fork(fork)), first);
  EXPECT_EQ(Drawing("match"), "NOT_FOUND");
}

TEST_P(Retry, OfADeleteSparesTheNextMap) {
  EXPECT_THAT(catalog->Delete("a", "r"), FailsWith(Code::kNotFound, "\"a\""));
  ASSERT_OK(Upload("a", "..."));
  ASSERT_OK(catalog->Delete("a", "r"));
  EXPECT_OK(catalog->Delete("a", "r"));
  ASSERT_OK(Upload("a", ".#."));
  EXPECT_OK(catalog->Delete("a", "r"));
  EXPECT_EQ(Drawing("a"), ".#.");
}

TEST_P(Retry, OfAnEditIsKnownAfterADeleteOnlyByAUuid) {
  for (const std::string id :
       {"0123456789abcdef0123456789abcdef", "3F2504E0-4F89-41D3-9A0C-0305E82C3301", "turn-1"}) {
    ASSERT_OK(Upload("a", "..."));
    const EditRequest edit = {.map_id = "a", .edits = {SetCell({0, 0}, 2)}, .request_id = id};
    ASSERT_OK(Apply(edit));
    ASSERT_OK(catalog->Delete("a"));
    EXPECT_EQ(Apply(edit).ok(), id != "turn-1");
    ASSERT_OK(Upload("a", "..."));
    ASSERT_OK(Apply(edit));
    EXPECT_EQ(Drawing("a"), id == "turn-1" ? "2.." : "...") << id;
  }
}

TEST_P(Retry, IsOfTheSameKindOfWrite) {
  ASSERT_OK(Upload("level", "..."));
  ASSERT_OK(catalog->Fork({"level", "a", {}, "r"}));
  ASSERT_OK(Apply({.map_id = "a", .edits = {SetCell({0, 0}, 2)}, .request_id = "r"}));
  EXPECT_EQ(Drawing("a"), "2..");
  ASSERT_OK(catalog->Upload({.map_id = "a", .create = Creating(Draw("#")), .request_id = "r"}));
  EXPECT_EQ(Drawing("a"), "#");
  ASSERT_OK(catalog->Delete("a", "r"));
  EXPECT_EQ(Drawing("a"), "NOT_FOUND");
}

}  // namespace
}  // namespace pathfinder::test
