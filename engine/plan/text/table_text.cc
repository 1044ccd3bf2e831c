#include "engine/plan/text/table_text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/catalog/observed_facts.h"
#include "engine/plan/model/measurements.h"
#include "engine/plan/text/notation.h"

namespace qe {
namespace {

// The type in which a fact's bounds are written. Those of text are lengths.
DataType BoundType(const TableSchema& table, const ObservedFact& fact) {
  const bool counts =
      fact.kind == ObservedFact::Kind::kRows || IsHeldAsBytes(table.columns[fact.column].type);
  return counts ? kBigint : table.columns[fact.column].type.Computed();
}

class TableReader {
 public:
  TableReader(Cursor& cursor, uint64_t version) : cursor_(cursor), has_facts_(version >= 2) {}

  TableInHeader Read() && {
    ReadDefinition();
    const bool lacks_rows = has_facts_ && cursor_.Accept("without rows");
    if (!lacks_rows && cursor_.Accept("path=")) ReadFileSource();
    cursor_.ExpectLineEnd();
    while (has_facts_ && cursor_.Sees("observed")) ReadFact();
    if (lacks_rows) ReadEstimates();
    while (!lacks_rows && !table_.file && cursor_.Accept("row")) ReadRow();
    return std::move(table_);
  }

 private:
  const std::vector<ColumnDefinition>& columns() const { return table_.schema.columns; }

  void ReadDefinition() {
    table_.schema.name = cursor_.ReadName();
    cursor_.Expect("(");
    do {
      if (has_facts_ && AcceptConstraint()) continue;
      ColumnDefinition& column = table_.schema.columns.emplace_back(
          ColumnDefinition{cursor_.ReadName(), cursor_.ReadType(), cursor_.Accept("NOT NULL")});
      if (has_facts_ && cursor_.Accept("DEFAULT")) column.default_sql = cursor_.ReadQuoted('\'');
      ordinals_.try_emplace(column.name, columns().size() - 1);
    } while (cursor_.Accept(","));
    cursor_.Expect(")");
  }

  bool AcceptConstraint() {
    TableSchema& schema = table_.schema;
    if (cursor_.Accept("UNIQUE (")) {
      schema.unique_keys.push_back(ReadKeyColumns());
    } else if (cursor_.Accept("PRIMARY KEY (")) {
      schema.primary_key = schema.unique_keys.size();
      for (const size_t column : schema.unique_keys.emplace_back(ReadKeyColumns()))
        schema.columns[column].not_null = true;
    } else if (cursor_.Accept("FOREIGN KEY (")) {
      ForeignKey& key = schema.foreign_keys.emplace_back(ForeignKey{ReadKeyColumns()});
      cursor_.Expect("REFERENCES");
      key.parent = cursor_.ReadName();
      for (size_t i = 0; i < key.columns.size(); ++i) {
        cursor_.Expect(i == 0 ? "(" : ",");
        key.parent_columns.push_back(cursor_.ReadName());
      }
      cursor_.Expect(")");
    } else if (cursor_.Accept("CHECK (")) {
      schema.checks.push_back(cursor_.ReadQuoted('\''));
      cursor_.Expect(")");
    } else {
      return false;
    }
    return true;
  }

  // Reads through the closing parenthesis.
  std::vector<size_t> ReadKeyColumns() {
    std::vector<size_t> key;
    do {
      const uint32_t begin = cursor_.Position();
      key.push_back(ReadColumn());
      if (std::ranges::count(key, key.back()) > 1)
        Fail(ErrorCategory::kBind, cursor_.Since(begin), "a key has each column only once");
    } while (cursor_.Accept(","));
    cursor_.Expect(")");
    return key;
  }

  size_t ReadColumn() {
    const uint32_t begin = cursor_.Position();
    const std::string name = cursor_.ReadName();
    const auto found = ordinals_.find(name);
    if (found == ordinals_.end())
      Fail(ErrorCategory::kBind, cursor_.Since(begin), "the table has no column '{}'", name);
    return found->second;
  }

  void ReadFileSource() {
    table_.file = {cursor_.ReadQuoted('\'')};
    while (cursor_.Accept("path=")) table_.file->more_paths.push_back(cursor_.ReadQuoted('\''));
    while (!cursor_.Sees("\n") && !cursor_.Sees("--") && !cursor_.AtEnd()) {
      const uint32_t begin = cursor_.Position();
      const std::string_view name = cursor_.ReadWord();
      cursor_.Expect("=");
      try {
        table_.file->options.Set(name, cursor_.ReadQuoted('\''));
      } catch (const Error& error) {
        throw error.OrAt(cursor_.Since(begin));
      }
    }
    // Types that were inferred from earlier rows must not round later ones.
    if (has_facts_ && !table_.file->options.exact) table_.file->options.exact = true;
  }

  // A cell is read as its column's type, however it is spelled.
  Value ReadCell(DataType type) {
    const uint32_t begin = cursor_.Position();
    const std::optional<TypedValue> literal = cursor_.AcceptLiteral();
    if (!literal) cursor_.FailExpecting("a literal");
    if (literal->value.is_null()) return {};
    std::optional<Value> value = ParseValue(FormatValue(literal->value, literal->type), type);
    if (!value) Fail(ErrorCategory::kBind, cursor_.Since(begin), "expected {}", NameOf(type));
    return *std::move(value);
  }

  void ReadRow() {
    std::vector<Value>& row = table_.rows.emplace_back();
    for (const ColumnDefinition& column : columns()) {
      cursor_.Expect(row.empty() ? "(" : ",");
      row.push_back(ReadCell(column.type));
    }
    cursor_.Expect(")");
    cursor_.ExpectLineEnd();
  }

  void ReadFact() {
    using enum ObservedFact::Kind;
    const uint32_t begin = cursor_.Position();
    cursor_.Expect("observed");
    constexpr std::array<std::string_view, 3> kSubjects = {"rows", "col(", "length("};
    const std::string_view subject = kSubjects[cursor_.ExpectOneOf(kSubjects)];
    ObservedFact fact{kRows};
    if (subject != "rows") {
      fact = {kRange, ReadColumn()};
      cursor_.Expect(")");
    }
    if (subject == "col(" && cursor_.Accept("unique")) {
      fact.kind = kUnique;
    } else if (subject == "col(" && cursor_.Accept("not null")) {
      fact.kind = kNotNull;
    } else {
      const DataType type = fact.kind == kRows ? kBigint : columns()[fact.column].type;
      if (type == kDouble || IsHeldAsBytes(type) != (subject == "length(")) {
        Fail(ErrorCategory::kBind, cursor_.Since(begin), "a {} has no such range", NameOf(type));
      }
      fact.range = ReadRange(BoundType(table_.schema, fact),
                             fact.kind == kRows ? Range{0, kMaxRows} : RangeOf(type));
    }
    table_.facts.push_back(fact);
    table_.fact_spans.push_back(cursor_.Since(begin));
    cursor_.ExpectLineEnd();
  }

  Range ReadRange(DataType type, Range possible) {
    const uint32_t begin = cursor_.Position();
    cursor_.Expect("between");
    const Value min = ReadCell(type);
    cursor_.Expect("and");
    const Value max = ReadCell(type);
    if (min.is_null() || max.is_null() || min.integer() > max.integer() ||
        !possible.Contains(Range{min.integer(), max.integer()}))
      Fail(ErrorCategory::kBind, cursor_.Since(begin), "this is no possible range");
    return {min.integer(), max.integer()};
  }

  // The facts give the rest of the statistics.
  void ReadEstimates() {
    TableStatistics& statistics = table_.schema.statistics.emplace();
    for (const ColumnDefinition& column : columns())
      statistics.columns.push_back({.range = RangeOf(column.type)});
    for (const auto& [kind, column, range] : table_.facts) {
      if (kind == ObservedFact::Kind::kRange) statistics.columns[column].range = range;
      if (kind == ObservedFact::Kind::kUnique) statistics.columns[column].unique = true;
    }
    table_.schema.trusted = table_.facts;
    cursor_.Expect("estimate");
    cursor_.Expect("rows=");
    statistics.rows = std::min(cursor_.ReadCount(), kMaxRows);
    const uint64_t sampled_rows =
        cursor_.Accept("sample=") ? std::min(cursor_.ReadCount(), statistics.rows) : 0;
    cursor_.ExpectLineEnd();
    std::vector<bool> is_sampled(columns().size());
    while (cursor_.Accept("estimate")) {
      cursor_.Expect("col(");
      const size_t ordinal = ReadColumn();
      ColumnStatistics& column = statistics.columns[ordinal];
      cursor_.Expect(")");
      cursor_.Expect("nulls=");
      column.nulls = std::min(cursor_.ReadCount(), statistics.rows);
      cursor_.Expect("distinct=");
      column.distinct = ReadAmount();
      is_sampled[ordinal] = cursor_.Accept("sampled");
      cursor_.ExpectLineEnd();
    }
    Measurements::Answers answers;
    while (cursor_.Accept("measured")) {
      const std::string question = cursor_.ReadQuoted('"');
      cursor_.Expect("=");
      answers[question] = ReadAmount();
      cursor_.ExpectLineEnd();
    }
    if (sampled_rows > 0)
      statistics.measurements =
          std::make_shared<Measurements>(sampled_rows, std::move(is_sampled), std::move(answers));
  }

  double ReadAmount() {
    const Value amount = ReadCell(kDouble);
    if (amount.is_null() || !std::isfinite(amount.real()) || amount.real() < 0)
      cursor_.FailExpecting("a count");
    return amount.real();
  }

  Cursor& cursor_;
  bool has_facts_;
  TableInHeader table_;
  std::map<std::string, size_t> ordinals_;
};

}  // namespace

TableInHeader ReadTableText(Cursor& cursor, uint64_t version) {
  return TableReader(cursor, version).Read();
}

std::string PrintTableDefinition(const TableSchema& table) {
  std::string parts = Joined(table.columns, ", ", [](const ColumnDefinition& column) {
    return PrintName(column.name) + ' ' + PrintType(column.type) +
           (column.not_null ? " NOT NULL" : "") +
           (column.default_sql.empty() ? "" : " DEFAULT " + QuoteEscaped(column.default_sql, '\''));
  });
  const auto name_of = [&](size_t column) { return PrintName(table.columns[column].name); };
  for (size_t key = 0; key < table.unique_keys.size(); ++key) {
    parts += fmt::format(", {} ({})", table.primary_key == key ? "PRIMARY KEY" : "UNIQUE",
                         Joined(table.unique_keys[key], ", ", name_of));
  }
  for (const auto& [columns, parent, parent_columns] : table.foreign_keys) {
    parts += fmt::format(", FOREIGN KEY ({}) REFERENCES {} ({})", Joined(columns, ", ", name_of),
                         PrintName(parent), Joined(parent_columns, ", ", PrintName));
  }
  for (const std::string& check : table.checks)
    parts += fmt::format(", CHECK ({})", QuoteEscaped(check, '\''));
  return fmt::format("table {} ({})", PrintName(table.name), parts);
}

std::string PrintFileSource(const FileSource& source) {
  std::string text;
  for (const std::string& path : source.AllPaths()) text += " path=" + QuoteEscaped(path, '\'');
  FileOptions options = source.options;
  if (options.exact == true) options.exact.reset();  // That is the default in plan text.
  for (const auto& [name, value] : options.Settings())
    text += fmt::format(" {}={}", name, QuoteEscaped(value, '\''));
  return text;
}

std::string PrintFact(const TableSchema& table, const ObservedFact& fact) {
  const auto between = [&] {
    const DataType type = BoundType(table, fact);
    return fmt::format("between {} and {}", PrintCell(Value::Integer(fact.range.min), type),
                       PrintCell(Value::Integer(fact.range.max), type));
  };
  const auto name = [&] { return PrintName(table.columns[fact.column].name); };
  switch (fact.kind) {
    case ObservedFact::Kind::kRows: return "rows " + between();
    case ObservedFact::Kind::kNotNull: return fmt::format("col({}) not null", name());
    case ObservedFact::Kind::kUnique: return fmt::format("col({}) unique", name());
    case ObservedFact::Kind::kRange: break;
  }
  const bool is_text = IsHeldAsBytes(table.columns[fact.column].type);
  return fmt::format("{}({}) {}", is_text ? "length" : "col", name(), between());
}

std::string PrintFacts(const TableSchema& table, std::span<const ObservedFact> facts) {
  return Joined(facts, "", [&](const ObservedFact& fact) {
    return fmt::format("  observed {}\n", PrintFact(table, fact));
  });
}

std::string PrintTableWithoutRows(const TableSchema& table) {
  const Measurements* measured = table.statistics->measurements.get();
  std::string text =
      fmt::format("{} without rows\n{}  estimate rows={}{}\n", PrintTableDefinition(table),
                  PrintFacts(table, ObservedFactsOf(table)), table.statistics->rows,
                  measured == nullptr ? "" : fmt::format(" sample={}", measured->rows()));
  for (size_t i = 0; i < table.columns.size(); ++i) {
    const ColumnStatistics& column = table.statistics->columns[i];
    text += fmt::format("  estimate col({}) nulls={} distinct={}{}\n",
                        PrintName(table.columns[i].name), column.nulls, column.distinct,
                        measured != nullptr && measured->Has(i) ? " sampled" : "");
  }
  if (measured == nullptr) return text;
  for (const auto& [question, answer] : measured->answers())
    text += fmt::format("  measured {} = {}\n", QuoteEscaped(question, '"'), answer);
  return text;
}

}  // namespace qe
