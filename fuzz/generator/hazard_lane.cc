// Shapes in which a careless rule goes wrong, and which the other lanes come upon too rarely.
// Little else in these queries can fail or drop rows, so a difference is not drowned out.
#include "fuzz/generator/expressions.h"
#include "fuzz/generator/joins.h"
#include "fuzz/generator/patterns.h"

namespace qe::fuzz {
namespace {

std::string Integer(QueryWriter& writer, const RowSource& source) {
  return WriteName(writer, source.scope.local, kInteger);
}

// An uncorrelated EXISTS or IN whose plan fails if a zero is there.
std::string FailingTest(QueryWriter& writer, const RowSource& owner) {
  const RowSource inner = WriteFrom(writer, 1);
  const bool is_in = writer.entropy().Percent(50);
  return Cat({is_in ? Integer(writer, owner) : "", writer.entropy().OneOf({" ", " NOT "}),
              is_in ? "IN" : "EXISTS", " (SELECT 1 / ", Integer(writer, inner), " FROM ", inner.sql,
              ")"});
}

std::string DecidedBranch(QueryWriter& writer) {
  const RowSource source = WriteFrom(writer, 1);
  return Cat({"SELECT a FROM ", source.sql, " WHERE (",
              writer.entropy().OneOf({"1 = 1 OR ", "1 = 0 AND "}), FailingTest(writer, source),
              ")"});
}

// The correlated subquery around it may never run, or have its errors masked.
std::string UnreachedSubquery(QueryWriter& writer) {
  const RowSource outer = WriteFrom(writer, 1);
  const RowSource middle = WriteFrom(writer, 1);
  const std::string key = outer.scope.local[0].sql;
  return Cat({"SELECT a FROM ", outer.sql, " WHERE ", key,
              writer.entropy().OneOf({" > 3", " IS NULL"}), " AND EXISTS (SELECT a FROM ",
              middle.sql, " WHERE a < ", key, " AND ", FailingTest(writer, middle), ")"});
}

std::string SignedZeroKey(QueryWriter& writer) {
  return Cat({"SELECT b, COUNT(*) FROM ",
              WriteTable(writer, writer.entropy().Pick(writer.tables().typed)).sql,
              " GROUP BY b HAVING 1e0 / b", writer.entropy().OneOf({" > 0", " < 0"})});
}

std::string ErrorOnExtendedRow(QueryWriter& writer) {
  const RowSource left = WriteTable(writer, writer.entropy().Pick(writer.tables().plain));
  const RowSource right = WriteTable(writer, writer.entropy().Pick(writer.tables().plain));
  const std::string divided = "2 / " + left.scope.local[0].sql;
  const std::string key = right.scope.local[0].sql;
  return Cat({"SELECT ", key, " FROM ", left.sql, " LEFT JOIN ", right.sql, " ON ",
              left.scope.local[0].sql, " > ", key, " WHERE ",
              writer.entropy().Percent(50) ? Cat({key, " < ", divided})
                                           : Cat({key, " > 0 AND ", divided, " > 0"})});
}

std::string NumberedJoins(QueryWriter& writer) {
  const RowSource source = WriteFrom(writer, 3);
  return Cat({"SELECT ROW_NUMBER() OVER () AS o0, ", source.scope.local.front().sql, " AS o1, ",
              source.scope.local.back().sql, " AS o2 FROM ", source.sql});
}

std::vector<Pattern> SubqueryHazards() {
  return {
      {"unasked-subquery",
       "SELECT CASE WHEN l.a $C $N THEN (SELECT SUM(1 / r.b) FROM t0 r WHERE r.a = l.a) END FROM "
       "$T l"},
      {"failing-operand",
       "SELECT 1 / l.a$A(SELECT DISTINCT r.a FROM $U r WHERE r.a $C l.a AND l.a <> 0) FROM $T l"},
      {"signed-zero-outer",
       "SELECT (SELECT COUNT(*) FILTER (WHERE r.b < 1 / l.b) FROM $W r) FROM (SELECT b FROM $W "
       "UNION ALL VALUES (0e0), (-0e0)) l"},
      {"prefix-with-subquery",
       "SELECT 1 / l.a, (SELECT COUNT(*) FROM $U r WHERE r.a $C l.a) FROM $T l LIMIT $N"},
      {"prefix-of-shared", "WITH c AS (SELECT 1 / a AS x FROM $T) SELECT x FROM c LIMIT $N"},
  };
}

// Each is written for IN or EXISTS, with and without NOT, as each of the four has its own rule.
std::vector<Pattern> SemiJoinHazards() {
  return {
      {"masked-operand", "SELECT a FROM $T l WHERE a <> 0 AND 1 / a $E IN (SELECT a FROM $U)"},
      {"masked-correlated-operand",
       "SELECT a FROM $T l WHERE a <> 0 AND 1 / a $E IN (SELECT b FROM t0 r WHERE r.a = l.a)"},
      {"unasked-row", "SELECT a FROM s2 l WHERE $S (SELECT 1 / a FROM $U r WHERE r.a = l.a)"},
      {"beyond-keys",
       "SELECT a FROM $T l WHERE $S (SELECT b FROM t0 r WHERE r.a = l.a AND r.b $C l.a)"},
      // Under OR, its division keeps the outer subquery from becoming a join.
      {"unreached-set",
       "SELECT a FROM s1 l WHERE a = 1 OR EXISTS (SELECT 1 FROM t0 WHERE a < 1 / (l.a - 1) AND $S "
       "(SELECT 1 / (a - 1) FROM s2))"},
  };
}

std::vector<Pattern> JoinHazards() {
  return {
      {"failing-on", "SELECT l.a FROM $T l $J $U r ON 1 / l.a > r.a WHERE l.a <> 0"},
      {"masked-above-join",
       "SELECT l.a FROM $T l $J s2 r ON l.a = r.a WHERE 1 / l.a > 0 AND COALESCE(r.a, 0) > 0"},
      {"masked-in-on", "SELECT l.a FROM $T l $J $U r ON l.a = r.a + 9 AND 1 / r.a > 0"},
      {"extended-row-kept", "SELECT l.a FROM $T l $J $U r ON l.a = r.a WHERE r.a IS NULL"},
      {"numbered-product",
       "SELECT ROW_NUMBER() OVER (), l.a, m.a FROM s3 l, s3 m, s3 r WHERE l.a / 4 = r.a / 4 AND "
       "m.a = 4 - r.a"},
      {"outer-in-chain", "SELECT l.a FROM $T l JOIN $U r ON l.a = r.a LEFT JOIN s1 s ON s.a = r.a"},
      {"failing-lower-join",
       "SELECT l.a FROM $T l $J $U r ON 1 / l.a > r.a JOIN s1 s ON s.a = l.a"},
  };
}

std::vector<Pattern> ProductHazards() {
  return {
      {"empty-factor",
       "SELECT q FROM (SELECT 1 / l.a AS q, r.a FROM $T l, $U r WHERE r.a > $N + 2) d WHERE q = a"},
      {"signed-zero-on",
       "SELECT l.b, r.a FROM $W l LEFT JOIN (s2 r CROSS JOIN s1 s) ON (1 / l.b > 0) = (r.a > 1) "
       "AND "
       "(l.a IS NULL) = (s.a > 1)"},
      {"masked-product-key",
       "SELECT l.a FROM s3 l CROSS JOIN s2 m LEFT SEMI JOIN $U r ON l.a = 1 / r.a AND m.a = r.a"},
      {"prefix-with-product",
       "SELECT l.a FROM (SELECT a, 1 / (a - 3) AS q FROM s3) l LEFT SEMI JOIN (s2 r CROSS JOIN s3 "
       "s) "
       "ON l.a = r.a AND l.a = s.b LIMIT $N"},
  };
}

std::vector<Pattern> GroupHazards() {
  return {
      {"global-group", "SELECT COUNT(*) FROM $T HAVING $N $C 1 AND COUNT(*) $C $N"},
      {"failing-group", "SELECT SUM(1 / a) FROM $T GROUP BY a HAVING a $C $N"},
      {"masked-by-group", "SELECT a FROM $T GROUP BY a HAVING 1 / a > 0 AND MAX(a) <> 0"},
  };
}

// A table is worth grouping before a join if its rows repeat, or if the join repeats them.
std::vector<Pattern> EarlyGroupHazards() {
  constexpr std::string_view kMany =
      "CREATE TABLE many AS SELECT a, b FROM t0, generate_series(1, 6);\n";
  return {
      {"failing-part",
       "SELECT r.a, MAX(1 / l.a) FROM $T l JOIN many r ON l.a = r.a + 1 GROUP BY r.a",
       {},
       kMany},
      {"failing-many",
       "SELECT l.a, MAX(1 / r.b) FROM $T l JOIN many r ON l.a = r.a GROUP BY l.a",
       {},
       kMany},
      {"distinct-parts",
       "SELECT r.a, l.a, COUNT(DISTINCT l.b) FROM (VALUES (1, 1), (1, 1), (1, 1), (1, 1), (2, 1), "
       "(2, 1)) l(a, b), (VALUES (1), (2), (3), (4), (5), (6), (7), (8)) r(a) GROUP BY r.a, l.a"},
      {"padded-parts",
       "SELECT l.a, COUNT(*) FROM $T l $J many r ON l.a = r.a GROUP BY l.a",
       {},
       kMany},
      {"long-rollup",
       "SELECT a, b, COUNT(*), MAX(a) FROM t0 WHERE a $C $N GROUP BY ROLLUP (a, a > 0, a > 1, a < "
       "0, "
       "b)"},
      {"observed-rollup",
       "SELECT STRING_AGG(CAST(n AS VARCHAR), ',') FROM (SELECT COUNT(*) AS n FROM t0 GROUP BY "
       "ROLLUP (a, a > 0, a > 1, a < 0, b))"},
      {"shared-groups",
       "SELECT CASE WHEN n IN (1, 9) THEN b END, a, COUNT(*) FROM t0, (VALUES (1), (2), (3), (4), "
       "(5), "
       "(6)) r(n) GROUP BY 1, 2"},
      {"keyless-part",
       "SELECT r.a, COUNT(*) FROM $T l, (VALUES (1), (2), (3), (4), (5)) r(a) WHERE l.a > $N GROUP "
       "BY r.a"},
      {"signed-zero-part",
       "SELECT atan2(l.b, -1), COUNT(*) FROM $W l, (VALUES (1), (2), (3), (4), (5)) r(a) GROUP BY "
       "1, r.a"},
  };
}

std::vector<Pattern> UnreadJoinHazards() {
  return {
      {"unread-repeats", "SELECT l.a FROM $T l LEFT JOIN $U r ON l.a = r.a"},
      {"joined-padding",
       "SELECT l.a, x.a FROM $T l LEFT JOIN $U r ON l.a = r.a JOIN s2 x ON x.a $C r.a"},
      {"unread-failing",
       "SELECT l.a FROM $T l LEFT JOIN (SELECT DISTINCT 1 / a AS a FROM $U) r ON l.a = r.a"},
      {"prefix-with-unread", "SELECT 1 / (l.a - 3) FROM s3 l LEFT JOIN s2 r ON l.a = r.a LIMIT $N"},
      {"constant-of-preserved",
       "SELECT l.a, r.a FROM (SELECT DISTINCT a FROM $T) l $J (SELECT a FROM $U WHERE a = $N) r ON "
       "l.a = r.a"},
  };
}

std::vector<Pattern> SharedHazards() {
  return {
      {"untested-reader",
       "WITH c AS (SELECT a FROM $T) SELECT a FROM c WHERE a $C $N UNION ALL SELECT a FROM c"},
      {"masked-in-reader",
       "WITH c AS (SELECT a, b FROM t0) SELECT a FROM c WHERE 1 / a > 0 AND a + 0 * b <> 0 UNION "
       "ALL SELECT a FROM c WHERE a > $N"},
      {"shared-product",
       "WITH c AS (SELECT l.a, r.a AS b FROM $T l, s3 r) SELECT a FROM c WHERE b $C $N UNION ALL "
       "SELECT b FROM c"},
      {"failing-shared-recursion",
       "WITH RECURSIVE r(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM r WHERE n < 3), c AS (SELECT "
       "1 "
       "/ (n - $N) AS q FROM r) SELECT q FROM c UNION ALL SELECT q FROM c LIMIT 1"},
      {"prefix-of-shared-product",
       "WITH c AS (SELECT l.a FROM s3 l, s3 r) (SELECT 1 / (a - 3) FROM c LIMIT $N) UNION ALL "
       "SELECT a FROM c"},
  };
}

std::vector<Pattern> FilterHazards() {
  return {
      {"failing-factor", "SELECT a FROM t0 WHERE (b > -3 AND 1 / a > 0) OR (b > -3 AND a $C $N)"},
      {"failing-arm",
       "SELECT l.a FROM $T l, $U r WHERE (l.a = 5 AND 1 / r.a > 0) OR (l.a = 2 AND r.a = $N)"},
      {"failing-lower-filter", "SELECT * FROM $T |> WHERE 1 / a > 0 |> WHERE a <> 0"},
      {"wider-right-side",
       "SELECT a FROM (SELECT a FROM s3 EXCEPT ALL SELECT a FROM $T) d WHERE 6 / a > $N"},
      {"failing-input", "SELECT x FROM (SELECT a, 1 / a AS x FROM $T) d WHERE a $C $N"},
      {"failing-over-window",
       "SELECT a FROM (SELECT a, RANK() OVER (PARTITION BY a ORDER BY b) AS n FROM t0) d WHERE 1 / "
       "a > 0 AND n > 1"},
      {"outside-partition",
       "SELECT n FROM (SELECT b, COUNT(*) OVER (PARTITION BY a) AS n FROM t0) d WHERE b $C $N"},
      {"signed-zero-input", "SELECT b FROM (SELECT DISTINCT b FROM $W) d WHERE 1 / b $C 0"},
      {"full-join-null", "SELECT r.a FROM $T l FULL JOIN $U r ON l.a = r.a WHERE l.a IS NULL"},
      {"full-join-failing",
       "SELECT r.a FROM $T l FULL JOIN $U r ON l.a > r.a + $N WHERE l.a = 1 / r.a"},
  };
}

}  // namespace

Lane HazardLane() {
  Lane lane{"hazard",
            {},
            Breadth::kWide,
            {{"decided-branch", DecidedBranch},
             {"unreached-subquery", UnreachedSubquery},
             {"signed-zero-key", SignedZeroKey},
             {"extended-row", ErrorOnExtendedRow},
             {"numbered-joins", NumberedJoins}}};
  for (const auto list :
       {SubqueryHazards, SemiJoinHazards, JoinHazards, ProductHazards, GroupHazards,
        EarlyGroupHazards, UnreadJoinHazards, SharedHazards, FilterHazards})
    AddPatterns(list(), lane);
  return lane;
}

}  // namespace qe::fuzz
