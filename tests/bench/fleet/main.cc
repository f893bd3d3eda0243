// Measures fleets and groups against their targets. An argument chooses a section; none means all.

#include <exception>
#include <iostream>
#include <string_view>
#include <utility>

#include "tests/bench/fleet/sections.h"

int main(int argc, char** argv) try {
  namespace test = pathfinder::test;
  const std::pair<std::string_view, void (*)()> sections[] = {
      {"first", test::BenchFirstPlans},       {"improved", test::BenchImprovedPlans},
      {"large", test::BenchLargeFleets},      {"groups", test::BenchGroups},
      {"group-calls", test::BenchGroupCalls}, {"neighbours", test::BenchNeighbours}};
  bool ran = false;
  for (const auto& [name, run] : sections) {
    if (argc > 2 || (argc == 2 && name != argv[1])) continue;
    std::cout << "\n== " << name << '\n' << std::unitbuf;
    run();
    ran = true;
  }
  if (ran) return 0;
  std::cerr << "Name one section, or none for all. There are:";
  for (const auto& section : sections) std::cerr << " " << section.first;
  std::cerr << "\n";
  return 2;
} catch (const std::exception& error) {
  std::cerr << "fleet_bench: " << error.what() << "\n";
  return 1;
}
