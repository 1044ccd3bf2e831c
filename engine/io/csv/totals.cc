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
    const std::optional<std::string_view> plain = sum.respeller.Plain(bare);
    if (!plain) continue;
    const double value = *ParseDouble(*plain);
    sum.sum += value;
    sum.least = std::min(sum.least, value);
    sum.most = std::max(sum.most, value);
  }
}

void ColumnSums::Merge(const ColumnSums& other) {
  rows_ += other.rows_;
  for (size_t i = 0; i < sums_.size(); ++i) {
    sums_[i].sum += other.sums_[i].sum;
    sums_[i].least = std::min(sums_[i].least, other.sums_[i].least);
    sums_[i].most = std::max(sums_[i].most, other.sums_[i].most);
  }
}

SumEvidence ColumnSums::Weigh(size_t label) const {
  std::set<size_t> numbers;
  std::set<size_t> matches;
  std::set<size_t> explained;
  bool has_long_match = false;
  bool has_near_match = false;
  for (const Sum& sum : sums_) {
    // A zero says nothing below a column of zeros or of nothing.
    if (sum.total == 0 && sum.least >= 0 && sum.most <= 0) continue;
    numbers.insert(sum.column);
    const double size = std::abs(sum.total);
    // A spreadsheet adds up first and rounds after, so its total can be off in the last digit.
    const double slack = std::min(sum.unit * std::sqrt(static_cast<double>(rows_)), size / 1000) +
                         std::max(size, sum.most) * 1e-12;
    // Rows that are numbered 1, 2, 3 add up by chance.
    const bool is_numbering = sum.column == 0 && rows_ == 2 && sum.least == 1 && sum.total == 3;
    const bool is_match = !is_numbering && std::abs(sum.sum - sum.total) <= slack;
    if (is_match) matches.insert(sum.column);
    const double unit = sum.unit == 0 ? 1 : sum.unit;
    has_long_match |= is_match && size >= 100 * unit;
    has_near_match |=
        !is_numbering &&
        std::abs(sum.sum - sum.total) <= std::min(unit * static_cast<double>(rows_) / 2, size / 50);
    if (is_match || sum.column < label || (sum.least <= sum.total && sum.total <= sum.most))
      explained.insert(sum.column);
  }
  return {rows_,
          numbers.size(),
          matches.size(),
          numbers.size() - explained.size(),
          (rows_ > 1 && matches.size() > 1) || (rows_ > 2 && has_long_match),
          has_near_match};
}

}  // namespace qe
