# Node runs these against the real programs. `./dev test` installs their packages, and
# `./dev examples` runs examples.test.js.
if("web" IN_LIST PATHFINDER_TESTS_LEFT_OUT)
  return()
endif()
add_dependencies(test_programs pathfinder pathfinder-server)
foreach(name IN ITEMS console guards protocol)
  add_test(NAME WebTest.${name} COMMAND node --test-reporter=spec ${name}.test.js
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(WebTest.${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
                                                  PATHFINDER_BIN_DIR=${PROJECT_BINARY_DIR}/bin)
endforeach()
