// The places in a query's syntax tree that a mutation can change, each with the columns in reach.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "engine/sql/parsing/ast.h"
#include "fuzz/generator/databases.h"

namespace qe::fuzz {

// Names as SQL. They are found by syntax alone, so a few may not bind.
struct ColumnsInReach {
  std::vector<std::string> own;
  std::vector<std::string> outer;
};

template <typename Node>
struct Site {
  Node* node;
  const ColumnsInReach* columns;
};

// It points into `query`, whose shared parts it makes the query's own.
class SqlSites {
 public:
  SqlSites(sql::Select& query, const Database& database);

  // The names of a query's or a table's columns.
  std::vector<std::string> OutputsOf(const sql::Select& query) const;
  std::vector<std::string> OutputsOf(const sql::TableRef& table) const;

  std::vector<Site<sql::Expr>> values;
  std::vector<Site<sql::Expr>> conditions;
  std::vector<Site<sql::Select>> selects;
  std::vector<Site<sql::TableRef>> tables;
  std::vector<Site<sql::JoinClause>> joins;

 private:
  void Visit(sql::Select& select, const ColumnsInReach& enclosing);
  void Visit(sql::FromItem& item, ColumnsInReach& columns);
  void Visit(sql::TableRef& table, ColumnsInReach& columns);
  void Visit(sql::Expr& expr, const ColumnsInReach& columns, bool is_condition);

  std::map<std::string, std::vector<std::string>> columns_by_table_;
  std::deque<ColumnsInReach> scopes_;
};

}  // namespace qe::fuzz
