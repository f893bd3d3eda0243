#!/usr/bin/env bash
# Builds the example as FOLDER/Example.dll. The build runs .NET's analyzers and checks the formatting.
# Usage: check.sh FOLDER
set -euo pipefail
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_NOLOGO=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
mkdir -p "$1"
out=$(realpath "$1")
# With .NET 8 it needs no package, so an empty source keeps the build offline.
dotnet build "$(dirname "$0")/Example" --disable-build-servers --verbosity quiet \
  --source "$out" --artifacts-path "$out/artifacts" --output "$out"
