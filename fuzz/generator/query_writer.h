// Writes random SQL that binds by construction: every name comes from a scope, and every operand
// is asked for by its type.
#pragma once

#include <optional>
#include <vector>

#include "engine/functions/aggregate.h"
#include "fuzz/generator/tables.h"

namespace qe::fuzz {

inline constexpr TypeKind kInteger = TypeKind::kBigint;

// Something that an expression can name: a column, or in a grouped query an aggregate.
struct Term {
  std::string sql;
  TypeKind kind;
  std::string bare;  // The name without its qualifier, where that is unambiguous.
  bool has_null = false;
  bool is_column = true;
};

struct Scope {
  std::vector<Term> local;
  std::vector<Term> outer;

  // What a subquery here can see.
  std::vector<Term> Visible() const;
};

// The columns of a join.
Scope Beside(Scope left, const Scope& right);

// A FROM clause, or a query up to its HAVING, with what can be selected from it.
struct RowSource {
  std::string sql;
  Scope scope;
};

// The columns of a nested query. They are named a, b, c and so on, as those of the tables are.
using Kinds = std::vector<TypeKind>;

// What a lane may use beside columns, literals, comparisons, AND and OR.
struct Palette {
  bool computes = false;  // Functions, casts, CASE and the other predicates. Much of it can fail.
  bool all_types = false;
  int subquery_depth = 0;
  bool all_syntax = false;  // Every kind of join, aggregate, frame and subquery test.
  int table_depth = 0;      // Of queries in FROM.
};

// The state of one query that is being written. The Write functions of expressions.h, joins.h and
// the other headers here take it, and call each other.
class QueryWriter {
 public:
  QueryWriter(Entropy& entropy, const RandomTables& tables, Palette palette, uint64_t turn)
      : entropy_(entropy), tables_(tables), palette_(palette), turn_(turn) {}

  Entropy& entropy() const { return entropy_; }
  const RandomTables& tables() const { return tables_; }
  // Code that writes something nested lowers the palette's depths while it does so.
  Palette& palette() { return palette_; }
  // Rises with the seed, for a lane that goes through a list.
  uint64_t turn() const { return turn_; }
  // Returns a name that differs from every other in the query.
  std::string NewName(std::string_view prefix) { return Cat({prefix, std::to_string(names_++)}); }

  // The tables that WITH has named so far. FROM prefers them.
  std::vector<RandomTable>& shared() { return shared_; }
  void Share(RandomTable table) { shared_.push_back(std::move(table)); }

 private:
  Entropy& entropy_;
  const RandomTables& tables_;
  Palette palette_;
  uint64_t turn_;
  size_t names_ = 0;
  std::vector<RandomTable> shared_;
};

}  // namespace qe::fuzz
