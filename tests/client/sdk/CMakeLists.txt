pathfinder_test(
  sdk
  SOURCES channels_test.cc client_test.cc
  DEPS pathfinder_sdk pathfinder_server_process gRPC::grpc++)
