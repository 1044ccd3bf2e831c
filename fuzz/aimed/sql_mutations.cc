// A mutation picks a place in the syntax tree and a form for it, and fills the form's blanks:
//
//   $0  what stood there                $1  one of its arguments
//   $a  a column in reach, as is $b     $o  a column of an enclosing query, if there is one
//   $t  a table                         $c  a column of $t, as is $d
//   $x  a new alias                     $n  a number from 0 to 3
//   $=  a comparison operator           $?  a condition       $!  nothing, or NOT
#include <map>

#include "engine/base/error.h"
#include "engine/sql/parsing/expr_parser.h"
#include "engine/sql/parsing/formatter.h"
#include "engine/sql/parsing/parser.h"
#include "fuzz/aimed/mutations.h"
#include "fuzz/aimed/sql_sites.h"

namespace qe::fuzz {
namespace {

using Forms = std::initializer_list<std::string_view>;

const Forms kNewValues = {"$a",
                          "$a",
                          "$o",
                          "$n",
                          "NULL",
                          "$1",
                          "1 / ($0)",
                          "1 / ($0)",
                          "1 / $a",
                          "1 / (($0) - $n)",
                          "($0) + $a",
                          "NULLIF($0, $n)",
                          "COALESCE($0, $n)",
                          "CASE WHEN $? THEN $0 END",
                          "CASE WHEN $? THEN $0 ELSE $n END",
                          "SUM($a)",
                          "COUNT(*)",
                          "(SELECT MAX($x.$c) FROM $t $x WHERE $x.$d $= $a)",
                          "(SELECT COUNT(*) FROM $t $x WHERE $x.$d $= $0)",
                          "(SELECT $x.$c FROM $t $x WHERE $x.$d = $a)",
                          "(SELECT SUM(1 / $x.$c) FROM $t $x WHERE $x.$d = $a)"};

const Forms kNewConditions = {"$a $= $n",
                              "$a $= $n",
                              "$a $= $b",
                              "$a = $b",
                              "$a $= $o",
                              "$a = $o",
                              "$a <> 0",
                              "$a IS $! NULL",
                              "$a IS $! DISTINCT FROM $b",
                              "COALESCE($a, $n) $= $n",
                              "1 / $a $= 0",
                              "1 / $a $= 0",
                              "1 / $a $= $b",
                              "1 / $o $= $a",
                              "1 / ($a - $n) > 0",
                              "$n $= 1",
                              "1 / 0 > 0",
                              "$! EXISTS (SELECT 1 FROM $t $x WHERE $x.$c = $a)",
                              "$! EXISTS (SELECT 1 / $x.$c FROM $t $x)",
                              "$a $! IN (SELECT $x.$c FROM $t $x)",
                              "$a $! IN (SELECT $x.$c FROM $t $x WHERE $x.$d = $b)"};

const Forms kChangedConditions = {
    "$?", "$?", "$1", "NOT ($0)", "($0) AND $?", "($0) AND $?", "$? AND ($0)", "($0) OR $?",
    "$? OR ($0)", "(($0) AND $?) OR (($0) AND $?)", "($0) IS $! TRUE",
    // It asks for the condition only on some rows, or never.
    "$? OR EXISTS (SELECT 1 FROM $t $x WHERE $x.$c $= 1 / $a AND ($0))"};

// Here $a and $b are columns of the table itself.
const Forms kNewTables = {"SELECT * FROM $0 WHERE $?",
                          "SELECT * FROM $0 WHERE $?",
                          "SELECT DISTINCT * FROM $0",
                          "SELECT * FROM $0 LIMIT $n",
                          "SELECT * FROM $0 ORDER BY $a LIMIT $n",
                          "SELECT * REPLACE (1 / $a AS $b) FROM $0",
                          "SELECT *, 1 / $a AS $x FROM $0",
                          "SELECT * REPLACE (COALESCE($a, $n) AS $a) FROM $0",
                          "SELECT * REPLACE (SUM($a) AS $a) FROM $0 GROUP BY ALL",
                          "SELECT * REPLACE (ROW_NUMBER() OVER () AS $a) FROM $0",
                          "SELECT * REPLACE (COUNT(*) OVER (PARTITION BY $b) AS $a) FROM $0",
                          "SELECT * FROM $0 UNION ALL SELECT * FROM $0",
                          "SELECT * FROM $0 EXCEPT ALL SELECT * FROM $0 WHERE $?",
                          "WITH $x AS (SELECT * FROM $0) SELECT * FROM $x"};

const Forms kNewItems = {"$a",       "1 / $a",      "ROW_NUMBER() OVER ()",
                         "COUNT(*)", "SUM(1 / $a)", "COUNT(*) OVER (PARTITION BY $a)"};

// Here $a and $b are the query's outputs.
const Forms kNewQueries = {"SELECT * FROM ($0) $x WHERE $?",
                           "SELECT $a FROM ($0) $x",
                           "SELECT COUNT(*) FROM ($0) $x",
                           "SELECT * FROM ($0) $x LIMIT $n",
                           "WITH $x AS ($0) SELECT * FROM $x LIMIT $n",
                           "SELECT $a, COUNT(*) AS n FROM ($0) $x GROUP BY $a HAVING $?"};

class SqlMutator {
 public:
  SqlMutator(Entropy& entropy, sql::Select& query, const Database& database)
      : entropy_(entropy), database_(database), sites_(query, database) {}

  // Returns whether the tree had a place of the kind that was drawn.
  bool Mutate() {
    switch (entropy_.Below(10)) {
      case 0:
      case 1:
      case 2: return Change(sites_.conditions, [&](sql::Expr& test) { MutateCondition(test); });
      case 3:
      case 4: return Change(sites_.values, [&](sql::Expr& value) { Replace(value, kNewValues); });
      case 5: return Change(sites_.joins, [&](sql::JoinClause& join) { MutateJoin(join); });
      case 6: return Change(sites_.tables, [&](sql::TableRef& table) { MutateTable(table); });
      default: return Change(sites_.selects, [&](sql::Select& select) { MutateSelect(select); });
    }
  }

 private:
  template <typename Node, typename Edit>
  bool Change(const std::vector<Site<Node>>& sites, Edit edit) {
    if (sites.empty()) return false;
    const Site<Node> site = entropy_.Pick(sites);
    columns_ = *site.columns;
    edit(*site.node);
    return true;
  }

  std::string AnyOf(const std::vector<std::string>& names) {
    return names.empty() ? "0" : entropy_.Pick(names);
  }

  // A blank other than $? and $n has one value throughout the form.
  std::string Filled(std::string_view form, std::map<char, std::string> values = {}) {
    const TableSchema& table = *database_[entropy_.Below(database_.size())].schema;
    const auto value_of = [&](char blank) -> std::string {
      switch (blank) {
        case 'o': return AnyOf(columns_.outer.empty() ? columns_.own : columns_.outer);
        case 't': return table.name;
        case 'c':
        case 'd': return table.columns[entropy_.Below(table.columns.size())].name;
        case 'x': return NewAlias();
        case 'n': return std::to_string(entropy_.Below(4));
        case '=': return entropy_.OneOf({"=", "<>", "<", "<=", ">", ">="});
        case '!': return entropy_.OneOf({"", "NOT"});
        case '?': return '(' + Filled(entropy_.OneOf(kNewConditions)) + ')';
        default: return AnyOf(columns_.own);
      }
    };
    std::string text;
    for (size_t at = 0; (at = form.find('$')) != std::string_view::npos;
         form.remove_prefix(at + 2)) {
      const char blank = form[at + 1];
      if (blank == '?' || blank == 'n' || !values.contains(blank)) values[blank] = value_of(blank);
      text += Cat({form.substr(0, at), values[blank]});
    }
    return Cat({text, form});
  }

  std::string NewAlias() { return "m" + std::to_string(entropy_.Below(1000)); }

  static sql::Expr ParsedExpr(const std::string& text) {
    sql::TokenStream tokens(text);
    return sql::ParseExpr(tokens);
  }
  static sql::Select ParsedQuery(const std::string& text) {
    return std::get<sql::Select>(sql::Parse(text));
  }
  sql::Expr NewCondition() { return ParsedExpr(Filled("$?")); }

  void Replace(sql::Expr& expr, Forms forms) {
    const sql::Expr& part = expr.args.empty() ? expr : expr.args[entropy_.Below(expr.args.size())];
    const std::string form = entropy_.OneOf(forms);
    expr = ParsedExpr(Filled(form, {{'0', sql::FormatExpr(expr)}, {'1', sql::FormatExpr(part)}}));
  }

  void MutateCondition(sql::Expr& test) {
    if (test.kind == sql::ExprKind::kInfix && entropy_.Percent(20)) {
      test.text = Filled("$=");
    } else {
      Replace(test, kChangedConditions);
    }
  }

  void MutateJoin(sql::JoinClause& join) {
    using enum sql::JoinType;
    join.type = entropy_.Pick(
        std::array{kInner, kLeft, kLeft, kRight, kCross, kFull, kLeftSemi, kLeftAnti});
    join.as_of = join.as_of && (join.type == kInner || join.type == kLeft);
    if (join.type == kCross) {
      join = {kCross, join.span, join.table};
    } else if (!join.on && join.using_columns.empty() && !join.natural) {
      join.on = NewCondition();
    }
  }

  // The table keeps its name and its columns.
  void MutateTable(sql::TableRef& table) {
    columns_ = {.own = sites_.OutputsOf(table)};
    if (entropy_.Percent(15)) {
      table = ParsedQuery(Filled("SELECT 1 FROM ($0 CROSS JOIN $t $x)",
                                 {{'0', sql::FormatTableRef(table)}}))
                  .from[0]
                  .first;
      return;
    }
    const std::string form = entropy_.OneOf(kNewTables);
    sql::Select derived = ParsedQuery(Filled(form, {{'0', sql::FormatTableRef(table)}}));
    table = {.kind = sql::TableKind::kSubquery,
             .subquery = std::make_shared<const sql::Select>(std::move(derived)),
             .alias = table.alias.value_or(table.name)};
  }

  void AddJoin(sql::Select& select) {
    const std::string form = entropy_.OneOf(
        {"SELECT 1 FROM $t CROSS JOIN $t $x", "SELECT 1 FROM $t JOIN $t $x ON $x.$c = $a",
         "SELECT 1 FROM $t JOIN $t $x ON $x.$c $= $a AND $x.$d = $b",
         "SELECT 1 FROM $t LEFT JOIN $t $x ON $x.$c = $a",
         "SELECT 1 FROM $t LEFT SEMI JOIN $t $x ON $x.$c = $a AND $x.$d = $b"});
    select.from.back().joins.push_back(ParsedQuery(Filled(form)).from[0].joins[0]);
  }

  void MutateSelect(sql::Select& select) {
    const size_t choice = entropy_.Below(11);
    if (choice == 0) {
      select.limit = select.limit ? std::nullopt : std::optional(ParsedExpr(Filled("$n")));
    } else if (choice <= 2 || select.from.empty()) {
      columns_ = {.own = sites_.OutputsOf(select)};
      const std::string form = entropy_.OneOf(kNewQueries);
      select = ParsedQuery(Filled(form, {{'0', sql::FormatQuery(select)}}));
    } else if (choice == 3) {
      select.distinct = !select.distinct;
    } else if (choice == 4) {
      select.items.push_back(
          {ParsedExpr(Filled(entropy_.OneOf(kNewItems))), sql::Name{NewAlias()}});
    } else if (choice == 5) {
      AddJoin(select);
    } else if (choice == 6) {
      select.having = NewCondition();
    } else if (choice == 7 && !select.group_by.empty()) {
      select.group_by.clear();
      select.items = {{ParsedExpr("COUNT(*)")}};
    } else if (choice == 8 && select.items.size() > 1) {
      select.items.erase(select.items.begin() + entropy_.Below(select.items.size()));
    } else if (choice == 9) {
      select.order_by = {{ParsedExpr(Filled("$a")), entropy_.Percent(50)}};
    } else {
      select.where = NewCondition();
    }
  }

  Entropy& entropy_;
  const Database& database_;
  SqlSites sites_;
  ColumnsInReach columns_;  // At the place that is being changed.
};

}  // namespace

std::string MutateSql(Entropy& entropy, const std::string& text, const Database& database) try {
  if (database.empty()) return text;
  sql::Select query = std::get<sql::Select>(sql::Parse(text));
  SqlMutator mutator(entropy, query, database);
  while (!mutator.Mutate()) {
  }
  return sql::FormatQuery(query);
} catch (const Error&) {
  return text;  // A form did not parse with these names in it.
}

}  // namespace qe::fuzz
