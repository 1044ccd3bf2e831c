#include "engine/session/stage_text.h"

#include "fmt/core.h"

#include "engine/plan/text/printer.h"
#include "engine/session/planning.h"
#include "engine/session/status.h"

namespace qe {

absl::StatusOr<std::string> StageText(const Query& query, StageView view,
                                      const OptimizerOptions& options, bool with_header) try {
  const auto text_of = [&](const Query& planned) {
    return with_header ? PrintQuery(planned) : PrintTree(planned.plan.root);
  };
  const auto at = [&](Stage stage) -> absl::StatusOr<std::string> {
    const absl::StatusOr<Query> planned =
        (with_header ? OptimizeToSave : Optimize)(query, {stage}, options);
    if (!planned.ok()) return planned.status();
    return text_of(*planned);
  };
  switch (view) {
    case StageView::kBound: return at(Stage::kBound);
    case StageView::kRewritten: return at(Stage::kRewritten);
    case StageView::kCanonical: return at(Stage::kCanonical);
    case StageView::kBest: return at(Stage::kBest);
    case StageView::kMemo: return MemoText(query, options);
    case StageView::kPhysical: return PhysicalText(query, options);
    case StageView::kExplain: return ExplainText(query, options);
    case StageView::kAlternatives: break;
  }
  const absl::StatusOr<AlternativeQueries> list =
      (with_header ? ListAlternativesToSave : ListAlternatives)(query, options);
  if (!list.ok()) return list.status();
  std::string text;
  for (size_t i = 0; i < list->queries.size(); ++i)
    text += fmt::format("-- alternative {}\n{}", i, text_of(list->queries[i]));
  return list->complete ? text : text + "-- the memo holds more alternatives than these\n";
} catch (...) {
  return StatusOfException(&query.source);
}

}  // namespace qe
