#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "server/runtime/byte_budget.h"
#include "server/runtime/scratch_pool.h"
#include "server/runtime/turnstile.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

constexpr size_t kMega = size_t{1} << 20;

TEST(ByteBudget, RefusesALargeShareThatDoesNotFit) {
  ByteBudget budget(3 * kMega);
  ByteBudget::Share first(budget);
  ASSERT_TRUE(first.Grow(2 * kMega));
  {
    ByteBudget::Share second(budget);
    EXPECT_FALSE(second.Grow(2 * kMega));
    EXPECT_TRUE(second.Grow(kMega));
    EXPECT_TRUE(ByteBudget::Share(budget).Grow(100));
    EXPECT_EQ(budget.used(), 3 * kMega);
  }
  EXPECT_TRUE(first.Grow(10 * kMega));  // It is alone.
  first.Clear();
  EXPECT_EQ(budget.used(), 0);
}

TEST(ScratchPool, OnlyASecondSearchThatGrowsPastTheBudgetWaits) {
  ScratchPool pool(4, 400 * sizeof(Node));
  int polls = 0;
  const auto give_up = [&] {
    return ++polls < 3 ? absl::OkStatus() : absl::CancelledError("waited");
  };
  const auto grow = [&](const ScratchPool::Loan& loan, size_t nodes) {
    polls = 0;
    loan.scratch().nodes.reserve(nodes);
    return loan();
  };
  std::optional<ScratchPool::Loan> first(std::in_place, pool, 0, give_up);
  const ScratchPool::Loan second(pool, 1, give_up);
  EXPECT_OK(grow(*first, 500));
  EXPECT_OK(grow(second, 100));  // An even share.
  EXPECT_THAT(grow(second, 200), FailsWith(absl::StatusCode::kCancelled, "waited"));
  first.reset();
  EXPECT_OK(grow(second, 300));
  EXPECT_EQ(pool.bytes(), 300 * sizeof(Node));
}

TEST(ScratchPool, GuestsShareTheBudgetAndNeverWait) {
  ScratchPool pool(1, 3 * kMega);
  const auto grow = [](auto& user, size_t bytes) {
    user.scratch().nodes.reserve(bytes / sizeof(Node));
    return user();
  };
  {
    const ScratchPool::Loan search(pool, 0, NeverInterrupt);
    EXPECT_OK(grow(search, 2 * kMega));
  }
  {
    ScratchPool::Guest first(pool, NeverInterrupt);
    ScratchPool::Guest second(pool, NeverInterrupt);
    EXPECT_OK(grow(first, 2 * kMega));
    EXPECT_EQ(pool.bytes(), 2 * kMega);  // The idle worker has lost its scratch.
    EXPECT_OK(grow(second, kMega));
    EXPECT_THAT(grow(second, 2 * kMega),
                FailsWith(absl::StatusCode::kResourceExhausted, "--scratch-mb"));
    EXPECT_OK(first());
  }
  EXPECT_EQ(pool.bytes(), 0);
}

TEST(Turnstile, PassesTurnsOnInOrder) {
  Turnstile turnstile(1, 3);
  const std::string names = "abcde";
  std::string order;
  Turnstile::Turn held;
  const auto enter = [&](size_t index) {
    return turnstile.Enter(&names[index], [&, index](Turnstile::Turn turn) {
      order += names[index];
      if (index == 0) held = std::move(turn);
    });
  };
  for (size_t i = 0; i < 4; ++i) EXPECT_TRUE(enter(i));
  EXPECT_FALSE(enter(4));
  EXPECT_FALSE(turnstile.Leave(names.data()));
  EXPECT_TRUE(turnstile.Leave(&names[2]));
  EXPECT_EQ(order, "a");
  held.reset();
  EXPECT_TRUE(enter(4));
  EXPECT_EQ(order, "abde");
}

}  // namespace

}  // namespace pathfinder::test
