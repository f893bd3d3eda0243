"""Uploads a small grid and prints a path across it.

Usage: find_path.py [HOST:PORT], once generate.sh has made the stubs.
"""

import sys

import grpc

from pathfinder.v1.map_pb2 import Cell, Grid, Location
from pathfinder.v1.map_service_pb2 import UploadMapRequest
from pathfinder.v1.map_service_pb2_grpc import MapServiceStub
from pathfinder.v1.path_service_pb2 import (
    OUTCOME_FOUND,
    PATH_FORM_TURNS,
    FindPathRequest,
    Outcome,
)
from pathfinder.v1.path_service_pb2_grpc import PathServiceStub

ROWS = [
    [0, 0, 0],
    [1, 1, 0],
    [0, 0, 0],
]
TIMEOUT_SECONDS = 10


def find_path(channel: grpc.Channel) -> int:
    cells = b"".join(bytes(row) for row in ROWS)
    grid = Grid(width=len(ROWS[0]), height=len(ROWS), cells=cells)
    upload = UploadMapRequest(map_id="example", grid=grid)
    MapServiceStub(channel).UploadMap(upload, timeout=TIMEOUT_SECONDS)

    request = FindPathRequest(
        map_id="example",
        start=Location(cell=Cell(x=0, y=0)),
        goal=Location(cell=Cell(x=0, y=2)),
        form=PATH_FORM_TURNS,
    )
    paths = PathServiceStub(channel)
    response = paths.FindPath(request, timeout=TIMEOUT_SECONDS)
    if response.outcome != OUTCOME_FOUND:
        print(Outcome.Name(response.outcome))
        return 1

    path = response.path
    print(f"cost {path.cost:g}:", *(f"{x},{y}" for x, y in zip(path.x, path.y)))
    return 0


def main() -> int:
    address = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051"
    # Whole maps and flow fields can pass the default limit of 4 MiB.
    options = [("grpc.max_receive_message_length", 129 << 20)]
    with grpc.insecure_channel(address, options) as channel:
        try:
            return find_path(channel)
        except grpc.RpcError as error:
            print(error, file=sys.stderr)
            return 2


if __name__ == "__main__":
    sys.exit(main())
