#include "server/engine/core/search/open_list.h"

#include <random>
#include <set>
#include <tuple>

#include "gtest/gtest.h"

namespace pathfinder {
namespace {

TEST(OpenListTest, OrdersAsASortedSetDoesWhateverTheBucketWidth) {
  OpenList list;
  for (const double width : {1e-9, 0.01, 1.0, 7.0, 1e9}) {
    std::mt19937 random(1);
    list.Reset(5, width, OpenList::Order::kExact);
    std::set<std::tuple<double, double, Node>> expected;
    double least = 5;
    for (Node node = 0; node < 20'000; ++node) {
      const double estimate = least + random() % (node % 50 == 0 ? 5000 : 20);
      const double remaining = random() % 3;
      list.Push(estimate, remaining, node);
      expected.emplace(estimate, remaining, node);
      while (!expected.empty() && random() % 100 < (node / 2000 % 2 == 0 ? 30 : 70)) {
        const OpenList::Entry entry = list.Pop();
        ASSERT_EQ(entry.node, std::get<Node>(*expected.begin())) << width;
        expected.erase(expected.begin());
        least = entry.estimate;
      }
      ASSERT_EQ(list.empty(), expected.empty());
    }
  }
}

}  // namespace

}  // namespace pathfinder
