#include "python/native/rows.h"

#include <algorithm>
#include <string>
#include <vector>

#include "nanobind/stl/string.h"
#include "nanobind/stl/vector.h"

#include "engine/io/arrow/export.h"
#include "engine/io/arrow/import.h"
#include "engine/io/parquet/interval_survey.h"
#include "engine/io/table_writer.h"
#include "engine/storage/column_items.h"
#include "engine/types/exact_sum.h"
#include "python/native/capsules.h"
#include "python/native/failure.h"

namespace qe::python {
namespace {

// Reading rows may mean reading the disk, which can fail. The GIL stays held: at exit, Python would
// end a daemon thread in the middle of this code when it asked for the GIL again.
template <typename Work>
auto Reading(Work work) {
  return Checked(Guarded(nullptr, work));
}

HeldRows RowsFromColumns(const std::vector<std::string>& names, const std::vector<DataType>& types,
                         const nb::list& columns) {
  SpooledResult result;
  std::vector<Representation> arrays;
  std::ranges::transform(types, std::back_inserter(arrays),
                         [](DataType type) { return RepresentationOf(type); });
  result.pages = Pages(arrays);
  ColumnarBatch batch(arrays);
  for (size_t i = 0; i < names.size(); ++i) {
    result.columns.push_back({names[i], types.at(i)});
    FlatColumn& column = batch.columns[i];
    for (const nb::handle raw : columns[i]) column.PushValue(ValueOf(raw, types[i]));
    if (i > 0 && column.size() != batch.rows) throw nb::value_error("the columns differ in length");
    batch.rows = column.size();
  }
  if (batch.rows > 0) result.pages.Add(Page::Of(std::move(batch)));
  return {std::make_shared<const SpooledResult>(std::move(result))};
}

// A list of raw values for each column.
nb::list RawColumns(const HeldRows& rows, size_t begin, size_t end) {
  const SpooledResult& result = *rows.result;
  end = std::min(end, result.pages.rows());
  const ColumnarBatch batch =
      begin >= end ? ColumnarBatch() : Reading([&] { return result.pages.Slice(begin, end); });
  nb::list columns;
  for (size_t i = 0; i < result.columns.size(); ++i) {
    const DataType type = result.columns[i].type;
    nb::list values;
    for (size_t row = 0; row < batch.rows; ++row)
      values.append(RawOf(ItemAt(batch.columns[i], row, type), type));
    columns.append(values);
  }
  return columns;
}

std::vector<ArrowIntervals> PlainestIntervals(const SpooledResult& result) {
  parquet::IntervalSurvey survey(result.columns);
  if (survey.has_intervals())
    ResultPieces::Of(result).for_each([&](const ColumnarBatch& piece) { survey.Add(piece); });
  return survey.Forms();
}

// A DECIMAL becomes a BIGINT if all its values are such, and else a DOUBLE.
std::vector<ColumnDefinition> WithoutDecimals(const SpooledResult& result) {
  std::vector<ColumnDefinition> columns = result.columns;
  for (size_t i = 0; i < columns.size(); ++i) {
    DataType& type = columns[i].type;
    if (type.kind != TypeKind::kDecimal || type == kUbigint) continue;
    bool fits = type.scale == 0;
    for (size_t page = 0; fits && page < result.pages.list().size(); ++page) {
      const auto piece = result.pages.list()[page]->Read();
      for (size_t row = 0; fits && row < piece->rows; ++row)
        fits = kInt64Range.Contains(ItemAt(piece->columns[i], row, type).integer());
    }
    type = fits ? kBigint : kDouble;
  }
  return columns;
}

FlatColumn DecimalsAs(DataType to, const FlatColumn& column, DataType from) {
  FlatColumn converted(RepresentationOf(to));
  for (size_t row = 0; row < column.size(); ++row) {
    const Item item = ItemAt(column, row, from);
    const bool is_real = to == kDouble && !item.is_null();
    PushItem(is_real ? Item::Double(DecimalToDouble(item.integer(), from.scale)) : item, converted);
  }
  return converted;
}

NextPiece PiecesOf(std::shared_ptr<const SpooledResult> result,
                   std::vector<ColumnDefinition> columns) {
  return [result = std::move(result), columns = std::move(columns),
          next = size_t{0}]() mutable -> std::shared_ptr<const ColumnarBatch> {
    if (next == result->pages.rows()) return nullptr;
    const size_t end = std::min(next + kArrowSegmentRows, result->pages.rows());
    ColumnarBatch piece = result->pages.Slice(next, end);
    for (size_t i = 0; i < columns.size(); ++i) {
      if (const DataType from = result->columns[i].type; from != columns[i].type)
        piece.columns[i] = DecimalsAs(columns[i].type, piece.columns[i], from);
    }
    next = end;
    return std::make_shared<const ColumnarBatch>(std::move(piece));
  };
}

// Data frames know no interval of months, and pandas cannot compute with decimals.
nb::capsule StreamOf(const HeldRows& rows, bool has_plain_intervals, bool has_decimals) {
  auto stream = std::make_unique<OwnedStream>();
  Reading([&] {
    const SpooledResult& result = *rows.result;
    const std::vector columns = has_decimals ? result.columns : WithoutDecimals(result);
    ExportArrowStream(
        columns, PiecesOf(rows.result, columns), stream.get(),
        has_plain_intervals ? PlainestIntervals(result) : std::vector<ArrowIntervals>());
  });
  return CapsuleOf(std::move(stream));
}

std::string TableOf(const HeldRows& rows, size_t most_rows, size_t width) {
  return Reading([&] {
    std::string text;
    WriteTable(ResultPieces::Of(*rows.result), [&](std::string_view part) { text += part; },
               {most_rows, width});
    return text;
  });
}

}  // namespace

void DefineRows(nb::module_& module) {
  nb::class_<HeldRows>(module, "Rows")
      .def_static("from_columns", RowsFromColumns)
      .def("__len__", [](const HeldRows& rows) { return rows.result->pages.rows(); })
      .def("columns",
           [](const HeldRows& rows) {
             nb::list columns;
             for (const ColumnDefinition& column : rows.result->columns)
               columns.append(nb::make_tuple(column.name, column.type));
             return columns;
           })
      .def("raw_columns", RawColumns)
      .def("stream", StreamOf)
      .def("table", TableOf);
}

}  // namespace qe::python
