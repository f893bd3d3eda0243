#ifndef PATHFINDER_TESTS_BENCH_WEB_HTTP_LOAD_H_
#define PATHFINDER_TESTS_BENCH_WEB_HTTP_LOAD_H_

#include <cstddef>
#include <string>

#include "tests/bench/service/load.h"

namespace pathfinder::test {

// As Drive, over HTTP to a loopback port, with a connection kept alive for each call in flight.
// `load` must have a duration. Gives the number of calls, and throws if one fails.
size_t DriveHttp(int port, const Load& load, const std::string& content_type);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_WEB_HTTP_LOAD_H_
