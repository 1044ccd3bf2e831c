// Lanes over a table of their own, whose columns have random types: nested ones, times with zones
// and nanoseconds, BLOBs and the like.
#include "engine/base/text.h"
#include "fuzz/generator/lanes.h"
#include "fuzz/generator/typed_terms.h"
#include "fuzz/generator/typed_values.h"

namespace qe::fuzz {
namespace {

// Several columns share a type T, so that there is something to compare and to look up.
class TypedTable {
 public:
  TypedTable(Entropy& entropy, std::string name) : entropy_(entropy), name_(std::move(name)) {
    const DataType t = RandomType(entropy, 1);
    columns_ = {{"a", kBigint},
                {"b", RandomTimeType(entropy)},
                {"c", DataType::Map(entropy.Percent(50) ? kVarchar : kBigint, t)},
                {"d", DataType::Struct({{"x", t}, {"y", RandomType(entropy, 1)}})},
                {"e", t},
                {"f", DataType::List(t)}};
    const auto cells = [&] {
      return '(' +
             Joined(
                 columns_, ", ",
                 [&](const TypedTerm& column) { return WriteTypedValue(entropy, column.type); }) +
             ')';
    };
    const auto definition = [](const TypedTerm& column) {
      return column.sql + ' ' + NameOf(column.type);
    };
    setup_ =
        Cat({"CREATE TABLE ", name_, " (", Joined(columns_, ", ", definition), ");\nINSERT INTO ",
             name_, " VALUES\n  ", Repeat(entropy.Between(2, 7), ",\n  ", cells), ";\n"});
  }

  std::string As(std::string_view alias) const { return Cat({name_, " AS ", alias}); }

  // The columns under that alias and any `others`, with a few expressions over them.
  TermPool Terms(std::string_view alias, size_t expressions,
                 std::vector<TypedTerm> others = {}) const {
    for (const TypedTerm& column : columns_)
      others.insert(others.begin(), {Cat({alias, ".", column.sql}), column.type});
    TermPool pool(entropy_, std::move(others));
    pool.Grow(entropy_.Below(expressions + 1));
    return pool;
  }

  std::string MaybeWhere(TermPool& terms) const {
    return entropy_.Percent(50) ? " WHERE " + terms.Condition() : "";
  }
  Statements With(std::string query, std::vector<std::string> parts = {}) const {
    return {setup_, std::move(query), std::move(parts)};
  }

 private:
  Entropy& entropy_;
  std::string name_;
  std::vector<TypedTerm> columns_;
  std::string setup_;
};

// Each generic function in turn, a few for each seed.
Statements GenericCalls(QueryWriter& writer) {
  constexpr size_t kCalls = 3;
  const TypedTable table(writer.entropy(), "calls");
  TermPool terms = table.Terms("x", 0);
  std::string outputs = "x.a AS o";
  for (size_t i = 0; i < kCalls; ++i) {
    const std::span functions = GenericFunctions();
    if (const auto call = terms.Call(*functions[(kCalls * writer.turn() + i) % functions.size()]))
      outputs += Cat({", ", call->sql, " AS o", std::to_string(i)});
  }
  return table.With(Cat({"SELECT ", outputs, " FROM ", table.As("x")}));
}

Statements TypedExpressions(QueryWriter& writer, std::string_view mode) {
  const TypedTable table(writer.entropy(), "calls");
  TermPool terms = table.Terms("x", 4);
  if (mode == "expression")
    return table.With(Cat({"SELECT ", terms.Any().sql, " AS o0, ", terms.Any().sql, " AS o1 FROM ",
                           table.As("x"), table.MaybeWhere(terms)}));
  return table.With(
      Cat({"SELECT ", terms.Lambda().sql, " AS o0 FROM ", table.As("x"), table.MaybeWhere(terms)}));
}

// The operators that compare, hash or sort their keys.
Statements TypedKeys(QueryWriter& writer, std::string_view mode) {
  Entropy& entropy = writer.entropy();
  const TypedTable table(entropy, "typed");
  TermPool terms = table.Terms("x", 2);
  const TypedTerm key = terms.Any();
  const std::string other = terms.Any().sql;
  const std::string from = Cat({" FROM ", table.As("x"), table.MaybeWhere(terms)});
  if (mode == "group")
    return table.With(
        Cat({"SELECT ", key.sql, " AS o0, ",
             entropy.OneOf({"MIN(", "MAX(", "COUNT(DISTINCT ", "ARRAY_AGG("}), other, ") AS o1",
             from, entropy.OneOf({" GROUP BY 1", " GROUP BY ROLLUP (1)"})}));
  if (mode == "sort")
    return table.With(
        Cat({"SELECT ", entropy.OneOf({"", "DISTINCT "}), key.sql, " AS o0, ", other, " AS o1",
             from, " ORDER BY 1", entropy.OneOf({"", " DESC", ", 2 LIMIT 3"})}));
  if (mode == "window")
    return table.With(
        Cat({"SELECT ", entropy.OneOf({"RANK()", "LAG(x.f)", "MAX(x.d)"}), " OVER (PARTITION BY ",
             key.sql, " ORDER BY ", other, ") AS o0, x.a AS o1", from}));
  return table.With(Cat({"SELECT ", key.sql, " AS o0", from,
                         entropy.OneOf({" UNION ", " INTERSECT ", " EXCEPT ALL "}), "SELECT ",
                         terms.OfType(key.type).sql, " FROM ", table.As("x")}));
}

Statements TypedJoin(QueryWriter& writer, std::string_view mode) {
  Entropy& entropy = writer.entropy();
  const TypedTable table(entropy, "typed");
  TermPool left = table.Terms("x", 2);
  TermPool right = table.Terms("y", 2);
  const TypedTerm key = left.Any();
  const std::string partner = right.OfType(key.type).sql;
  if (mode == "join") {
    return table.With(
        Cat({"SELECT x.a AS o0, ", right.Any().sql, " AS o1 FROM ", table.As("x"),
             entropy.OneOf({" JOIN ", " LEFT JOIN ", " FULL JOIN "}), table.As("y"), " ON ",
             key.sql, entropy.OneOf({" = ", " = ", " < ", " IS NOT DISTINCT FROM "}), partner,
             table.MaybeWhere(right)}));
  }
  // A row is in a query's rows just as it equals one of them, in three-valued logic.
  const auto any_row = [&](std::string_view truth) {
    return Cat({"EXISTS (SELECT 1 FROM ", table.As("y"), " WHERE (x.a = y.a AND ", key.sql, " = ",
                partner, ") ", truth, ")"});
  };
  return table.With(
      Cat({"SELECT x.a AS o0, (x.a, ", key.sql, ") IN (SELECT y.a, ", partner, " FROM ",
           table.As("y"), ") AS o1 FROM ", table.As("x")}),
      {Cat({"SELECT x.a AS o0, CASE WHEN ", any_row("IS TRUE"), " THEN TRUE WHEN ",
            any_row("IS NULL"), " THEN NULL ELSE FALSE END AS o1 FROM ", table.As("x")})});
}

Statements Unnesting(QueryWriter& writer, std::string_view mode) {
  Entropy& entropy = writer.entropy();
  const TypedTable table(entropy, "typed");
  TermPool terms = table.Terms("x", 2);
  const TypedTerm list = terms.AnyList();
  if (mode == "unnest-select") {
    return table.With(Cat({"SELECT x.a AS o0, unnest(", list.sql, ") AS o1, unnest(",
                           terms.AnyList().sql, ") AS o2 FROM ", table.As("x"),
                           entropy.OneOf({"", " LIMIT 3", " GROUP BY 1, 2, 3", " ORDER BY 2"})}));
  }
  const std::string items = Cat({"unnest(", list.sql, ") WITH ORDINALITY AS u (item, place)"});
  if (mode == "unnest-subscript") {
    // The items are what subscripts find.
    return table.With(Cat({"SELECT u.place AS o0, u.item AS o1 FROM ", table.As("x"), ", ", items}),
                      {Cat({"SELECT value AS o0, ", list.sql, "[value] AS o1 FROM ", table.As("x"),
                            ", generate_series(1, array_length(", list.sql, "))"})});
  }
  TermPool inside = table.Terms(
      "x", 1,
      {{"u.place", kBigint}, {"u.item", list.type.element()}, {"u.item", list.type.element()}});
  if (mode == "unnest-subquery") {
    return table.With(
        Cat({"SELECT x.a AS o0, (SELECT COUNT(u.item) FROM ", items, table.MaybeWhere(inside),
             ") AS o1 FROM ", table.As("x"), " WHERE ", entropy.OneOf({"", "NOT "}),
             "EXISTS (SELECT 1 FROM ", items, " WHERE ", inside.Condition(), ")"}));
  }
  return table.With(
      Cat({"SELECT u.place AS o0, ", inside.Any().sql, " AS o1 FROM ", table.As("x"),
           entropy.OneOf({" JOIN ", " LEFT JOIN "}), items, " ON ",
           entropy.Percent(70) ? "TRUE" : inside.Condition(), table.MaybeWhere(inside)}));
}

}  // namespace

Lane GenericCallLane() {
  std::vector<Mode> modes = ModesOf(TypedExpressions, {"expression", "lambda"});
  modes.emplace_back("function", GenericCalls);
  return {"generic", {}, Breadth::kWide, std::move(modes)};
}

Lane TypedOperatorLane() {
  std::vector<Mode> modes = ModesOf(TypedKeys, {"group", "sort", "window", "set"});
  std::ranges::move(ModesOf(TypedJoin, {"join", "row-in"}), std::back_inserter(modes));
  std::ranges::move(
      ModesOf(Unnesting, {"unnest-select", "unnest-join", "unnest-subquery", "unnest-subscript"}),
      std::back_inserter(modes));
  return {"typed", {}, Breadth::kWide, std::move(modes)};
}

}  // namespace qe::fuzz
