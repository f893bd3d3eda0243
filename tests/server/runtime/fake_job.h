#ifndef PATHFINDER_TESTS_SERVER_RUNTIME_FAKE_JOB_H_
#define PATHFINDER_TESTS_SERVER_RUNTIME_FAKE_JOB_H_

#include <functional>
#include <memory>
#include <utility>

#include "server/runtime/pool_job.h"

namespace pathfinder::test {

struct FakeJob final : PoolJob {
  Progress Run(size_t /*worker*/) override { return run(); }
  void Refuse(const absl::Status& why) override { refusal = why; }

  std::function<Progress()> run;
  absl::Status refusal;
};

inline std::shared_ptr<FakeJob> JobThat(std::function<void()> work) {
  auto job = std::make_shared<FakeJob>();
  job->run = [work = std::move(work)] {
    work();
    return PoolJob::Progress::kDone;
  };
  return job;
}

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SERVER_RUNTIME_FAKE_JOB_H_
