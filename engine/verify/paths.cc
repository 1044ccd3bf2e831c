#include "engine/verify/paths.h"

#include <cmath>

#include "engine/interpreter/promql/interpreter.h"
#include "engine/types/metric_text.h"

namespace qe {

ColumnarBatch BatchOf(const PromqlResult& result) {
  ColumnarBatch batch(
      std::array{Representation::kString, Representation::kInt64, Representation::kDouble});
  const auto add_text = [&](const std::string& text) {
    batch.PushRow(std::array{Value::String(text), Value(), Value()});
  };
  if (result.type == PromqlResult::Type::kString) add_text(result.text);
  for (const TimeSeries& series : result.series) {
    const Value name = Value::String(FormatSeriesName(series.labels));
    for (size_t i = 0; i < series.values.size(); ++i) {
      const double value = std::isnan(series.values[i]) ? NAN : series.values[i];
      // A histogram's text follows the series' name.
      const Value text = IsHistogram(series.values[i])
                             ? Value::String(name.string() + ' ' + FormatPoint(series.values[i]))
                             : name;
      batch.PushRow(std::array{text, Value::Integer(series.times[i]), Value::Double(value)});
    }
  }
  for (const std::string& warning : result.warnings) add_text(warning);
  for (const std::string& info : result.infos) add_text(info);
  return batch;
}

Outcome OutcomeOnOracle(const Operator& plan, const Tables& tables, Observer& observer) {
  return OutcomeOf([&] {
    return LanguageOf(plan) == Language::kSql ? Interpret(plan, tables, &observer)
                                              : BatchOf(InterpretPromql(plan, tables, &observer));
  });
}

}  // namespace qe
