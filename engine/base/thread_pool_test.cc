#include "engine/base/thread_pool.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <string>
#include <vector>

#include "gtest/gtest.h"

namespace qe {
namespace {

TEST(ThreadPool, TheDefaultSizeHeedsAffinity) {
  cpu_set_t before{};
  ASSERT_EQ(sched_getaffinity(0, sizeof before, &before), 0);
  cpu_set_t one{};
  CPU_SET(sched_getcpu(), &one);
  ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
  EXPECT_EQ(ThreadPool(0).size(), 1U);
  sched_setaffinity(0, sizeof before, &before);
}

TEST(ThreadPool, RunsEachIndexOnce) {
  ThreadPool pool(4);
  for (const size_t count : {0, 1, 3, 1000}) {
    std::vector<std::atomic<int>> runs(count);
    pool.ForEach(count, [&](size_t index, size_t worker) { runs[index] += worker < 4 ? 1 : 2; });
    EXPECT_TRUE(std::ranges::all_of(runs, [](int times) { return times == 1; }));
  }
}

TEST(ThreadPool, DealsInTurnIfAsked) {
  ThreadPool pool(3, ThreadPool::Dealing::kInTurn);
  for (int round = 0; round < 200; ++round) {
    std::vector<size_t> workers(round % 6, 9);
    pool.ForEach(workers.size(), [&](size_t index, size_t worker) { workers[index] = worker; });
    for (size_t index = 0; index < workers.size(); ++index) ASSERT_EQ(workers[index], index % 3);
  }
}

TEST(ThreadPool, TheEarliestFailureWinsAndAllBeforeItFinish) {
  ThreadPool pool(4);
  for (int round = 0; round < 200; ++round) {
    std::atomic<int> finished = 0;
    try {
      pool.ForEach(100, [&](size_t index, size_t) {
        if (index >= 40) throw std::runtime_error(std::to_string(index));
        ++finished;
      });
      FAIL() << "nothing was thrown";
    } catch (const std::runtime_error& error) {
      ASSERT_STREQ(error.what(), "40");
    }
    ASSERT_EQ(finished, 40);
  }
}

TEST(ThreadPool, SimulatedThreadsTakeTurnsLastFirstAndStopAtTheEarliestFailure) {
  ThreadPool pool(3, ThreadPool::Dealing::kSimulated);
  std::vector<std::pair<size_t, size_t>> ran;
  try {
    pool.ForEach(9, [&](size_t index, size_t worker) {
      ran.emplace_back(index, worker);
      if (index >= 4) throw std::runtime_error(std::to_string(index));
    });
    FAIL() << "no task failed";
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "4");
  }
  EXPECT_EQ(ran, (decltype(ran){{2, 2}, {1, 1}, {0, 0}, {5, 2}, {4, 1}, {3, 0}}));
}

}  // namespace
}  // namespace qe
