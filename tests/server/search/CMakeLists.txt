pathfinder_test(
  search
  SOURCES open_list_test.cc
  DEPS pathfinder_search)
