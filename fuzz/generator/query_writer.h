// Writes random SQL that binds by construction: every name comes from a scope, and every operand
// is asked for by its type.
#pragma once

#include <vector>

#include "fuzz/generator/tables.h"

namespace qe::fuzz {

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

// A FROM clause, or a query up to its HAVING, with what can be selected from it.
struct Source {
  std::string sql;
  Scope scope;
};

// What a lane may use beside columns, literals, comparisons, AND and OR.
struct Palette {
  bool computes = false;  // Functions, casts, CASE and the other predicates. Much of it can fail.
  bool all_types = false;
  int subquery_depth = 0;
};

class QueryWriter {
 public:
  QueryWriter(Entropy& entropy, const RandomTables& tables, Palette palette)
      : entropy_(entropy), tables_(tables), palette_(palette) {}

  Entropy& entropy() const { return entropy_; }

  // expressions.cc
  TypeKind KindIn(const Scope& scope);
  // A literal if there is no such term.
  std::string Named(const std::vector<Term>& terms, TypeKind kind);
  std::string Operand(const Scope& scope, TypeKind kind, int depth);
  std::string Condition(const Scope& scope, int depth);
  std::string Conjuncts(const Scope& scope, size_t most);
  std::string Equality(const std::vector<Term>& left, const std::vector<Term>& right);
  Term Aggregate(const Scope& scope);

  // selects.cc
  Source Table(const RandomTable& table, std::vector<Term> outer = {});
  Source From(size_t tables, const std::vector<Term>& outer = {});
  Source Where(Source from, size_t chance, size_t most_conjuncts);
  Source Grouped(const Source& input);
  // With `items` first, and perhaps DISTINCT, ORDER BY and LIMIT.
  std::string Select(const Source& source, std::vector<std::string> items = {});
  std::string OrderKey(const std::string& key);

  // windows.cc
  std::string WindowCall(const Scope& scope);

  // subqueries.cc
  std::string ScalarSubquery(const Scope& scope, TypeKind kind);
  std::string SubqueryTest(const Scope& scope);

 private:
  std::string Computed(const Scope& scope, TypeKind kind, int depth);
  std::string Call(const Scope& scope, TypeKind kind, int depth);
  std::string Comparison(const Scope& scope, int depth);
  std::string OtherTest(const Scope& scope, int depth);
  std::string JoinCondition(const Scope& left, const Scope& right, const Scope& both);
  Source SubquerySource(const Scope& scope);
  std::string SubqueryBody(const Scope& scope, TypeKind kind, bool one_row);

  Entropy& entropy_;
  const RandomTables& tables_;
  Palette palette_;
  size_t aliases_ = 0;
};

}  // namespace qe::fuzz
