#include "engine/io/parquet/interval_survey.h"

#include "engine/storage/column_items.h"
#include "engine/types/interval.h"

namespace qe::parquet {

IntervalSurvey::IntervalSurvey(std::span<const ColumnDefinition> columns)
    : columns_(columns.size()) {
  const auto without_interval = [](DataType leaf) { return leaf == kInterval ? kVarchar : leaf; };
  for (size_t i = 0; i < columns.size(); ++i) {
    if (MapLeafTypes(columns[i].type, without_interval) != columns[i].type)
      open_.push_back({i, columns[i].type});
  }
}

void IntervalSurvey::OpenColumn::Add(const Item& item, DataType its_type) {
  if (IsNested(its_type)) {
    size_t next = 0;
    for (const Item& child : Items(item)) Add(child, TypeOfItem(its_type, next++));
  }
  if (its_type != kInterval || item.is_null()) return;
  const Interval interval = Interval::Unpack(item.integer());
  has_calendar_days |= interval.calendar_days() != 0;
  has_clock_days |= interval.clock_days != 0;
  needs_text |= interval.months != 0 || interval.nanos % kNanosPerMicro != 0 ||
                !kInt64Range.Contains(interval.time() / kNanosPerMicro) ||
                (has_calendar_days && has_clock_days);
}

void IntervalSurvey::Add(const ColumnarBatch& piece) {
  for (OpenColumn& column : open_) {
    for (size_t row = 0; row < piece.rows && !column.needs_text; ++row)
      column.Add(ItemAt(piece.columns[column.index], row, column.type), column.type);
  }
}

std::vector<ArrowIntervals> IntervalSurvey::Forms() const {
  std::vector<ArrowIntervals> forms(columns_, ArrowIntervals::kDuration);
  for (const OpenColumn& column : open_) {
    if (column.has_calendar_days) forms[column.index] = ArrowIntervals::kDurationWithDays;
    if (column.needs_text) forms[column.index] = ArrowIntervals::kText;
  }
  return forms;
}

}  // namespace qe::parquet
