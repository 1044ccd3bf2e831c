// Correlated subqueries. A mode is the shape of the subquery; how it is correlated, what is asked
// of it and where it stands are drawn.
#include "fuzz/generator/aggregates.h"
#include "fuzz/generator/expressions.h"
#include "fuzz/generator/joins.h"
#include "fuzz/generator/lanes.h"
#include "fuzz/generator/relations.h"
#include "fuzz/generator/selects.h"
#include "fuzz/generator/subqueries.h"
#include "fuzz/generator/windows.h"

namespace qe::fuzz {
namespace {

// A query of one column, named a.
struct Body {
  std::string sql;
  TypeKind kind;
  bool has_one_row = false;
};

class CorrelatedQueryWriter {
 public:
  CorrelatedQueryWriter(QueryWriter& writer, const Scope& owner)
      : writer_(writer), entropy_(writer.entropy()), owner_(owner), outer_(owner.Visible()) {}

  // A scalar subquery, EXISTS, IN, ANY or ALL.
  Term Expression(std::string_view mode) {
    const Body body = BodyOf(mode);
    const std::string sql = Cat({"(", body.sql, ")"});
    if (entropy_.Percent(body.has_one_row ? 80 : 15)) return {sql, body.kind};
    if (entropy_.Percent(35))
      return {Cat({entropy_.OneOf({"(EXISTS ", "(NOT EXISTS "}), sql, ")"}), TypeKind::kBoolean};
    return {
        Cat({"(", WriteOperand(writer_, owner_, body.kind, 1), WriteQuantifier(writer_), sql, ")"}),
        TypeKind::kBoolean};
  }

  std::string Test(std::string_view mode) {
    const Term term = Expression(mode);
    if (term.kind == TypeKind::kBoolean) return term.sql;
    if (entropy_.Percent(15)) return term.sql + " IS NULL";
    return Cat({term.sql, WriteComparator(writer_), WriteOperand(writer_, owner_, term.kind, 1)});
  }

  Body BodyOf(std::string_view mode) {
    if (mode == "any-query") {
      const TypeKind kind = PickKind(writer_, owner_);
      return {WriteQuery(writer_, {kind}, outer_), kind};
    }
    if (mode == "set") {
      const auto side = [&] { return Selecting(Rows(), kInteger).sql; };
      return {
          Cat({side(), entropy_.OneOf({" UNION ALL ", " UNION ", " INTERSECT ", " EXCEPT ALL "}),
               side()}),
          kInteger};
    }
    RowSource rows = mode == "join" ? JoinedRows() : Rows();
    if (mode == "nested")
      rows.sql += " AND " + CorrelatedQueryWriter(writer_, rows.scope)
                                .Test(entropy_.OneOf({"rows", "count", "aggregate"}));
    if (mode == "count") return Selecting(rows, Count(rows), true);
    if (mode == "aggregate") return Selecting(rows, WriteAggregate(writer_, rows.scope), true);
    if (mode == "window") return Selecting(rows, WriteWindowCall(writer_, rows.scope), false);
    if (mode == "grouped") rows = WriteGrouped(writer_, rows);
    Body body = Selecting(rows, PickKind(writer_, rows.scope));
    if (mode == "distinct") body.sql.insert(std::string_view("SELECT").size(), " DISTINCT");
    if (mode == "limit") {
      body.has_one_row = entropy_.Percent(60);
      if (entropy_.Percent(70))
        body.sql += " ORDER BY " + WriteOrderKey(writer_, entropy_.Pick(rows.scope.local).sql);
      body.sql +=
          Cat({body.has_one_row ? " LIMIT 1" : " LIMIT 2", entropy_.OneOf({"", "", " OFFSET 1"})});
    }
    return body;
  }

 private:
  std::string Correlation(const Scope& inner) {
    const TypeKind kind = PickKind(writer_, inner);
    const auto compared = [&](const std::string& comparator) {
      return Cat({WriteOperand(writer_, {inner.local}, kind, 1), comparator,
                  WriteOperand(writer_, {outer_}, kind, 1)});
    };
    const auto key = [&] { return WriteEquality(writer_, outer_, inner.local); };
    switch (entropy_.Below(10)) {
      case 1:
      case 2: return compared(WriteComparator(writer_));
      case 3: return compared(" = ");
      case 4: return Cat({key(), " AND ", compared(WriteComparator(writer_))});
      case 5: return Cat({"(", key(), " OR ", WriteCondition(writer_, inner, 0), ")"});
      case 6:
        return Cat({key(), " AND ",
                    WriteCondition(writer_, entropy_.Percent(50) ? inner : Scope{outer_}, 1)});
      default: return key();
    }
  }

  // Writes a FROM clause and a correlated WHERE.
  RowSource Rows() {
    RowSource rows = WriteFrom(writer_, 1, outer_);
    rows.sql += " WHERE " + Correlation(rows.scope);
    return rows;
  }

  RowSource JoinedRows() {
    RowSource rows = WriteFrom(writer_, 2, outer_);
    const bool has_on = rows.sql.find("CROSS JOIN") == std::string::npos;
    rows.sql +=
        Cat({has_on && entropy_.Percent(50) ? " AND " : " WHERE ", Correlation(rows.scope)});
    return rows;
  }

  // These are not NULL for an empty group.
  Term Count(const RowSource& rows) {
    const std::string column = WriteName(writer_, rows.scope.local, kInteger);
    const std::string outer = WriteName(writer_, outer_, kInteger);
    const std::array counts = {std::string("COUNT(*)"),
                               Cat({"COUNT(", column, ")"}),
                               Cat({"COUNT(DISTINCT ", column, ")"}),
                               Cat({"COALESCE(MAX(", column, "), ", outer, ")"}),
                               Cat({"COUNT(*) FILTER (WHERE ", column, " < ", outer, ") + 1"}),
                               std::string("6 / COUNT(*)")};
    return {entropy_.Pick(counts), kInteger};
  }

  Body Selecting(const RowSource& rows, TypeKind kind) {
    return Selecting(rows, {WriteOperand(writer_, rows.scope, kind, 1), kind}, false);
  }

  Body Selecting(const RowSource& rows, const Term& item, bool aggregates) {
    const bool has_having = aggregates && entropy_.Percent(15);
    return {Cat({"SELECT ", item.sql, " AS a FROM ", rows.sql,
                 has_having ? Cat({" HAVING COUNT(*)", WriteComparator(writer_), "1"}) : ""}),
            item.kind, aggregates};
  }

  QueryWriter& writer_;
  Entropy& entropy_;
  Scope owner_;
  std::vector<Term> outer_;
};

std::string Owner(QueryWriter& writer, std::string_view mode) {
  Entropy& entropy = writer.entropy();
  RowSource source = WriteFrom(writer, entropy.Percent(15) ? 2 : 1);
  const auto test = [&] { return CorrelatedQueryWriter(writer, source.scope).Test(mode); };
  const auto value = [&] {
    return CorrelatedQueryWriter(writer, source.scope).Expression(mode).sql;
  };
  const auto other = [&] { return WriteCondition(writer, source.scope, 1); };
  switch (entropy.Below(12)) {
    case 0:
    case 1: source.sql += " WHERE " + test(); break;
    case 2: source.sql += Cat({" WHERE ", other(), " AND ", test()}); break;
    case 3:
      source.sql += Cat({" WHERE ", entropy.Percent(30) ? test() : other(), " OR ", test()});
      break;
    case 4:
      return WriteSelect(writer, source, {Cat({"CASE WHEN ", other(), " THEN ", value(), " END"})});
    case 5: {
      const Term key = entropy.Pick(source.scope.local);
      source.scope.local = {key};
      source.sql += Cat({" GROUP BY ", key.sql, " HAVING ", test()});
      break;
    }
    case 6: return Cat({"SELECT COUNT(", value(), ") AS o0 FROM ", source.sql});
    case 7: {
      const RowSource right = WriteFrom(writer, 1);
      source =
          WriteJoinOn(writer, source, entropy.OneOf({"JOIN", "LEFT JOIN", "FULL JOIN"}), right);
      source.sql += " AND " + test();
      break;
    }
    case 8: {
      const Body body = CorrelatedQueryWriter(writer, source.scope).BodyOf(mode);
      source = WriteJoinLaterally(writer, source, TableOf(Cat({"(", body.sql, ")"}), {body.kind}));
      return WriteSelect(writer, source, {source.scope.local.back().sql});
    }
    case 9:
      return Cat(
          {"SELECT ", source.scope.local[0].sql, " FROM ", source.sql, " ORDER BY ", value()});
    default: return WriteSelect(writer, source, {value()});
  }
  return WriteSelect(writer, source);
}

}  // namespace

Lane UnnestingLane() {
  return {"unnesting", kAllSyntax, Breadth::kVaried,
          ModesOf(Owner, {"rows", "count", "aggregate", "grouped", "distinct", "limit", "window",
                          "set", "join", "nested", "any-query"})};
}

}  // namespace qe::fuzz
