pathfinder_test(
  sdk
  SOURCES client_test.cc
  DEPS pathfinder_sdk pathfinder_server_process gRPC::grpc++)
