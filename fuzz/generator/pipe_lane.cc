// A chain of pipe operators, beside the nested SELECTs that it stands for.
#include "engine/base/text.h"
#include "fuzz/generator/aggregates.h"
#include "fuzz/generator/expressions.h"
#include "fuzz/generator/joins.h"
#include "fuzz/generator/lanes.h"
#include "fuzz/generator/relations.h"
#include "fuzz/generator/selects.h"

namespace qe::fuzz {
namespace {

class Chain {
 public:
  explicit Chain(QueryWriter& writer) : writer_(writer), entropy_(writer.entropy()) {
    const RowSource source = WriteFrom(writer, 1);
    piped_ = nested_ = Cat({"SELECT ", Projection(source.scope), " FROM ", source.sql});
  }

  void AddStep() {
    switch (entropy_.Below(7)) {
      case 0: return Where();
      case 1: return Select();
      case 2: return Extend();
      case 3: return Aggregate();
      case 4: return Limit();
      case 5: return Join();
      default: return Union();
    }
  }

  Statements Finish() const {
    return {.text = Cat({piped_, " |> SELECT ", Names()}),
            .parts = {Cat({"SELECT ", Names(), " FROM ", Rows()})}};
  }

 private:
  std::string Names() const { return Joined(scope_.local, ", ", &Term::sql); }
  std::string Rows() const { return Cat({"(", nested_, ") p"}); }

  // Names are unique, so none needs a qualifier.
  std::string Define(const std::string& sql, TypeKind kind) {
    scope_.local.push_back({writer_.NewName("p"), kind});
    return Cat({sql, " AS ", scope_.local.back().sql});
  }

  std::string Item(const Scope& from) {
    const TypeKind kind = PickKind(writer_, from);
    return Define(WriteOperand(writer_, from, kind, 1), kind);
  }

  std::string Projection(const Scope& from) {
    scope_ = {};
    return Repeat(entropy_.Between(2, 3), ", ", [&] { return Item(from); });
  }

  void Add(const std::string& step, const std::string& items, const std::string& clauses = "") {
    piped_ += " |> " + step;
    nested_ = Cat({"SELECT ", items, " FROM ", Rows(), clauses});
  }

  void Where() {
    const std::string where = "WHERE " + WriteCondition(writer_, scope_, 1);
    Add(where, "*", ' ' + where);
  }

  void Select() {
    const std::string items = Projection(Scope(scope_));
    Add("SELECT " + items, items);
  }

  void Extend() {
    const std::string item = Item(Scope(scope_));
    Add("EXTEND " + item, "*, " + item);
  }

  void Aggregate() {
    const Term call = WriteAggregate(writer_, scope_);
    const Term key = entropy_.Pick(scope_.local);
    const bool grouped = entropy_.Percent(75);
    scope_.local.assign(grouped ? 1 : 0, key);
    const std::string item = Define(call.sql, call.kind);
    const std::string group_by = grouped ? " GROUP BY " + key.sql : "";
    Add(Cat({"AGGREGATE ", item, group_by}), Cat({grouped ? key.sql + ", " : "", item}), group_by);
  }

  // Orders by every column first, so that the LIMIT has only one right answer.
  void Limit() {
    const std::string order_by = Cat({"ORDER BY ", WriteOrderKey(writer_, Names())});
    const std::string limit = entropy_.OneOf({"LIMIT 3", "LIMIT 1", "LIMIT 4 OFFSET 1"});
    Add(Cat({order_by, " |> ", limit}), "*", Cat({" ", order_by, " ", limit}));
  }

  void Join() {
    const RowSource right = WriteFrom(writer_, 1);
    const RowSource joined =
        WriteJoinOn(writer_, {"", scope_}, entropy_.OneOf({"JOIN", "LEFT JOIN"}), right);
    const std::string items = Projection(joined.scope);
    Add(Cat({joined.sql.substr(1), " |> SELECT ", items}), items, joined.sql);
  }

  void Union() {
    Kinds kinds;
    for (const Term& term : scope_.local) kinds.push_back(term.kind);
    const std::string more = Cat({entropy_.OneOf({"UNION ALL (", "UNION DISTINCT ("}),
                                  WritePlainSelect(writer_, WriteFrom(writer_, 1), kinds), ")"});
    Add(Cat({"SELECT ", Names(), " |> ", more}), Names(), ' ' + more);
  }

  QueryWriter& writer_;
  Entropy& entropy_;
  Scope scope_;
  std::string piped_;
  std::string nested_;
};

Statements Piped(QueryWriter& writer) {
  Chain chain(writer);
  for (size_t steps = writer.entropy().Between(1, 4); steps > 0; --steps) chain.AddStep();
  return chain.Finish();
}

}  // namespace

Lane PipeLane() { return {"pipe", {.computes = true}, Breadth::kVaried, {{"", Piped}}}; }

}  // namespace qe::fuzz
