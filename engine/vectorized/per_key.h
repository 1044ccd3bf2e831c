// A correlated subplan runs on the asking thread, once for each distinct outer key.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "engine/base/hash.h"
#include "engine/vectorized/execution.h"

namespace qe::vectorized {

// The values of a subplan's correlation.
using OuterKey = std::vector<Value>;

OuterKey OuterKeyAt(std::span<const Vector> correlation, size_t row);

class SubplanRunner {
 public:
  SubplanRunner(const Subplan& subplan, const Execution& execution)
      : subplan_(subplan), execution_(execution), shared_(execution.shared) {}

  ColumnarBatch Run(const OuterKey& key) const;

 private:
  const Subplan& subplan_;
  const Execution& execution_;
  SharedRows shared_;  // A snapshot, since a With further down may hide a name while it runs.
};

// The answers so far, which all threads share. An Answer's size() counts its values.
template <typename Answer>
class PerKey {
 public:
  explicit PerKey(VectorSettings settings) : settings_(settings) {}

  std::shared_ptr<const Answer> For(const OuterKey& key, absl::FunctionRef<Answer()> compute) {
    Entry& entry = EntryOf(key);
    const std::lock_guard lock(entry.mutex);
    if (entry.answer != nullptr) return entry.answer;
    auto answer = std::make_shared<const Answer>(compute());
    // Many values for each key could take quadratic memory. Single ones stay, so that a result may
    // point into them.
    if (key.empty() || answer->size() <= 1 ||
        settings_.Takes(FastPath::kAnswerKept, kept_.fetch_add(answer->size()) < kMostValuesKept))
      entry.answer = answer;
    return answer;
  }

 private:
  static constexpr size_t kMostValuesKept = size_t{1} << 20;

  struct Entry {
    std::mutex mutex;
    std::shared_ptr<const Answer> answer;
  };

  struct KeyHash {
    size_t operator()(const OuterKey& key) const {
      uint64_t hash = 0;
      for (const Value& value : key) hash = HashCombine(hash, value.Hash());
      return hash;
    }
  };

  Entry& EntryOf(const OuterKey& key) {
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = entries_.try_emplace(key);
    if (is_new) {
      for (const Value& value : key) held_.Add(value.held_bytes());
      held_.Add(sizeof *entry + sizeof(Answer));
    }
    return entry->second;
  }

  VectorSettings settings_;
  std::atomic<size_t> kept_ = 0;
  std::mutex mutex_;
  std::unordered_map<OuterKey, Entry, KeyHash> entries_;
  Charge held_;
};

}  // namespace qe::vectorized
