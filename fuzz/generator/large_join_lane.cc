// Joins of many tiny tables, written with commas, so that the optimizer must find their order.
#include "engine/base/text.h"
#include "fuzz/generator/expressions.h"
#include "fuzz/generator/joins.h"
#include "fuzz/generator/lanes.h"
#include "fuzz/generator/selects.h"

namespace qe::fuzz {
namespace {

// The oracle forms the whole product.
constexpr size_t kMostProductRows = 72;

// Every table but the first is equated with another, in an order that is not the written one.
RowSource Graph(QueryWriter& writer, size_t tables, bool is_star) {
  Entropy& entropy = writer.entropy();
  std::vector<RowSource> inputs;
  size_t product = 1;
  while (inputs.size() < tables) {
    size_t rows = entropy.Between(1, 3);
    if (product * rows > kMostProductRows) rows = 1;
    product *= rows;
    inputs.push_back(WriteTable(writer, writer.tables().tiny[rows - 1]));
  }
  RowSource graph = inputs[0];
  for (size_t i = 1; i < tables; ++i) {
    // An outer join in the midst keeps some tables from moving.
    if (entropy.Percent(10)) {
      graph.sql += Cat({" LEFT JOIN ", inputs[i].sql, " ON ",
                        WriteEquality(writer, inputs[i - 1].scope.local, inputs[i].scope.local)});
    } else {
      graph.sql += entropy.OneOf({", ", ", ", " CROSS JOIN "}) + inputs[i].sql;
    }
    graph.scope = Beside(graph.scope, inputs[i].scope);
  }
  for (size_t i = 1; i < tables; ++i) std::swap(inputs[i], inputs[entropy.Below(i + 1)]);

  std::vector<std::string> conjuncts;
  const auto connect = [&](size_t a, size_t b) {
    conjuncts.push_back(WriteEquality(writer, inputs[a].scope.local, inputs[b].scope.local));
  };
  for (size_t i = 1; i < tables; ++i) connect(is_star ? 0 : entropy.Between(i / 2, i - 1), i);
  if (entropy.Percent(30)) connect(0, tables - 1);
  if (entropy.Percent(15)) conjuncts.erase(conjuncts.begin());
  if (entropy.Percent(50)) conjuncts.push_back(WriteCondition(writer, graph.scope, 1));
  graph.sql += " WHERE " + Joined(conjuncts, " AND ");
  return graph;
}

// Something above sees the order of the join's rows.
std::string Pinned(QueryWriter& writer) {
  Entropy& entropy = writer.entropy();
  const RowSource graph = Graph(writer, entropy.Between(3, 5), false);
  const auto column = [&] { return entropy.Pick(graph.scope.local).sql; };
  const std::string shown = Cat({column(), " AS a, ", column(), " AS b, ", column(), " AS c"});
  switch (entropy.Below(3)) {
    case 0: return Cat({"SELECT ROW_NUMBER() OVER () AS n, ", shown, " FROM ", graph.sql});
    case 1:
      return Cat({"SELECT * FROM (SELECT ", shown, " FROM ", graph.sql, " LIMIT 2) x WHERE a > 0"});
    default:
      return Cat(
          {"SELECT STRING_AGG(concat(", Repeat(4, ", ", column), "), ' ') FROM ", graph.sql});
  }
}

// Most arms of the OR repeat the key.
std::string CommonFactor(QueryWriter& writer) {
  Entropy& entropy = writer.entropy();
  const RowSource left = WriteFrom(writer, 1);
  const RowSource right = WriteFrom(writer, 1);
  const Scope both = Beside(left.scope, right.scope);
  std::string factor = WriteEquality(writer, left.scope.local, right.scope.local);
  if (entropy.Percent(40)) factor += " AND " + WriteCondition(writer, both, 1);
  const auto arm = [&] {
    if (entropy.Percent(10)) return entropy.Percent(50) ? factor : WriteCondition(writer, both, 1);
    return Cat(
        {"(", factor, " AND ", WriteCondition(writer, Beside(left.scope, {}), 1),
         entropy.Percent(50) ? " AND " + WriteCondition(writer, Beside(right.scope, {}), 1) : "",
         ")"});
  };
  return WriteSelect(
      writer,
      {Cat({left.sql, ", ", right.sql, " WHERE ", Repeat(entropy.Between(2, 3), " OR ", arm)}),
       both});
}

std::string InSubquery(QueryWriter& writer) {
  RowSource owner = WriteFrom(writer, 1);
  const RowSource graph = Graph(writer, 3, false);
  owner.sql += Cat({" WHERE EXISTS (SELECT 1 FROM ", graph.sql, " AND ",
                    WriteEquality(writer, owner.scope.Visible(), graph.scope.local), ")"});
  return WriteSelect(writer, owner);
}

// A product whose equalities stand beyond an outer join or an operator that can fail.
std::string Obstructed(QueryWriter& writer) {
  Entropy& entropy = writer.entropy();
  const auto table = [&](std::string_view alias) {
    const std::string& name = entropy.Pick(writer.tables().tiny).name;
    return entropy.Percent(80) ? Cat({name, " ", alias})
                               : Cat({"(SELECT * FROM ", name, " WHERE b <> 1) ", alias});
  };
  const auto column = [&](std::string_view alias) {
    return Cat({alias, entropy.OneOf({".a", ".b", ".c"})});
  };
  const auto value = [&](std::string_view alias) {
    if (entropy.Percent(65)) return column(alias);
    // The range of the second divisor holds 0, though none of its values is.
    return entropy.Percent(40) ? "2 / " + column(alias)
                               : Cat({"1 / (3 - 2 * ", column(alias), ")"});
  };
  const auto equality = [&](std::string_view left, std::string_view right) {
    return Cat(
        {value(left), entropy.Percent(90) ? " = " : " IS NOT DISTINCT FROM ", column(right)});
  };
  const auto any_join = [&] {
    return entropy.OneOf({" JOIN ", " LEFT JOIN ", " LEFT SEMI JOIN ", " LEFT ANTI JOIN "});
  };
  const auto either = [&] { return entropy.OneOf({"l", "r"}); };

  std::string from = Cat({table("l"), " CROSS JOIN ", table("r")});
  std::string third = either();
  if (entropy.Percent(60)) {
    const std::string join = any_join();
    from += Cat({join, table("m"), " ON ", equality(either(), "m")});
    if (join == " JOIN " || join == " LEFT JOIN ") third = "m";
  }
  if (entropy.Percent(30)) from += Cat({" WHERE ", value("l"), " > 0 AND ", value(third), " < 2"});
  const std::string product = Cat({"(SELECT ", value("l"), " AS a, ", value("r"), " AS b, ",
                                   value(third), " AS c FROM ", from, ") d"});
  const std::string numbered = entropy.Percent(50) ? "ROW_NUMBER() OVER () AS n, " : "";
  const std::string on = Cat({value("o"), " = d.a AND ", value("o"), " = d.b",
                              entropy.Percent(30) ? " AND COALESCE(d.c, 0) <= o.c" : ""});
  if (entropy.Percent(30)) {
    return Cat({"SELECT ", numbered, "d.* FROM ", product, " WHERE EXISTS (SELECT 1 FROM ",
                table("o"), " WHERE ", on, ")"});
  }
  const std::string join = any_join();
  const bool shows_product = join == " JOIN " || join == " LEFT JOIN ";
  return Cat({"SELECT ", numbered, "o.a AS oa", shows_product ? ", d.*" : "", " FROM ", table("o"),
              join, product, " ON ", on});
}

}  // namespace

Lane LargeJoinLane() {
  const auto of = [](size_t fewest, size_t most, bool is_star) {
    return [=](QueryWriter& writer) {
      return WriteSelect(writer, Graph(writer, writer.entropy().Between(fewest, most), is_star));
    };
  };
  return {"large-join",
          {.computes = true, .all_syntax = true},
          Breadth::kVaried,
          {{"chain", of(4, 8, false)},
           {"pinned", Pinned},
           {"common-factor", CommonFactor},
           {"obstructed", Obstructed},
           {"star", of(4, 8, true)},
           {"in-subquery", InSubquery},
           {"greedy", of(13, 18, false)}}};
}

}  // namespace qe::fuzz
