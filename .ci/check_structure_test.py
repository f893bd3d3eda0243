"""Shows that each rule of check_structure.py can fail."""

import unittest

from check_structure import include_faults, lookup_faults


def faults_of(*includes: str) -> list[str]:
    """Each of `includes` is "FILE HEADER"."""
    files = {path: f'#include "{header}"\n' for path, header in map(str.split, includes)}
    return list(include_faults(files))


class StructureTest(unittest.TestCase):
    def test_allows_includes_that_point_down(self) -> None:
        for include in [
            "server/engine/hex/a.cc server/engine/core/b.h",
            "server/engine/hex/search/a.cc server/engine/hex/b.h",
            "server/engine/kinds.cc server/engine/hex/b.h",
            "server/rpc/kinds/hex.cc server/engine/hex/b.h",
            "server/rpc/calls/a.cc server/catalog/b.h",
            "server/store/a.cc server/base/b.h",
            "server/catalog/a.cc mutex",
            "client/formats/grids/a.cc client/formats/tiled/b.h",
        ]:
            self.assertEqual(faults_of(include), [])

    def test_refuses_the_rest(self) -> None:
        for include in [
            "server/base/a.h server/engine/core/b.h",
            "server/engine/core/a.h server/engine/grid/b.h",
            "server/engine/grid/a.h server/engine/graph/b.h",
            "server/engine/grid/a.h server/engine/kinds.h",
            "server/engine/grid/a.h mutex",
            "server/engine/core/a.h grpcpp/server.h",
            "server/engine/kinds.cc pathfinder/v1/map.pb.h",
            "server/store/a.cc server/engine/core/b.h",
            "server/catalog/a.cc server/engine/grid/b.h",
            "server/runtime/a.cc server/catalog/b.h",
            "server/rpc/a.cc server/engine/grid/b.h",
            "server/unlisted/a.cc vector",
            "server/rpc/a.cc client/sdk/b.h",
            "client/cli/a.cc server/base/b.h",
            "client/formats/tiled/a.cc client/formats/grids/b.h",
        ]:
            self.assertEqual(len(faults_of(include)), 1, include)

    def test_refuses_a_relative_include(self) -> None:
        self.assertTrue(faults_of("server/store/a.cc ../rpc/b.h", "server/rpc/b.h vector"))

    def test_refuses_a_cycle_within_a_layer_of_the_client(self) -> None:
        down = "client/cli/x/a.h client/cli/y/b.h"
        self.assertFalse(faults_of(down))
        self.assertTrue(faults_of(down, "client/cli/y/c.h client/cli/x/a.h"))

    def test_refuses_a_lookup_that_may_find_nothing(self) -> None:
        for text, count in {
            "find_program(HAPROXY haproxy PATHS /usr/sbin)": 1,
            "find_package(PNG)  # REQUIRED\nfind_package(ZLIB REQUIRED)": 1,
            "find_library(CSV\n csv REQUIRED)": 0,
            "find_package(Protobuf CONFIG QUIET)\nfind_package(Protobuf REQUIRED)": 0,
        }.items():
            self.assertEqual(len(list(lookup_faults({"CMakeLists.txt": text}))), count, text)


if __name__ == "__main__":
    unittest.main()
