#include "engine/base/overloaded.h"
#include "engine/io/series/reader.h"
#include "engine/promql/formatter.h"
#include "engine/promql/parser.h"
#include "engine/session/script.h"
#include "fuzz/promql/series_script.h"
#include "fuzz/reduce/promql_edits.h"

namespace qe::fuzz {
namespace {

namespace ast = promql::ast;

// Adjacent load blocks are one, so that a series can move between them.
using Loaded = std::vector<TimeSeries>;
using Statement = std::variant<ast::Evaluate, Loaded, ast::Clear>;

void Append(const Source& source, std::vector<Statement>& script) {
  const ast::Statement parsed = promql::Parse(source.text());
  if (!std::holds_alternative<ast::Load>(parsed)) {
    const auto* evaluate = std::get_if<ast::Evaluate>(&parsed);
    script.push_back(evaluate != nullptr ? Statement(*evaluate) : ast::Clear{});
    return;
  }
  if (script.empty() || !std::holds_alternative<Loaded>(script.back()))
    script.emplace_back(Loaded());
  auto& loaded = std::get<Loaded>(script.back());
  SeriesLoader loader{SeriesSet(loaded)};
  loader.ReadLoadBlock(source);
  loaded = std::move(loader).Finish()->CopyAll();
}

// Fewer samples, or rounder times, may take no less text.
size_t WeightOf(const TimeSeries& series) {
  constexpr size_t kUnit = 32;
  size_t units = 0;
  for (const int64_t time : series.times)
    units += time % 60'000 == 0 ? 1 : time % 1000 == 0 ? 2 : 3;
  return kUnit * units;
}

// A range query's steps count toward the draft's size, as well as its text.
Draft Render(const std::vector<Statement>& script) {
  Draft draft;
  for (const Statement& statement : script) {
    std::visit(Overloaded{
                   [&](const ast::Evaluate& evaluate) {
                     // Or a sign on the next line would go on with this query.
                     if (!draft.text.empty() && !draft.text.ends_with("\n\n")) draft.text += '\n';
                     draft.text += promql::FormatStatement(evaluate);
                     if (const auto& times = evaluate.times; times && times->step != 0)
                       draft.weight += (times->end - times->start) / times->step;
                   },
                   [&](const Loaded& loaded) {
                     draft.text += SeriesScript(loaded);
                     for (const TimeSeries& series : loaded) draft.weight += WeightOf(series);
                   },
                   [&](ast::Clear) { draft.text += "clear\n"; },
               },
               statement);
  }
  return draft;
}

// Whole series before queries, and both before samples: each makes the later tries fewer and
// faster.
void Round(std::vector<Statement>& script, Editor& editor) {
  editor.TryRemoving(script, 1);
  ForEach<Loaded>(script, [&](Loaded& loaded) { editor.TryRemoving(loaded); });
  ForEach<ast::Evaluate>(script, [&](ast::Evaluate& query) { ShrinkEvaluate(query, editor); });
  ForEach<Loaded>(script, [&](Loaded& loaded) {
    editor.TryRemoving(loaded);
    for (TimeSeries& series : loaded) ShrinkSeries(series, editor);
  });
}

}  // namespace

std::string ReducePromql(const std::string& file, std::string_view text, Predicate is_interesting) {
  std::vector<Statement> script;
  for (const Source& statement : SplitScript(file, text, ScriptKind::kPromql)) {
    try {
      Append(statement, script);
    } catch (const Error& error) {
      throw error.In(statement);
    }
  }
  Editor editor([&] { return Render(script); }, is_interesting);
  return editor.Repeat([&] { Round(script, editor); });
}

}  // namespace qe::fuzz
