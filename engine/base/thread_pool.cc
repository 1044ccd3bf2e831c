#include "engine/base/thread_pool.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <numeric>
#include <system_error>
#include <thread>
#include <tuple>
#include <vector>

#include "fmt/core.h"

#include "engine/base/control_groups.h"
#include "engine/base/meter.h"
#include "engine/base/watch.h"

namespace qe {
namespace {

using Task = absl::FunctionRef<void(size_t, size_t)>;

// Waking a thread takes longer than most gaps between two jobs of one query last.
template <typename Condition>
void SpinBriefly(Condition is_over) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
  while (!is_over() && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
}

class Job {
 public:
  // With a `stride`, worker w takes w, w + stride and so on; with 0, whatever comes next.
  Job(size_t count, Task task, size_t stride)
      : count_(count), task_(task), stride_(stride), failed_index_(count) {}

  // Whether it is done once no thread is at work on it.
  bool IsHandedOut() const { return stride_ == 0 || started_ == std::min(count_, stride_); }

  void Work(size_t worker) {
    const Watch::Scope scope(watch_);
    if (worker < count_) ++started_;
    for (size_t index = stride_ == 0 ? next_++ : worker; index < failed_index_;
         index = stride_ == 0 ? next_++ : index + stride_) {
      RunTask(index, worker);
    }
  }

  void Simulate(size_t workers) {
    for (size_t round = 0; round < failed_index_; round += workers) {
      for (size_t worker = workers; worker-- > 0;) {
        if (round + worker < failed_index_) RunTask(round + worker, worker);
      }
    }
  }

  // A job of one task may start jobs of its own, which are then the ones that are timed.
  void Time(size_t workers, ThreadPool::Timing& timing) {
    if (count_ <= 1) return Work(0);
    std::vector<std::chrono::duration<double>> busy(workers);
    for (size_t index = 0; index < failed_index_; ++index) {
      const auto idlest = std::ranges::min_element(busy);
      const auto start = std::chrono::steady_clock::now();
      RunTask(index, idlest - busy.begin());
      *idlest += std::chrono::steady_clock::now() - start;
    }
    const std::chrono::duration<double> total = std::reduce(busy.begin(), busy.end());
    timing.in_shared_jobs += total;
    timing.saved += total - std::ranges::max(busy);
  }

  void RethrowEarliestFailure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void RunTask(size_t index, size_t worker) try {
    Checkpoint();
    task_(index, worker);
  } catch (...) {
    const std::lock_guard lock(mutex_);
    if (index < failed_index_) {
      failed_index_ = index;
      failure_ = std::current_exception();
    }
  }

  const size_t count_;
  const Task task_;
  const size_t stride_;
  Watch* const watch_ = Watch::Current();
  std::atomic<size_t> next_ = 0;
  std::atomic<size_t> started_ = 0;
  std::mutex mutex_;
  std::atomic<size_t> failed_index_;
  std::exception_ptr failure_;
};

}  // namespace

size_t UsableCores() {
  const size_t quota = OwnControlGroupLimits().cores.value_or(SIZE_MAX);
  cpu_set_t allowed{};
  const size_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : std::thread::hardware_concurrency();
  return std::clamp<size_t>(cores, 1, quota);
}

class ThreadPool::Workers {
 public:
  explicit Workers(size_t size) : size_(size), spins_(size > 1 && size <= UsableCores()) {}
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  size_t size() const { return size_; }
  pid_t process() const { return process_; }

  void Run(Job& job, size_t wanted) {
    while (threads_.size() + 1 < std::min(wanted, size_)) StartThread();
    {
      const std::lock_guard lock(mutex_);
      job_ = &job;
      ++jobs_posted_;
    }
    posted_.notify_all();
    job.Work(0);
    if (spins_) SpinBriefly([&] { return busy_ == 0; });
    std::unique_lock lock(mutex_);
    idle_.wait(lock, [&] { return busy_ == 0 && job.IsHandedOut(); });
    job_ = nullptr;
  }

 private:
  void StartThread() {
    try {
      threads_.emplace_back([this, worker = threads_.size() + 1] { Serve(worker); });
    } catch (const std::system_error&) {
      throw Stopped{fmt::format("out of memory or threads: cannot start thread {} of {}",
                                threads_.size() + 2, size_)};
    }
  }

  void Serve(size_t worker) {
    uint64_t jobs_seen = 0;
    std::unique_lock lock(mutex_);
    while (true) {
      posted_.wait(lock,
                   [&] { return stopping_ || (job_ != nullptr && jobs_seen != jobs_posted_); });
      if (stopping_) return;
      jobs_seen = jobs_posted_;
      Job& job = *job_;
      ++busy_;
      lock.unlock();
      job.Work(worker);
      lock.lock();
      if (--busy_ == 0) idle_.notify_one();
      if (!spins_) continue;
      lock.unlock();
      SpinBriefly([&] { return jobs_posted_ != jobs_seen; });
      lock.lock();
    }
  }

  const size_t size_;
  const pid_t process_ = getpid();
  const bool spins_;  // Only with a core for each thread.
  std::vector<std::thread> threads_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable idle_;
  Job* job_ = nullptr;
  std::atomic<uint64_t> jobs_posted_ = 0;
  std::atomic<size_t> busy_ = 0;
  bool stopping_ = false;
};

ThreadPool::ThreadPool(size_t threads, Dealing dealing)
    : workers_(std::make_unique<Workers>(threads > 0 ? threads : UsableCores())),
      dealing_(dealing) {}

ThreadPool::~ThreadPool() { AbandonIfForked(); }

// A child process has none of its parent's threads, so it can neither wake nor join them.
bool ThreadPool::AbandonIfForked() {
  if (workers_->process() == getpid()) return false;
  std::ignore = workers_.release();
  return true;
}

size_t ThreadPool::size() const { return workers_->size(); }

void ThreadPool::ForEach(size_t count, Task task) {
  if (Meter* meter = Meter::Current()) {
    // Waiting for the other threads is nobody's work.
    const Meter::Scope waiting(nullptr);
    return ForEach(count, [&](size_t index, size_t worker) {
      const Meter::Scope working(meter);
      task(index, worker);
    });
  }
  Job job(count, task, dealing_ == Dealing::kInTurn ? size() : 0);
  if (dealing_ == Dealing::kSimulated) {
    job.Simulate(size());
  } else if (dealing_ == Dealing::kTimed) {
    job.Time(size(), timing_);
  } else if (count > 1 && size() > 1) {
    if (const size_t threads = size(); AbandonIfForked())
      workers_ = std::make_unique<Workers>(threads);
    workers_->Run(job, count);
  } else {
    job.Work(0);
  }
  job.RethrowEarliestFailure();
}

}  // namespace qe
