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

TEST(ScratchPool, ASearchThatDoesNotFitWaitsForOneToEnd) {
  ScratchPool pool(4, 100);
  const auto give_up = [] { return absl::CancelledError("waited"); };
  auto first = pool.Borrow(0, 500, give_up);  // Alone, it may pass the budget.
  ASSERT_OK(first);
  EXPECT_THAT(pool.Borrow(1, 60, give_up).status(),
              FailsWith(absl::StatusCode::kCancelled, "waited"));
  EXPECT_OK(pool.Borrow(2, 25, give_up));  // An even share.
  first->reset();
  const auto second = pool.Borrow(1, 60, give_up);
  EXPECT_OK(second);
  EXPECT_EQ(pool.bytes(), 60);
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
