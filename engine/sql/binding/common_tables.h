// The tables that WITH names.
//
// One that reads no outer column is bound once, and each use is a Ref. At the end, those with one
// use are put in its place, and the others run once, at the root of the statement's plan.
#pragma once

#include <deque>

#include "engine/sql/binding/context.h"

namespace qe::sql {

struct VisibleTable {
  enum class State : uint8_t {
    kBinding,  // Its query is being bound, so its name still means what it did outside.
    kRounds,   // Its recursive part is being bound, so its name means the round before.
    kShared,
    kPerUse,  // It depends on where it stands, so each use binds it again.
  };

  const CommonTable* syntax;
  bool recursive;
  const VisibleTable* next;  // The next table outward.
  Scope::Enclosing enclosing;
  std::string plan_name;

  State state = State::kBinding;
  Relation relation;
  int height = 0;
  mutable size_t reads_of_rounds = 0;

  // Call these before and after binding a recursive query's second part. EndRounds returns whether
  // that part read the table.
  void BeginRounds(const std::vector<Field>& fields, BindContext& context);
  bool EndRounds(BindContext& context);
};

// Makes a query's WITH tables visible while it lives.
class WithClause {
 public:
  WithClause(const Select& select, BindContext& context, Scope::Enclosing enclosing);
  ~WithClause() { context_.named.innermost = outside_; }
  WithClause(const WithClause&) = delete;
  WithClause& operator=(const WithClause&) = delete;

 private:
  BindContext& context_;
  const VisibleTable* outside_;
  std::deque<VisibleTable> tables_;
};

// Empty if no visible table has that name. Its columns get `binding`.
std::optional<Relation> UseCommonTable(const Name& name, const std::string& binding,
                                       BindContext& context, Scope::Enclosing enclosing);

OperatorPtr WithSharedTables(const OperatorPtr& root, const BindContext& context);

}  // namespace qe::sql
