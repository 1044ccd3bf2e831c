#include "engine/io/csv/totals.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/types/value_text.h"

namespace qe {

ColumnSums::ColumnSums(const CsvLine& totals, const FileOptions& options) {
  for (size_t column = 0; column < totals.width(); ++column) {
    for (const Spelling spelling : {Spelling::kDecimalPoint, Spelling::kDecimalComma}) {
      Respeller respeller(spelling, options);
      const std::optional<std::string_view> plain =
          respeller.Plain(WithoutUnitSign(totals.fields[column]));
      if (!plain) continue;
      const size_t point = plain->find('.');
      const double unit = point == std::string_view::npos
                              ? 0
                              : std::pow(0.1, static_cast<double>(plain->size() - point - 1));
      const double total = *ParseDouble(*plain);
      sums_.push_back({column, std::move(respeller), total, unit});
    }
  }
}

void ColumnSums::Add(TextRow row) {
  ++rows_;
  for (Sum& sum : sums_) {
    const std::string bare = WithoutUnitSign(Trim(row[sum.column].text));
    if (const auto plain = sum.respeller.Plain(bare)) sum.sum += *ParseDouble(*plain);
  }
}

void ColumnSums::Merge(const ColumnSums& other) {
  rows_ += other.rows_;
  for (size_t i = 0; i < sums_.size(); ++i) sums_[i].sum += other.sums_[i].sum;
}

size_t ColumnSums::CountNumbers() const {
  std::set<size_t> columns;
  for (const Sum& sum : sums_) {
    if (sum.total != 0) columns.insert(sum.column);
  }
  return columns.size();
}

size_t ColumnSums::CountMatches() const {
  std::set<size_t> columns;
  for (const Sum& sum : sums_) {
    // A spreadsheet adds up first and rounds after, so its total can be off in the last digit.
    const double slack =
        std::min(sum.unit * std::sqrt(static_cast<double>(rows_)), std::abs(sum.total) / 1000) +
        std::abs(sum.total) * 1e-12;
    if (sum.total != 0 && std::abs(sum.sum - sum.total) <= slack) columns.insert(sum.column);
  }
  return columns.size();
}

}  // namespace qe
