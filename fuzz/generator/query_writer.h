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
struct Source {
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

class QueryWriter {
 public:
  QueryWriter(Entropy& entropy, const RandomTables& tables, Palette palette, uint64_t turn)
      : entropy_(entropy), tables_(tables), palette_(palette), turn_(turn) {}

  Entropy& entropy() const { return entropy_; }
  const RandomTables& tables() const { return tables_; }
  // Rises with the seed, for a lane that goes through a list.
  uint64_t turn() const { return turn_; }
  // Unlike any other in the query.
  std::string NewName(std::string_view prefix) { return Cat({prefix, std::to_string(names_++)}); }

  // expressions.cc
  TypeKind KindIn(const Scope& scope);
  // A literal if there is no such term.
  std::string Named(const std::vector<Term>& terms, TypeKind kind);
  std::string Operand(const Scope& scope, TypeKind kind, int depth);
  std::string Condition(const Scope& scope, int depth);
  std::string Conjuncts(const Scope& scope, size_t most);
  std::string Equality(const std::vector<Term>& left, const std::vector<Term>& right);
  std::string Comparator();

  // calls.cc
  std::string CallOf(const Function& function, const Scope& scope, int depth);

  // aggregates.cc
  Term Aggregate(const Scope& scope);
  // In a window there is no DISTINCT and no ORDER BY.
  Term AggregateOf(const AggregateContract& contract, const Scope& scope, bool in_window = false);
  Source Grouped(const Source& input);
  // `form` is ROLLUP, CUBE or GROUPING SETS.
  Source GroupedInSets(const Source& input, std::string_view form);

  // joins.cc
  Source Table(const RandomTable& table, std::vector<Term> outer = {});
  Source From(size_t tables, const std::vector<Term>& outer = {});
  // `keywords` are such as FULL JOIN or RIGHT ANTI JOIN.
  Source JoinOn(const Source& left, std::string_view keywords, const Source& right);
  Source JoinByName(const std::vector<Term>& outer, bool is_natural);
  Source JoinLaterally(const Source& left, const RandomTable& rows);

  // relations.cc
  Kinds AnyKinds();
  RandomTable AnyTable(const std::vector<Term>& outer);
  RandomTable Derived(const std::vector<Term>& outer);
  RandomTable Values(const std::vector<Term>& outer);
  RandomTable GenerateSeries(const std::vector<Term>& outer);
  // Of any shape, and without parentheses.
  std::string Query(const Kinds& kinds, const std::vector<Term>& outer);
  std::string Block(const Source& source, const Kinds& kinds);
  std::string SetOperation(std::string_view keywords, const Kinds& kinds,
                           const std::vector<Term>& outer);
  // "name AS (...)". From here on, FROM prefers the tables that were so defined.
  std::string Definition(const std::vector<Term>& outer);
  void Share(RandomTable table) { shared_.push_back(std::move(table)); }

  // selects.cc
  Source Where(Source from, size_t chance, size_t most_conjuncts);
  // With `items` first, and perhaps DISTINCT, ORDER BY and LIMIT.
  std::string Select(const Source& source, std::vector<std::string> items = {});
  std::string OrderKey(const std::string& key);

  // windows.cc
  // Over `window` if one is given, and otherwise over one of its own.
  Term WindowCall(const Scope& scope, const std::optional<std::string>& window = {});
  // What stands in the parentheses. `unit` is ROWS, RANGE or GROUPS, or empty for the default.
  std::string WindowOf(const Scope& scope, std::string_view unit);

  // subqueries.cc
  std::string ScalarSubquery(const Scope& scope, TypeKind kind);
  std::string SubqueryTest(const Scope& scope);
  // IN, NOT IN, or a comparison with ANY or ALL.
  std::string Quantifier();

 private:
  const RandomTable& StoredTable();
  std::string Computed(const Scope& scope, TypeKind kind, int depth);
  std::string Call(const Scope& scope, TypeKind kind, int depth);
  std::string SpecialForm(const Scope& scope, TypeKind kind, int depth);
  std::string Comparison(const Scope& scope, int depth);
  std::string OtherTest(const Scope& scope, int depth);
  std::string NullSafeTest(const Scope& scope, int depth);
  Term BasicAggregate(const Scope& scope);
  void AddAggregates(const Source& input, Source& grouped);
  Source AnyJoin(const Source& left, const std::vector<Term>& outer);
  std::string JoinCondition(const Scope& left, const Scope& right, const Scope& both);
  std::string SingleQuery(const Kinds& kinds, const std::vector<Term>& outer);
  Term WindowFunction(const Scope& scope);
  Source SubquerySource(const Scope& scope);
  std::string SubqueryBody(const Scope& scope, TypeKind kind, bool one_row);

  Entropy& entropy_;
  const RandomTables& tables_;
  Palette palette_;
  uint64_t turn_;
  size_t names_ = 0;
  std::vector<RandomTable> shared_;
};

// The functions that SQL can call, of those in the registry.
std::span<const Function* const> CallableFunctions();
std::span<const AggregateContract> CallableAggregates();

// A table whose rows a query or a table function gives.
RandomTable TableOf(std::string sql, const Kinds& kinds);

}  // namespace qe::fuzz
