#!/bin/sh
# Writes the Python stubs into a folder: generate.sh FOLDER [MORE PROTOC FLAGS]
# PATHFINDER_PROTO_DIR names the folder that holds pathfinder/v1, if it is not this checkout's.
set -eu

protos=${PATHFINDER_PROTO_DIR:-$(dirname "$0")/../../../proto}
out=${1:?usage: generate.sh FOLDER}
shift
mkdir -p "$out"
protoc -I "$protos" --python_out="$out" --grpc_out="$out" \
  --plugin=protoc-gen-grpc="$(command -v grpc_python_plugin)" "$@" "$protos"/pathfinder/v1/*.proto
