#include "engine/plan/model/measurements.h"

#include "engine/base/error.h"

namespace qe {

Column SampledColumn(const TableSchema& table, size_t ordinal) {
  const ColumnDefinition& column = table.columns[ordinal];
  return {static_cast<ColumnId>(ordinal), "", column.name, column.type.Computed()};
}

bool Measurements::Has(size_t ordinal) const {
  return sample_ != nullptr ? sample_->Has(ordinal) : has_column_[ordinal];
}

std::optional<double> Measurements::Ask(const std::string& question,
                                        absl::FunctionRef<std::optional<double>()> measure) {
  const std::lock_guard lock(mutex_);
  if (const auto known = answers_.find(question); known != answers_.end()) return known->second;
  if (sample_ == nullptr) return std::nullopt;
  try {
    const std::optional<double> answer = measure();
    if (answer) answers_[question] = *answer;
    return answer;
  } catch (const Error& error) {
    // The query itself raises it, if it needs that row.
    if (error.category() == ErrorCategory::kInternal) throw;
    return std::nullopt;
  }
}

Measurements::Answers Measurements::answers() const {
  const std::lock_guard lock(mutex_);
  return answers_;
}

}  // namespace qe
