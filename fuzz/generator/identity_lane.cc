// What the binder lowers, beside the same rows from plainer SQL. No rule or engine could show a
// fault in that lowering, as they all start from the bound plan.
#include "fuzz/generator/patterns.h"

namespace qe::fuzz {
namespace {

std::vector<Pattern> JoinIdentities() {
  return {
      {"full-join",
       "SELECT l.a, r.b FROM $L l FULL JOIN $R r ON $P",
       {"SELECT l.a, r.b FROM $L l LEFT JOIN $R r ON $P",
        "SELECT NULL, r.b FROM $R r WHERE NOT EXISTS (SELECT 1 FROM $L l WHERE $P)"}},
      {"semi-and-anti",
       "SELECT * FROM $L l",
       {"SELECT l.a, l.b FROM $L l LEFT SEMI JOIN $R r ON $P",
        "SELECT l.a, l.b FROM $R r RIGHT ANTI JOIN $L l ON $P"}},
      {"using",
       "SELECT * FROM $L l FULL JOIN (SELECT a, b AS c FROM $R r) r USING (a)",
       {"SELECT COALESCE(l.a, r.a), l.b, r.b AS c FROM $L l FULL JOIN $R r ON l.a = r.a"}},
      {"natural",
       "SELECT * FROM $L l NATURAL RIGHT JOIN $R r",
       {"SELECT r.a, r.b FROM $L l RIGHT JOIN $R r ON l.a = r.a AND l.b = r.b"}},
      {"lateral",
       "SELECT l.a, x.b FROM $L l LEFT JOIN LATERAL (SELECT r.b FROM $R r WHERE $P) x ON TRUE",
       {"SELECT l.a, r.b FROM $L l LEFT JOIN $R r ON $P"}},
      {"all",
       "SELECT a, a $C ALL (SELECT b FROM $R r) FROM $L l",
       {"SELECT a, CASE WHEN EXISTS (SELECT 1 FROM $R r WHERE NOT l.a $C r.b) THEN FALSE WHEN NOT "
        "EXISTS (SELECT 1 FROM $R r WHERE (l.a $C r.b) IS NULL) THEN TRUE END FROM $L l"}},
  };
}

std::vector<Pattern> InequalityIdentities() {
  return {
      {"as-of",
       "SELECT l.a, l.b, r.b FROM $L l ASOF LEFT JOIN $R r ON l.a = r.a AND l.b >= r.b",
       {"SELECT a, b, (SELECT MAX(r.b) FROM $R r WHERE l.a = r.a AND l.b >= r.b) FROM $L l"}},
      {"as-of-later",
       "SELECT l.a, r.a FROM $L l ASOF JOIN $R r ON l.a < r.a AND r.b $C $N",
       {"SELECT l.a, x.a FROM $L l, LATERAL (SELECT r.a FROM $R r WHERE l.a < r.a AND r.b $C $N "
        "ORDER BY r.a LIMIT 1) x"}},
      {"nearest",
       "SELECT a, b, (SELECT r.b FROM $R r WHERE r.b $C l.b ORDER BY r.b DESC LIMIT 1 OFFSET $N) "
       "FROM $L l",
       {"SELECT l.a, l.b, r.b FROM (SELECT *, ROW_NUMBER() OVER () AS n FROM $L l) l LEFT JOIN $R "
        "r ON r.b $C l.b QUALIFY ROW_NUMBER() OVER (PARTITION BY n ORDER BY r.b DESC) = $N + 1",
        "SELECT a, b, NULL FROM $L l WHERE $N > 0 AND (SELECT COUNT(*) FROM $R r WHERE r.b $C l.b) "
        "<= $N"}},
      {"recent",
       "SELECT a, (SELECT l.b - r.b FROM $R r WHERE r.b <= l.b AND r.b $C l.a ORDER BY r.b DESC "
       "LIMIT 1) FROM $L l",
       {"SELECT a, b - (SELECT MAX(r.b) FROM $R r WHERE r.b <= l.b AND r.b $C l.a) FROM $L l"}},
      {"not-apart",
       "SELECT l.a, r.a FROM $L l $J $R r ON NOT (l.b < r.a OR r.b $C l.a)",
       {"SELECT l.a, r.a FROM $L l $J $R r ON (l.b < r.a OR r.b $C l.a) IS FALSE"}},
      {"null-safe",
       "SELECT l.b, r.b FROM $L l $J $R r ON l.a = r.a OR (l.a IS NULL AND r.a IS NULL)",
       {"SELECT l.b, r.b FROM $L l $J $R r ON COALESCE(l.a = r.a, l.a IS NULL AND r.a IS NULL)"}},
  };
}

std::vector<Pattern> SetIdentities() {
  return {
      {"bag-difference", "SELECT * FROM $L l", {"$L INTERSECT ALL $R", "$L EXCEPT ALL $R"}},
      {"set-difference", "$L UNION $R", {"$L EXCEPT $R", "$R INTERSECT $L", "$R EXCEPT $L"}},
      {"by-name",
       "$L UNION ALL BY NAME SELECT a AS c, b FROM $R r",
       {"SELECT a, b, NULL FROM $L l", "SELECT NULL, b, a FROM $R r"}},
      {"with",
       "WITH c AS $L SELECT l.a, r.b FROM c l JOIN c r ON $P",
       {"SELECT l.a, r.b FROM $L l JOIN $L r ON $P"}},
      {"recursion",
       "WITH RECURSIVE c(a, n) AS (SELECT a, 0 FROM $L l UNION ALL SELECT a, n + 1 FROM c WHERE n "
       "< $N) SELECT * FROM c",
       {"SELECT a, value FROM $L l, generate_series(0, $N)"}},
  };
}

std::vector<Pattern> GroupIdentities() {
  return {
      {"cube",
       "SELECT a, b, GROUPING(a, b), COUNT(*), MAX(a) FROM $L l WHERE $Q GROUP BY CUBE (a, b)",
       {"SELECT a, b, 0, COUNT(*), MAX(a) FROM $L l WHERE $Q GROUP BY a, b",
        "SELECT a, NULL, 1, COUNT(*), MAX(a) FROM $L l WHERE $Q GROUP BY a",
        "SELECT NULL, b, 2, COUNT(*), MAX(a) FROM $L l WHERE $Q GROUP BY b",
        "SELECT NULL, NULL AS b, 3, COUNT(*), MAX(a) FROM $L l WHERE $Q"}},
      {"filter",
       "SELECT COUNT(DISTINCT a) FILTER (WHERE $Q), MIN(a) FILTER (WHERE $Q) FROM $L l",
       {"SELECT COUNT(a), MIN(a) FROM (SELECT DISTINCT a FROM $L l WHERE $Q) x"}},
      {"distinct-on",
       "SELECT DISTINCT ON (a) a, b FROM $L l ORDER BY a, b",
       {"SELECT a, MIN(b) FROM $L l GROUP BY a"}},
      {"qualify",
       "SELECT a, b FROM $L l QUALIFY RANK() OVER (ORDER BY b) <= $N AND b IS NOT NULL",
       {"SELECT a, b FROM $L l WHERE b IS NOT NULL AND (SELECT COUNT(*) FROM $L r WHERE r.b < l.b) "
        "< $N"}},
      {"lag",
       "SELECT a, LAG(b, $N, 7) OVER (ORDER BY a, b) FROM $L l",
       {"WITH c AS (SELECT *, ROW_NUMBER() OVER (ORDER BY a, b) AS n FROM $L l) SELECT l.a, CASE "
        "WHEN r.n IS NULL THEN 7 ELSE r.b END FROM c l LEFT JOIN c r ON r.n = l.n - $N"}},
      {"range",
       "SELECT a, COUNT(b) OVER (ORDER BY a DESC RANGE BETWEEN $N PRECEDING AND 1 FOLLOWING) FROM "
       "$L l WHERE a BETWEEN -9 AND 9",
       {"SELECT a, (SELECT COUNT(b) FROM $L r WHERE r.a BETWEEN l.a - 1 AND l.a + $N AND r.a < 10) "
        "FROM $L l WHERE a BETWEEN -9 AND 9"}},
  };
}

std::vector<Pattern> StatementIdentities() {
  return {
      {"view",
       "SELECT l.a, r.b FROM v l JOIN v r ON $P",
       {"SELECT l.a, r.b FROM $L l JOIN $L r ON $P"},
       "CREATE VIEW v AS SELECT * FROM $L l;\n"},
      {"parameter",
       "EXECUTE p($N)",
       {"SELECT a, b + $N FROM $L l WHERE a $C $N"},
       "PREPARE p(BIGINT) AS SELECT a, b + $$1 FROM $L l WHERE a $C $$1;\n"},
      {"insert",
       "SELECT * FROM u",
       {"SELECT * FROM $L l", "SELECT b, a FROM $R r"},
       "CREATE TABLE u AS SELECT * FROM $L l;\nINSERT INTO u (b, a) SELECT * FROM $R r;\n"},
      {"delete",
       "SELECT * FROM $L l",
       {"SELECT * FROM l", "SELECT * FROM $L l WHERE $Q"},
       "CREATE TABLE l AS SELECT * FROM $L l;\nDELETE FROM l WHERE $Q;\n"},
  };
}

}  // namespace

Lane IdentityLane() {
  Lane lane{"identity", {.all_syntax = true}, Breadth::kWide};
  for (const auto list :
       {JoinIdentities, InequalityIdentities, SetIdentities, GroupIdentities, StatementIdentities})
    AddPatterns(list(), lane);
  return lane;
}

}  // namespace qe::fuzz
