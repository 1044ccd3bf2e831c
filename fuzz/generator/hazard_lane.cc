// Shapes in which a careless rule goes wrong, and which the other lanes come upon too rarely.
// Little else in these queries can fail or drop rows, so a difference is not drowned out.
#include "fuzz/generator/lanes.h"

namespace qe::fuzz {
namespace {

constexpr TypeKind kInteger = TypeKind::kBigint;

std::string Integer(QueryWriter& writer, const Source& source) {
  return writer.Named(source.scope.local, kInteger);
}

// An uncorrelated EXISTS or IN whose plan fails if a zero is there.
std::string FailingTest(QueryWriter& writer, const Source& owner) {
  const Source inner = writer.From(1);
  const bool is_in = writer.entropy().Percent(50);
  return Cat({is_in ? Integer(writer, owner) : "", writer.entropy().OneOf({" ", " NOT "}),
              is_in ? "IN" : "EXISTS", " (SELECT 1 / ", Integer(writer, inner), " FROM ", inner.sql,
              ")"});
}

std::string DecidedBranch(QueryWriter& writer) {
  const Source source = writer.From(1);
  return Cat({"SELECT a FROM ", source.sql, " WHERE (",
              writer.entropy().OneOf({"1 = 1 OR ", "1 = 0 AND "}), FailingTest(writer, source),
              ")"});
}

// The correlated subquery around it may never run, or have its errors masked.
std::string UnreachedSubquery(QueryWriter& writer) {
  const Source outer = writer.From(1);
  const Source middle = writer.From(1);
  const std::string key = outer.scope.local[0].sql;
  return Cat({"SELECT a FROM ", outer.sql, " WHERE ", key,
              writer.entropy().OneOf({" > 3", " IS NULL"}), " AND EXISTS (SELECT a FROM ",
              middle.sql, " WHERE a < ", key, " AND ", FailingTest(writer, middle), ")"});
}

std::string SignedZeroKey(QueryWriter& writer, const RandomTables& tables) {
  return Cat({"SELECT b, COUNT(*) FROM ", writer.Table(writer.entropy().Pick(tables.typed)).sql,
              " GROUP BY b HAVING 1e0 / b", writer.entropy().OneOf({" > 0", " < 0"})});
}

std::string ErrorOnExtendedRow(QueryWriter& writer, const RandomTables& tables) {
  const Source left = writer.Table(writer.entropy().Pick(tables.plain));
  const Source right = writer.Table(writer.entropy().Pick(tables.plain));
  const std::string divided = "2 / " + left.scope.local[0].sql;
  const std::string key = right.scope.local[0].sql;
  return Cat({"SELECT ", key, " FROM ", left.sql, " LEFT JOIN ", right.sql, " ON ",
              left.scope.local[0].sql, " > ", key, " WHERE ",
              writer.entropy().Percent(50) ? Cat({key, " < ", divided})
                                           : Cat({key, " > 0 AND ", divided, " > 0"})});
}

std::string NumberedJoins(QueryWriter& writer) {
  const Source source = writer.From(3);
  return Cat({"SELECT ROW_NUMBER() OVER () AS o0, ", source.scope.local.front().sql, " AS o1, ",
              source.scope.local.back().sql, " AS o2 FROM ", source.sql});
}

std::string Hazard(QueryWriter& writer, const RandomTables& tables, std::string_view mode) {
  if (mode == "decided-branch") return DecidedBranch(writer);
  if (mode == "unreached-subquery") return UnreachedSubquery(writer);
  if (mode == "signed-zero-key") return SignedZeroKey(writer, tables);
  if (mode == "extended-row") return ErrorOnExtendedRow(writer, tables);
  return NumberedJoins(writer);
}

}  // namespace

Lane HazardLane() {
  return {"hazard",
          {},
          false,
          Hazard,
          {"decided-branch", "unreached-subquery", "signed-zero-key", "extended-row",
           "numbered-joins"}};
}

}  // namespace qe::fuzz
