#!/usr/bin/env bash
# Generates the stubs, lints the example and builds it as FOLDER/example, all from Debian's packages.
# Usage: check.sh FOLDER
set -euo pipefail
here=$(realpath "$(dirname "$0")")
mkdir -p "$1/src/pathfinder"
out=$(realpath "$1")
protos=$here/../../../proto

protoc -I "$protos" --go_out="$out/src" --go-grpc_out="$out/src" "$protos"/pathfinder/v1/*.proto
cp "$here/main.go" "$out/src/pathfinder"
export GO111MODULE=off GOPATH=$out:/usr/share/gocode CGO_ENABLED=0

gofmt -d "$here/main.go" | diff /dev/null -
go build -o "$out/example" pathfinder
go vet pathfinder
go-staticcheck pathfinder
