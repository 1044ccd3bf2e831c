// What all the parts of one statement share while it is bound.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/sql/binding/binder.h"
#include "engine/sql/binding/declared_keys.h"
#include "engine/sql/binding/nesting.h"
#include "engine/sql/binding/statement_columns.h"

namespace qe::sql {

struct VisibleTable;

// The WITH queries and views of a statement. common_tables.h works with these.
struct NamedQueries {
  // A WITH query that does not depend on where it is used.
  struct Shared {
    std::string name;
    OperatorPtr plan;
  };

  // `name`, with a number after it if the statement's plan has that name already.
  std::string UniquePlanName(const std::string& name);

  const VisibleTable* innermost = nullptr;
  std::vector<Shared> shared;  // Each reads only those before it.
  std::set<std::string> plan_names;
  size_t reads_of_rounds = 0;  // By the recursive queries that are being bound.
  std::vector<std::string> open_views;
};

// Tells a statement's calls of random() apart by the address of their syntax. So syntax that the
// binder makes, such as a view's, is kept here: a later node could otherwise get the same address.
class SyntaxStore {
 public:
  const Select& Keep(Select query) { return queries_.emplace_back(std::move(query)); }
  const Expr& Keep(Expr expr) { return exprs_.emplace_back(std::move(expr)); }
  const WindowSpec& Keep(WindowSpec window) { return windows_.emplace_back(std::move(window)); }
  // Numbers the calls from 0, in the order in which they are first passed here.
  int64_t NumberOfRandomCall(const Expr& call) {
    return random_calls_.try_emplace(&call, random_calls_.size()).first->second;
  }

 private:
  std::deque<Select> queries_;
  std::deque<Expr> exprs_;
  std::deque<WindowSpec> windows_;
  std::map<const Expr*, int64_t> random_calls_;
};

// Null for UTC.
const TimeZone* SessionZoneOf(const BindOptions& options);

struct BindContext {
  Catalog& catalog;
  const BindOptions& options;
  const TimeZone* session_zone = SessionZoneOf(options);
  StatementColumns columns{session_zone};
  DeclaredKeys keys;
  NamedQueries named;
  SyntaxStore syntax;
  Nesting nesting;
  // In a statement that converts zones, now() and a count since 1970 are instants even if the
  // session is in UTC. As plain timestamps, AT TIME ZONE would take them for local times.
  bool wants_instants = false;
  bool has_read_clock = false;  // Set by now() and the functions that are made of it.
};

// MakeOperator, which throws if the plan grows too deep.
OperatorPtr MakeBound(Operator::Payload payload, std::vector<OperatorPtr> inputs, Span span,
                      Order order = Order::kArbitrary);

}  // namespace qe::sql
