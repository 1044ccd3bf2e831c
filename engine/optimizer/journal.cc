#include "engine/optimizer/journal.h"

#include "engine/base/diff.h"
#include "engine/base/error.h"
#include "engine/plan/text/printer.h"

namespace qe {

std::string Application::Diff() const {
  try {
    const PlanPrinter printer(std::array{before, after});
    return qe::Diff(printer.Tree(*before), printer.Tree(*after));
  } catch (const Error&) {
    // Telling names apart takes each operator's columns, which an invalid plan may not have.
    return qe::Diff(PlanPrinter().Tree(*before), PlanPrinter().Tree(*after));
  }
}

}  // namespace qe
