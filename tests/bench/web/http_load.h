#ifndef PATHFINDER_TESTS_BENCH_WEB_HTTP_LOAD_H_
#define PATHFINDER_TESTS_BENCH_WEB_HTTP_LOAD_H_

#include <cstddef>
#include <string>
#include <vector>

#include "tests/bench/service/load.h"

namespace pathfinder::test {

// Connections to a loopback port, kept alive from one load to the next.
class HttpCallers {
 public:
  HttpCallers(int port, size_t count);
  HttpCallers(const HttpCallers&) = delete;
  HttpCallers& operator=(const HttpCallers&) = delete;
  ~HttpCallers();

  // Keeps a call in flight on each for the load's duration, without parsing the replies. Gives the
  // number of calls, and throws if one fails.
  size_t Drive(const Load& load, const std::string& content_type) const;

 private:
  std::vector<int> sockets_;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_WEB_HTTP_LOAD_H_
