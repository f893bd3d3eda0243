find_package(OpenSSL REQUIRED)
find_package(ZLIB REQUIRED)

# Objects, since a linker would leave out of an archive the file that only reflection looks up.
add_library(pathfinder_rpc_messages OBJECT)
pathfinder_generate_protos(
  pathfinder_rpc_messages PROTOS paths/batch.proto transport/health.proto
  transport/reflection.proto transport/reflection_v1alpha.proto)
target_link_libraries(pathfinder_rpc_messages PUBLIC protobuf::libprotobuf)

pathfinder_library(
  rpc
  SOURCES server.cc jobs/call_job.cc jobs/search_job.cc jobs/slow_log.cc kinds/cells.cc
          kinds/graph.cc kinds/grid.cc kinds/hex.cc kinds/mesh.cc maps/delete_map.cc
          maps/edit_map.cc maps/fork_map.cc maps/get_map.cc maps/list_maps.cc maps/upload_map.cc paths/batch.cc
          paths/batch_queries.cc paths/check_path.cc paths/find_group_paths.cc paths/find_path.cc
          paths/get_cost_matrix.cc paths/path_values.cc paths/plan_fleet.cc
          paths/get_flow_field.cc paths/get_random_places.cc paths/get_reachable.cc
          transport/access.cc transport/call.cc transport/certificates.cc transport/health.cc
          transport/library_logs.cc transport/listener.cc transport/message_bytes.cc
          transport/reflection.cc transport/replies.cc transport/request_parser.cc
          transport/sockets.cc transport/stall_watch.cc values/from_proto.cc values/to_proto.cc
  DEPS pathfinder_catalog pathfinder_engine pathfinder_runtime)
target_sources(pathfinder_rpc INTERFACE $<TARGET_OBJECTS:pathfinder_rpc_messages>)
target_link_libraries(
  pathfinder_rpc PRIVATE pathfinder_messages pathfinder_rpc_messages gRPC::grpc++
                         OpenSSL::SSL ZLIB::ZLIB absl::hash absl::str_format)
