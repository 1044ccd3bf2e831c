// Lanes of subqueries in fixed shapes: one for each rule, and one for each way to stay a subquery.
#include "fuzz/generator/expressions.h"
#include "fuzz/generator/joins.h"
#include "fuzz/generator/lanes.h"
#include "fuzz/generator/selects.h"

namespace qe::fuzz {
namespace {

// An outer query, and the parts that its subquery is made of.
class Owner {
 public:
  explicit Owner(QueryWriter& writer)
      : writer_(writer),
        source_(WriteFrom(writer, writer.entropy().Percent(15) ? 2 : 1)),
        kind_(PickKind(writer, source_.scope)) {}

  const Scope& scope() const { return source_.scope; }
  std::string Item(const RowSource& from) { return WriteName(writer_, from.scope.local, kind_); }
  std::string Operand() { return Item(source_); }
  std::string Set(const RowSource& from) {
    return Cat({"(SELECT ", Item(from), " FROM ", from.sql, ")"});
  }
  std::string Max(const RowSource& from) {
    return Cat({"(SELECT MAX(", Item(from), ") FROM ", from.sql, ")"});
  }
  RowSource Inner(size_t tables) { return WriteWhere(writer_, WriteFrom(writer_, tables), 50, 1); }

  // The query with `test` in its WHERE, or if it reads no outer column perhaps in ON or HAVING.
  std::string Query(const std::string& test, bool may_move = false) {
    Entropy& entropy = writer_.entropy();
    RowSource source = source_;
    const bool in_on = source.sql.find(" ON ") != std::string::npos && entropy.Percent(40);
    if (may_move && !in_on && entropy.Percent(15)) {
      source.sql += Cat({" GROUP BY ",
                         Repeat(source.scope.local.size(), ", ",
                                [&, i = 0]() mutable { return source.scope.local[i++].sql; }),
                         " HAVING "});
    } else {
      source.sql += in_on ? " AND " : " WHERE ";
    }
    source.sql +=
        entropy.Percent(35) ? Cat({test, " AND ", WriteCondition(writer_, source.scope, 1)}) : test;
    return WriteSelect(writer_, source);
  }

 private:
  QueryWriter& writer_;
  RowSource source_;
  TypeKind kind_;
};

std::string NullBearingSet(QueryWriter& writer) {
  return Cat({"(SELECT b FROM ", WriteTable(writer, writer.tables().plain[0]).sql, ")"});
}

std::string EmptySet(QueryWriter& writer) {
  return Cat({"(SELECT a FROM ", WriteFrom(writer, 1).sql,
              writer.entropy().OneOf({" WHERE 1 = 0", " LIMIT 0", " WHERE a < a"}), ")"});
}

std::string UncorrelatedTest(QueryWriter& writer, Owner& owner, std::string_view mode) {
  if (mode == "scalar") return Cat({owner.Operand(), " <= ", owner.Max(owner.Inner(1))});
  if (mode == "scalar-join") return Cat({owner.Max(owner.Inner(2)), " > ", owner.Operand()});
  if (mode == "in") return Cat({owner.Operand(), " IN ", owner.Set(owner.Inner(1))});
  if (mode == "in-join") return Cat({owner.Operand(), " IN ", owner.Set(owner.Inner(2))});
  if (mode == "null-not-in") {
    return Cat(
        {WriteName(writer, owner.scope().local, kInteger), " NOT IN ", NullBearingSet(writer)});
  }
  if (mode == "empty-exists") return "EXISTS " + EmptySet(writer);
  if (mode == "not-exists-join") return "NOT EXISTS " + owner.Set(owner.Inner(2));
  if (mode == "nested") {
    RowSource middle = WriteFrom(writer, 1);
    middle.sql += " WHERE EXISTS " + owner.Set(owner.Inner(1));
    return Cat({owner.Operand(), " IN ", owner.Set(middle)});
  }
  return Cat({"(", WriteCondition(writer, owner.scope(), 0), " OR ",
              mode == "in-under-or" ? owner.Operand() + " IN " : "EXISTS ",
              owner.Set(owner.Inner(1)), ")"});
}

std::string Uncorrelated(QueryWriter& writer, std::string_view mode) {
  Owner owner(writer);
  return owner.Query(UncorrelatedTest(writer, owner, mode), /*may_move=*/true);
}

std::string Correlated(QueryWriter& writer, std::string_view mode) {
  Entropy& entropy = writer.entropy();
  Owner owner(writer);
  RowSource inner = WriteFrom(writer, entropy.Percent(20) ? 2 : 1);
  const auto key = [&] { return WriteEquality(writer, owner.scope().local, inner.scope.local); };
  inner.sql += " WHERE " + Repeat(entropy.Percent(20) ? 2 : 1, " AND ", key);
  if (mode == "under-or" || entropy.Percent(35)) {
    inner.sql +=
        Cat({mode == "under-or" ? " OR " : " AND ", WriteCondition(writer, inner.scope, 0)});
  }
  if (mode == "max") return owner.Query(Cat({owner.Operand(), " >= ", owner.Max(inner)}));
  const std::string test =
      Cat({mode.ends_with("in") ? owner.Operand() + ' ' : "", mode.starts_with("not") ? "NOT " : "",
           mode.ends_with("in") ? "IN " : "EXISTS ", owner.Set(inner)});
  return owner.Query(test, /*may_move=*/true);
}

// The two traps of NOT IN: an empty set keeps even a NULL, and a set with a NULL keeps nothing.
template <bool kIsEmpty>
std::string NotIn(QueryWriter& writer) {
  RowSource source = WriteFrom(writer, 1);
  source.sql += Cat({" WHERE ", WriteName(writer, source.scope.local, kInteger), " NOT IN ",
                     kIsEmpty ? EmptySet(writer) : NullBearingSet(writer)});
  return WriteSelect(writer, source);
}

}  // namespace

Lane SubqueryLane() {
  return {"subquery",
          {},
          Breadth::kCore,
          ModesOf(Uncorrelated,
                  {"scalar", "in", "null-not-in", "empty-exists", "not-exists-join", "nested",
                   "in-join", "scalar-join", "in-under-or", "exists-under-or"})};
}

Lane CorrelatedLane() {
  return {"correlated",
          {},
          Breadth::kCore,
          ModesOf(Correlated, {"exists", "not-exists", "in", "max", "under-or", "not-in"})};
}

Lane EmptyNotInLane() { return {"empty-not-in", {}, Breadth::kCore, {{"", NotIn<true>}}}; }
Lane NullNotInLane() { return {"null-not-in", {}, Breadth::kCore, {{"", NotIn<false>}}}; }

}  // namespace qe::fuzz
