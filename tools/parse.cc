// qe-parse: the syntax tree.
#include "engine/promql/formatter.h"
#include "engine/promql/parser.h"
#include "engine/session/status.h"
#include "engine/sql/parsing/ast_printer.h"
#include "engine/sql/parsing/formatter.h"
#include "engine/sql/parsing/parser.h"
#include "tools/shared/stage_tool.h"

int main(int argc, char** argv) {
  qe::tools::StageTool tool("qe-parse", "Prints each statement's syntax tree.",
                            "  qe-parse -c 'SELECT a + 1 FROM t'\n"
                            "  qe-parse --emit text script.sql");
  enum class Emit : uint8_t { kTree, kText } emit = Emit::kTree;
  tool.command_line().AddChoice("--emit", "text: the statement, formatted", {"tree", "text"}, emit);
  if (const std::optional<int> status = tool.Parse(argc, argv)) return *status;
  if (tool.reads_plans())
    return tool.command_line().RefuseUsage("a plan has no syntax tree; qe-bind reads plans");

  return tool.ForEachStatement([&](const qe::Source& source) {
    return qe::Guarded(&source, [&] {
      if (tool.language() == qe::Language::kPromql) {
        const qe::promql::ast::Statement statement = qe::promql::Parse(source.text());
        return tool.Print(emit == Emit::kTree ? qe::promql::PrintAst(statement)
                                              : qe::promql::FormatStatement(statement));
      }
      const qe::sql::Statement statement = qe::sql::Parse(source.text());
      tool.Print(emit == Emit::kTree ? qe::sql::PrintAst(statement)
                                     : qe::sql::FormatStatement(statement));
    });
  });
}
