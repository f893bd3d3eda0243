# A project of its own. It uses an installed Pathfinder, or builds the SDK from PATHFINDER_GIT_URL.
cmake_minimum_required(VERSION 3.25)
project(find_path LANGUAGES C CXX)

if(PATHFINDER_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(pathfinder GIT_REPOSITORY ${PATHFINDER_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(pathfinder)
else()
  find_package(pathfinder 1.0 REQUIRED)
endif()

add_executable(find_path find_path.cc)
target_link_libraries(find_path PRIVATE pathfinder::sdk)
