find_package(OpenSSL REQUIRED)

add_library(pathfinder_rpc_messages STATIC)
pathfinder_generate_protos(pathfinder_rpc_messages PROTOS batch.proto health.proto)
target_link_libraries(pathfinder_rpc_messages PUBLIC protobuf::libprotobuf)

pathfinder_library(
  rpc
  SOURCES access.cc
          answer.cc
          batch_job.cc
          call.cc
          call_job.cc
          from_proto.cc
          health.cc
          library_logs.cc
          listener.cc
          map_service.cc
          path_service.cc
          search_job.cc
          server.cc
          slow_log.cc
          to_proto.cc
          wire.cc
  DEPS pathfinder_catalog pathfinder_runtime)
target_link_libraries(
  pathfinder_rpc PRIVATE pathfinder_messages pathfinder_rpc_messages gRPC::grpc++
                         gRPC::grpc++_reflection OpenSSL::SSL absl::hash absl::str_format)
