// Where a front end looks tables up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/catalog/file_source.h"
#include "engine/catalog/schema.h"

namespace qe {

// A query with a name. It is bound anew at each use.
struct View {
  std::string name;
  std::string query;
  std::vector<std::string> columns;  // New names for its first columns.
};

// A call of the table function promql. Times count milliseconds.
struct PromqlCall {
  std::string query;
  std::optional<int64_t> start;  // Without one, the session's times apply.
  int64_t end = 0;
  int64_t step = 0;  // 0 for an instant query.

  auto operator<=>(const PromqlCall&) const = default;
};

class Catalog {
 public:
  virtual ~Catalog() = default;

  // The names of the tables and views, as they were declared, in a stable order.
  virtual std::vector<std::string> TableNames() const = 0;
  // Those that differ from `name` at most in letter case, if there are any, and otherwise all.
  virtual std::vector<std::string> TableNamesFor(std::string_view /*name*/) const {
    return TableNames();
  }
  // `name` is one of TableNames(). Returns null unless it names a view.
  virtual const View* FindView(const std::string& name) const = 0;
  // `name` is one of TableNames(). Its file may be read now, and throw an `input` error.
  virtual TableSchemaPtr OpenTable(const std::string& name) = 0;
  virtual TableSchemaPtr OpenFile(const FileSource& source) = 0;
  // The query's answer as a table. By default, there are no series to ask.
  virtual TableSchemaPtr OpenPromql(const PromqlCall& call);
  // Says that the statement shows the types of columns that it does not read.
  virtual void NeedEveryType() {}
};

// The indexes of the declared names that a written one refers to: those spelled just so, or else,
// if it was not quoted, those that differ only in letter case.
std::vector<size_t> MatchName(std::string_view written, bool quoted,
                              std::span<const std::string> declared);

// "sales" for "data/sales.csv" and "data/sales.csv.gz".
std::string TableNameOfFile(const std::string& path);

}  // namespace qe
