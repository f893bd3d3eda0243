if(NOT PATHFINDER_WITH_GRPC)
  return()
endif()

pathfinder_test(
  proxy
  SOURCES proxy_test.cc
  DEPS pathfinder_sdk pathfinder_service_client pathfinder_test_postgres)
target_compile_definitions(
  proxy_test PRIVATE PATHFINDER_HAPROXY_CONFIG="${PROJECT_SOURCE_DIR}/docker/haproxy.cfg")
