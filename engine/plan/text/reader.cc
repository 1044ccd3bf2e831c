#include "engine/plan/text/reader.h"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/plan/promql/node_text.h"
#include "engine/plan/properties/properties.h"
#include "engine/plan/text/notation.h"
#include "engine/plan/text/tree_reader.h"
#include "engine/types/histogram_text.h"

namespace qe {
namespace {

struct FirstLine {
  uint64_t version;
  Language language;
  Stage stage;
};

FirstLine ReadFirstLine(Cursor& cursor) {
  if (!cursor.Accept("plan")) cursor.FailExpecting("plan text, which starts with 'plan version='");
  cursor.Expect("version=");
  const uint32_t begin = cursor.Position();
  const uint64_t version = cursor.ReadCount();
  if (version < 1 || version > kPlanTextVersion) {
    FailUnsupported(cursor.Since(begin), fmt::format("plan text version {}", version));
  }
  cursor.Expect("lang=");
  const auto language = static_cast<Language>(cursor.ExpectOneOf(kLanguageNames));
  cursor.Expect("stage=");
  const auto stage = static_cast<Stage>(cursor.ExpectOneOf(kStageNames));
  cursor.ExpectLineEnd();
  return {version, language, stage};
}

// Version 1 says only that a sample is a histogram. Its count and its sum are then NaN.
std::optional<NativeHistogram> AcceptHistogram(Cursor& cursor) {
  if (cursor.is_version_1 && cursor.Accept("histogram")) {
    NativeHistogram unknown;
    unknown.count = unknown.sum = NAN;
    return unknown;
  }
  if (!cursor.Sees("{{")) return std::nullopt;
  const uint32_t begin = cursor.Position();
  ParsedHistogram parsed = ParseHistogram(cursor.ReadThrough("}}"));
  if (!parsed.problem.empty())
    Fail(ErrorCategory::kParse, cursor.Since(begin), "{}", parsed.problem);
  return std::move(parsed.histogram);
}

TimeSeries ReadSeries(Cursor& cursor) {
  TimeSeries series{promql::ReadLabels(cursor)};
  if (cursor.is_version_1) cursor.Accept("start-times");  // It does not say what they are.
  cursor.Expect("samples=[");
  cursor.ReadList("]", [&] {
    const uint32_t begin = cursor.Position();
    const int64_t time = promql::ReadInstant(cursor);
    if (!series.times.empty() && time <= series.times.back())
      Fail(ErrorCategory::kInput, cursor.Since(begin), "a series' times must rise");
    cursor.Expect("=");
    HistogramPtr histogram;
    if (std::optional<NativeHistogram> read = AcceptHistogram(cursor))
      histogram = std::make_shared<const NativeHistogram>(*std::move(read));
    const double value = histogram != nullptr     ? SampleOf(histogram)
                         : cursor.Accept("stale") ? StaleMarker()
                                                  : promql::ReadSampleValue(cursor);
    series.Append(time, value, cursor.Accept("since") ? promql::ReadInstant(cursor) : kNoStartTime);
  });
  return series;
}

SeriesSource ReadSeriesSource(Cursor& cursor, uint64_t version) {
  SeriesSource source{cursor.ReadQuoted('\'')};
  // A plan of version 1 was written for labels and NaNs just as its files spell them.
  if (version == 1) source.options = {.stale_markers = false, .normalize_labels = false};
  while (!cursor.Sees("\n") && !cursor.Sees("--") && !cursor.AtEnd()) {
    const uint32_t begin = cursor.Position();
    const std::string_view name = cursor.ReadWord();
    cursor.Expect("=");
    try {
      source.options.Set(name, cursor.ReadQuoted('\''));
    } catch (const Error& error) {
      throw error.OrAt(cursor.Since(begin));
    }
  }
  return source;
}

OperatorPtr ReadPromql(Cursor& cursor, uint64_t version,
                       absl::FunctionRef<SeriesSchemaPtr(SeriesInHeader)> open_series) {
  SeriesInHeader header;
  while (cursor.Accept("series")) {
    if (cursor.Accept("path=")) {
      header.paths.push_back(ReadSeriesSource(cursor, version));
    } else {
      header.series.push_back(ReadSeries(cursor));
    }
    cursor.ExpectLineEnd();
  }
  OperatorPtr root = ReadTree(cursor, open_series(std::move(header)));
  if (root->properties().kind != ResultKind::kAnswer)
    Fail(ErrorCategory::kBind, root->span(), "a PromQL plan starts with a Request");
  return root;
}

OperatorPtr ReadSql(Cursor& cursor, uint64_t version,
                    absl::FunctionRef<TableSchemaPtr(TableInHeader)> open_table,
                    std::span<const Function* const> added_functions) {
  std::map<std::string, TableSchemaPtr> tables;
  for (uint32_t begin = cursor.Position(); cursor.Accept("table"); begin = cursor.Position()) {
    const Span span = cursor.Since(begin);
    TableInHeader table = ReadTableText(cursor, version);
    TableSchemaPtr& opened = tables[table.schema.name];
    if (opened != nullptr) Fail(ErrorCategory::kBind, span, "the header has this table twice");
    try {
      opened = open_table(std::move(table));
    } catch (const Error& error) {
      throw error.OrAt(span);
    }
  }
  OperatorPtr root = ReadTree(cursor, std::move(tables), added_functions);
  if (root->columns().empty()) Fail(ErrorCategory::kBind, root->span(), "a result needs a column");
  return root;
}

}  // namespace

Plan ReadPlan(std::string_view text, absl::FunctionRef<TableSchemaPtr(TableInHeader)> open_table,
              absl::FunctionRef<SeriesSchemaPtr(SeriesInHeader)> open_series,
              std::span<const Function* const> added_functions) {
  Cursor cursor(text);
  const auto [version, language, stage] = ReadFirstLine(cursor);
  cursor.is_version_1 = version == 1;
  OperatorPtr root = language == Language::kSql
                         ? ReadSql(cursor, version, open_table, added_functions)
                         : ReadPromql(cursor, version, open_series);
  cursor.Expect("end");
  cursor.ExpectLineEnd();
  if (!cursor.AtEnd()) cursor.FailExpecting("nothing after 'end'");
  return {std::move(root), stage};
}

}  // namespace qe
