// Of the errors that threads meet in separate partitions, the one that a single pass in order would
// have raised.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>

#include "engine/base/error.h"

namespace qe::vectorized {

class EarliestError {
 public:
  // `rank` is the error's place in that pass: a row's position, or the number of a call.
  void Note(int64_t rank, const Error& error) {
    const std::lock_guard lock(mutex_);
    if (error_ && rank_ <= rank) return;
    rank_ = rank;
    error_ = error;
  }

  // The remaining methods are for when no thread is at work.
  bool has_error() const { return error_.has_value(); }
  // INT64_MAX if there is no error.
  int64_t rank() const { return rank_; }
  void RaiseIfAny() const {
    if (error_) throw Error(*error_);
  }

 private:
  std::mutex mutex_;
  int64_t rank_ = INT64_MAX;
  std::optional<Error> error_;
};

}  // namespace qe::vectorized
