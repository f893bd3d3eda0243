#!/usr/bin/env python3
"""Checks that includes point one way, and that CMake remembers nothing as missing."""

import graphlib
import posixpath
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

BASE = "server/base"
CORE = "server/engine/core"
CELLS = "server/engine/cells"
FLEET = "server/engine/fleet"
KIND = "server/engine/KIND"  # Any other folder in server/engine.
KINDS_TABLE = "server/engine/kinds.*"

# What each layer may include besides itself. A subfolder that is not listed is part of its parent.
LAYERS: dict[str, list[str]] = {
    BASE: [],
    CORE: [BASE],
    CELLS: [BASE, CORE],
    FLEET: [BASE, CORE],
    KIND: [BASE, CORE, CELLS],
    KINDS_TABLE: [BASE, CORE, KIND],
    "server/store": [BASE],
    "server/catalog": [BASE, CORE, "server/store"],
    "server/runtime": [BASE, CORE],
    "server/rpc": [BASE, CORE, FLEET, "server/catalog", "server/runtime", "server/store",
                   "server/rpc/kinds"],
    "server/rpc/kinds": [BASE, CORE, CELLS, KIND, KINDS_TABLE, "server/catalog",
                         "server/runtime", "server/store", "server/rpc"],
    "server/*": [BASE, CORE, KINDS_TABLE, "server/catalog", "server/runtime", "server/store",
                 "server/rpc"],
    "client/sdk": [],
    "client/examples": [],
    "client/formats": [],
    "client/formats/tiled": ["client/formats"],
    "client/formats/grids": ["client/formats", "client/formats/tiled"],
    "client/formats/roads": ["client/formats"],
    "client/formats/meshes": ["client/formats"],
    "client/formats/fleets": ["client/formats", "client/formats/grids"],
    "client/picture": ["client/formats"],
    "client/web": ["client/sdk"],
    "client/cli": ["client/formats", "client/formats/grids", "client/formats/roads",
                   "client/formats/meshes", "client/formats/fleets", "client/picture", "client/sdk",
                   "client/web"],
}

NOT_IN_THE_ENGINE = re.compile(
    r"grpc(pp|\+\+)?/.*|google/protobuf/.*|.*\.pb\.h|(shared_)?mutex|condition_variable"
    r"|absl/synchronization/.*|server/base/mutex\.h"
)


def layer_of(path: str) -> str | None:
    if re.fullmatch(r"server/engine/kinds\.\w+", path):
        return KINDS_TABLE
    if posixpath.dirname(path) == "server":
        return "server/*"
    listed = max((name for name in LAYERS if path.startswith(name + "/")), key=len, default=None)
    return listed or (KIND if re.match(r"server/engine/\w+/", path) else None)


def may_include(path: str, header: str) -> bool:
    source, target = layer_of(path), layer_of(header)
    if source == target == KIND:
        return path.split("/")[2] == header.split("/")[2]
    return source is not None and (source == target or target in LAYERS[source])


def include_faults(files: dict[str, str]) -> Iterator[str]:
    client_folders: dict[str, set[str]] = {}
    for path, text in files.items():
        if not re.fullmatch(r"(server|client)/.*\.(cc|h)", path):
            continue
        if layer_of(path) is None:
            yield f"{path}: is in no layer; add its folder to LAYERS"
            continue
        folder = posixpath.dirname(path)
        for bracket, header in re.findall(r'^\s*#\s*include\s*(["<])(.+?)[">]', text, re.MULTILINE):
            if path.startswith("server/engine/") and NOT_IN_THE_ENGINE.fullmatch(header):
                yield f"{path}: includes {header}, but the engine has no gRPC, protobuf or locks"
            elif bracket == '"' and posixpath.normpath(f"{folder}/{header}") in files:
                yield f"{path}: must name {header} from the top of the checkout"
            elif header.startswith(("server/", "client/", "tests/")):
                if not may_include(path, header):
                    yield f"{path}: {layer_of(path)} may not include {header}"
                elif path.startswith("client/") and posixpath.dirname(header) != folder:
                    client_folders.setdefault(folder, set()).add(posixpath.dirname(header))
    try:
        graphlib.TopologicalSorter(client_folders).prepare()
    except graphlib.CycleError as cycle:
        yield "folders include each other: " + " <- ".join(cycle.args[1])


def lookup_faults(files: dict[str, str]) -> Iterator[str]:
    """A build outlives the packages installed after it, so its lookups must succeed or stop it."""
    lookup = r"\b(find_(?:program|library|path|file|package)|pkg_check_modules)\s*\((\S+?)\b(.*?)\)"
    for path, text in files.items():
        # An installed package's file runs in its users' builds, who say what they require.
        if not path.endswith(("CMakeLists.txt", ".cmake")) or path.endswith("Config.cmake"):
            continue
        calls = re.findall(lookup, re.sub("#.*", "", text), re.DOTALL)
        required = {name for _, name, rest in calls if "REQUIRED" in rest.split()}
        for command, name, _ in calls:
            if name not in required:
                yield f"{path}: {command}({name}) must be REQUIRED, or done when the test runs"


def main() -> int:
    names = subprocess.check_output(
        ["git", "ls-files", "--cached", "--others", "--exclude-standard",
         "*.cc", "*.h", "*CMakeLists.txt", "*.cmake"], text=True).splitlines()
    files = {name: Path(name).read_text() for name in names if Path(name).exists()}
    faults = [*include_faults(files), *lookup_faults(files)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
