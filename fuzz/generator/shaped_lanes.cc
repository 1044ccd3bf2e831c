// Simple queries over shaped tables. They reach what twelve rows cannot: the encodings, the growth
// of hash tables, radix sorts, and whole vectors. The oracle's joins and frames take quadratic
// time, so those lanes have fewer rows.
#include "engine/base/text.h"
#include "fuzz/generator/aggregates.h"
#include "fuzz/generator/expressions.h"
#include "fuzz/generator/joins.h"
#include "fuzz/generator/lanes.h"
#include "fuzz/generator/literals.h"
#include "fuzz/generator/selects.h"
#include "fuzz/generator/shaped_table.h"
#include "fuzz/generator/windows.h"

namespace qe::fuzz {
namespace {

// Writes the pieces of one query over a new table `big`.
class ShapedWriter {
 public:
  ShapedWriter(QueryWriter& writer, size_t most_rows)
      : entropy(writer.entropy()),
        table(entropy, most_rows),
        big(WriteTable(writer, table.Named("big"))) {}

  size_t SomeColumn() { return entropy.Below(big.scope.local.size()); }
  std::string Name(size_t column) const { return big.scope.local[column].sql; }
  std::string Names(size_t most) {
    return Repeat(entropy.Between(1, most), ", ", [&] { return Name(SomeColumn()); });
  }

  // It compares a column with values that the column has.
  std::string Condition() {
    const size_t column = SomeColumn();
    const auto value = [&] { return table.SomeValue(entropy, column); };
    switch (entropy.Below(8)) {
      case 0: return Cat({Name(column), " BETWEEN ", value(), " AND ", value()});
      case 1:
        return Cat({Name(column), entropy.OneOf({" IN (", " NOT IN ("}),
                    Repeat(entropy.Between(1, 7), ", ", value), ")"});
      case 2:
        return Cat({Name(1), " LIKE ",
                    entropy.OneOf({"'%1%'", "'abc%2'", "'%n1%'", "'%xyza%1%'", "'%0 and%x'",
                                   "'%aa%aaa'", "'%é'", "'a_c%'"})});
      default:
        return Cat(
            {Name(column), entropy.OneOf({" = ", " <> ", " < ", " <= ", " > ", " >= "}), value()});
    }
  }

  std::string Where(size_t chance) {
    if (!entropy.Percent(chance)) return "";
    return " WHERE " + Repeat(entropy.Between(1, 2), " AND ", [&] { return Condition(); });
  }

  Entropy& entropy;
  const ShapedTable table;
  const RowSource big;
};

Statements ShapedScan(QueryWriter& writer, std::string_view mode) {
  ShapedWriter shaped(writer, 400);
  const Scope& scope = shaped.big.scope;
  const std::string item = mode == "filter" ? shaped.Name(shaped.SomeColumn())
                           : mode == "test"
                               ? shaped.Condition()
                               : WriteOperand(writer, scope, PickKind(writer, scope), 2);
  return {shaped.table.Script(), Cat({"SELECT ", item, " AS o0 FROM ", shaped.big.sql,
                                      shaped.Where(mode == "filter" ? 100 : 40)})};
}

Statements ShapedGroup(QueryWriter& writer, std::string_view mode) {
  ShapedWriter shaped(writer, 400);
  const std::string from = Cat({" FROM ", shaped.big.sql, shaped.Where(20)});
  const std::string keys = mode == "global" ? "" : shaped.Names(3);
  size_t outputs = 0;
  const auto call = [&] {
    return Cat({WriteAggregate(writer, shaped.big.scope).sql, " AS o", std::to_string(outputs++)});
  };
  const std::string calls = Repeat(shaped.entropy.Between(1, 3), ", ", call);
  if (mode == "global") return {shaped.table.Script(), Cat({"SELECT ", calls, from})};
  return {shaped.table.Script(), Cat({"SELECT ", keys.substr(0, keys.find(',')), " AS k, ", calls,
                                      from, " GROUP BY ", keys})};
}

Statements ShapedOrder(QueryWriter& writer, std::string_view mode) {
  ShapedWriter shaped(writer, mode == "window" ? 60 : 400);
  Entropy& entropy = shaped.entropy;
  const std::string from = Cat({" FROM ", shaped.big.sql, shaped.Where(15)});
  if (mode == "window") {
    return {shaped.table.Script(),
            Cat({"SELECT ", WriteWindowCall(writer, shaped.big.scope).sql, " AS o0", from})};
  }
  const auto key = [&] { return WriteOrderKey(writer, shaped.Name(shaped.SomeColumn())); };
  return {
      shaped.table.Script(),
      Cat({"SELECT *", from, " ORDER BY ", Repeat(entropy.Between(1, 3), ", ", key),
           mode == "top" ? entropy.OneOf({" LIMIT 1", " LIMIT 7", " LIMIT 90 OFFSET 3"}) : ""})};
}

Statements ShapedJoin(QueryWriter& writer, std::string_view mode) {
  ShapedWriter shaped(writer, 160);
  Entropy& entropy = shaped.entropy;
  const RowSource few = WriteTable(writer, shaped.table.Named("few"));
  const std::string setup = Cat({shaped.table.Script(), shaped.table.ScriptOfFew(entropy)});
  const bool is_big_first = entropy.Percent(50);
  const RowSource& left = is_big_first ? shaped.big : few;
  const RowSource& right = is_big_first ? few : shaped.big;
  const size_t column = entropy.Percent(40) ? 0 : shaped.SomeColumn();
  const std::string& left_key = left.scope.local[column].sql;
  const std::string& right_key = right.scope.local[column].sql;
  if (mode == "set") {
    const std::string columns = entropy.OneOf({"a", "b", "c", "b, a", "d, c", "*"});
    return {setup, Cat({"SELECT ", columns, " FROM ", left.sql,
                        entropy.OneOf({" UNION ", " INTERSECT ", " INTERSECT ALL ", " EXCEPT ",
                                       " EXCEPT ALL "}),
                        "SELECT ", columns, " FROM ", right.sql})};
  }
  if (mode == "in") {
    return {setup, Cat({"SELECT ", left_key, " FROM ", left.sql, " WHERE ", left_key,
                        entropy.OneOf({" IN ", " NOT IN "}), "(SELECT ", right_key, " FROM ",
                        right.sql, ")", entropy.OneOf({"", " OR a IS NULL"})})};
  }
  const auto compared = [&](size_t which) {
    return Cat({left.scope.local[which].sql,
                mode == "range" && entropy.Percent(80)
                    ? entropy.OneOf({" < ", " <= ", " > ", " >= "})
                    : " = ",
                right.scope.local[which].sql});
  };
  std::string on = compared(column);
  if (mode == "band") {
    const std::string& edge = right.scope.local[0].sql;
    on = Cat({left.scope.local[0].sql, " BETWEEN ", edge, entropy.OneOf({"", " - 1", " - 40"}),
              " AND ", edge, entropy.OneOf({" + 1", " + 1000"})});
  }
  for (size_t more = mode == "join" || mode == "band" ? entropy.Below(2) : entropy.Between(1, 2);
       more > 0; --more)
    on += Cat({mode == "arms" ? " OR " : " AND ", compared(shaped.SomeColumn())});
  const std::string kind =
      entropy.OneOf({"JOIN", "JOIN", "LEFT JOIN", "FULL JOIN", "LEFT SEMI JOIN", "LEFT ANTI JOIN"});
  const bool shows_right = !kind.starts_with("LEFT ") || kind == "LEFT JOIN";
  return {setup, Cat({"SELECT ", entropy.Pick(left.scope.local).sql, " AS o0, ",
                      entropy.Pick((shows_right ? right : left).scope.local).sql, " AS o1 FROM ",
                      left.sql, " ", kind, " ", right.sql, " ON ", on})};
}

// The oracle reads stored columns as the other engine does. So the parts give the rows without
// them.
Statements StoredShapes(QueryWriter& writer) {
  const ShapedTable table(writer.entropy(), 400);
  return {.setup = table.Script(),
          .text = "SELECT * FROM big",
          .parts = table.Parts(),
          .must_succeed = true};
}

RandomTable SomeListedTable(QueryWriter& writer) {
  Entropy& entropy = writer.entropy();
  RandomTable table =
      entropy.Pick(entropy.Percent(70) ? writer.tables().typed : writer.tables().plain);
  table.name = "listed";
  table.constraints.clear();
  return table;
}

Statements StoredLiterals(QueryWriter& writer) {
  const RandomTable table = SomeListedTable(writer);
  Statements statements{
      .setup = table.Script(), .text = "SELECT * FROM listed", .must_succeed = true};
  for (size_t row = 0; row < table.columns[0].cells.size(); ++row) {
    statements.parts.push_back("SELECT " +
                               Joined(table.columns, ", ", [&](const RandomColumn& column) {
                                 return Cat({"CAST(", column.cells[row], " AS ",
                                             TypeName(column.kind), ") AS ", column.name});
                               }));
  }
  return statements;
}

Statements ThroughFile(QueryWriter& writer, std::string_view extension) {
  RandomTable table = SomeListedTable(writer);
  std::string setup = table.Script();
  if (writer.entropy().Percent(50)) {
    const ShapedTable shaped(writer.entropy(), 100);
    table = shaped.Named("big");
    setup = shaped.Script();
  }
  // Parquet has no form for an interval of months, and COPY says so.
  std::erase_if(table.columns, [&](const RandomColumn& column) {
    return column.kind == TypeKind::kInterval && extension == "parquet";
  });
  return {.setup = std::move(setup),
          .text = Cat(
              {"SELECT ", Joined(table.columns, ", ", &RandomColumn::name), " FROM ", table.name}),
          .file_extension = std::string(extension),
          .must_succeed = true};
}

}  // namespace

Lane ShapedScanLane() {
  return {"shaped-scan", kAllSyntax, Breadth::kLarge,
          ModesOf(ShapedScan, {"filter", "test", "compute"})};
}

Lane ShapedGroupLane() {
  return {"shaped-group",
          {.all_types = true, .all_syntax = true},
          Breadth::kLarge,
          ModesOf(ShapedGroup, {"grouped", "grouped", "global"})};
}

Lane ShapedOrderLane() {
  return {"shaped-order",
          {.all_types = true, .all_syntax = true},
          Breadth::kLarge,
          ModesOf(ShapedOrder, {"sort", "top", "window"})};
}

Lane ShapedJoinLane() {
  return {"shaped-join",
          {},
          Breadth::kLarge,
          ModesOf(ShapedJoin, {"join", "in", "range", "join", "set", "arms", "band"})};
}

Lane StorageLane() {
  Lane lane{"storage", {}, Breadth::kLarge, ModesOf(ThroughFile, {"csv", "jsonl", "parquet"})};
  lane.modes.emplace_back("shapes", StoredShapes);
  lane.modes.emplace_back("literals", StoredLiterals);
  return lane;
}

}  // namespace qe::fuzz
