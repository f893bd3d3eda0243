// Times the engine, in process, against its targets. Arguments choose sections; none means all.

#include <algorithm>
#include <exception>
#include <iostream>
#include <string_view>
#include <vector>

#include "tests/bench/engine/sections.h"

int main(int argc, char** argv) try {
  namespace test = pathfinder::test;
  const std::vector<std::pair<std::string_view, void (*)()>> sections = {
      {"8-way", test::BenchEightWay},        {"4-way", test::BenchFourWay},
      {"indexing", test::BenchIndexing},     {"threads", test::BenchThreads},
      {"short", test::BenchShortQueries},    {"options", test::BenchOptions},
      {"flow", test::BenchFlowField},        {"hexagons", test::BenchHexagons},
      {"tangles", test::BenchTangledGraphs}, {"large-graphs", test::BenchLargeGraphs}};
  const std::vector<std::string_view> chosen(argv + 1, argv + argc);
  for (const std::string_view name : chosen) {
    if (std::ranges::any_of(sections, [&](const auto& section) { return section.first == name; }))
      continue;
    std::cerr << "No section is called " << name << "; there are:";
    for (const auto& section : sections) std::cerr << " " << section.first;
    std::cerr << "\n";
    return 2;
  }
  for (const auto& [name, run] : sections) {
    if (!chosen.empty() && std::ranges::count(chosen, name) == 0) continue;
    std::cout << "\n== " << name << '\n' << std::flush;
    run();
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "engine_bench: " << error.what() << "\n";
  return 1;
}
