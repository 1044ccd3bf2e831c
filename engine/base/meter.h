// Attributes time and memory to whatever a thread is working for, such as one operator of a plan.
//
// Each thread has one current meter, or none. A Scope switches to another and back, so an operator
// is not charged for the time that it spends inside the operator that takes its rows. A thread pool
// passes the current meter on to its tasks.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>

namespace qe {

class Meter {
 public:
  class Scope {
   public:
    // A null `meter` charges nobody.
    explicit Scope(Meter* meter) : outer_(SwitchTo(meter)) {}
    ~Scope() { SwitchTo(outer_); }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Meter* outer_;
  };

  static Meter* Current();
  // Tells the current meter, if any, of memory that was allocated, or if negative freed.
  static void NoteBytes(ptrdiff_t bytes);

  // Summed over all threads.
  std::chrono::nanoseconds time() const { return std::chrono::nanoseconds(nanoseconds_); }
  // The most by which its allocations were ever ahead of what it had freed.
  size_t peak_bytes() const { return peak_bytes_; }

 private:
  // Returns the meter that was current.
  static Meter* SwitchTo(Meter* next);

  std::atomic<int64_t> nanoseconds_ = 0;
  std::atomic<ptrdiff_t> bytes_ = 0;
  std::atomic<ptrdiff_t> peak_bytes_ = 0;
};

}  // namespace qe
