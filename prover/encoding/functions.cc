#include "prover/encoding/functions.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace qe::prover {
namespace {

const Function& FunctionOf(const ScalarExpr& call) { return *call.AsApplication()->function; }

// Empty if the call fails.
std::optional<Value> Applied(const ScalarExpr& call, std::span<const Value> arguments) try {
  Value result;
  if (FunctionOf(call).Apply(SignatureOf(call), arguments, result) != Fault::kNone)
    return std::nullopt;
  return result;
} catch (const Error& error) {
  throw Unencodable{error.what()};
}

// What the function itself says of its results, for arguments like these.
Bounds BoundsOfCall(Problem& problem, const ScalarExpr& call, const Cells& arguments) {
  std::vector<Range> ranges;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Range all = RangeOf(call.arg(i).type());
    const Term& value = arguments[i].value;
    const Range known = value.is_int() ? problem.BoundsOf(value).value_or(all) : all;
    ranges.push_back(
        {std::clamp(known.min, all.min, all.max), std::clamp(known.max, all.min, all.max)});
  }
  return FunctionOf(call).bounds(FunctionOf(call), SignatureOf(call), ranges);
}

// The unknown functions that stand for a call: its value, whether that is NULL, and whether it
// fails.
Computed UnknownParts(Problem& problem, const ScalarExpr& call, const Cells& arguments) {
  const Function& function = FunctionOf(call);
  const Signature types = SignatureOf(call);
  const auto spelled = [](DataType type) { return NameOf(type); };
  const std::string name = fmt::format(
      "{}({}) {}", function.name, Joined(types.arguments, ", ", spelled), NameOf(types.result));
  Terms operands;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (function.is_strict()) {
      operands.push_back(arguments[i].value);
    } else {
      AppendIdentity(problem, arguments[i], types.arguments[i], operands);
    }
  }
  if ((function.name == "+" || function.name == "*") && types.result == kDouble) {
    const Term swaps = Less(operands[1], operands[0]);
    operands = {If(swaps, operands[1], operands[0]), If(swaps, operands[0], operands[1])};
  }
  const z3::sort flag = problem.z3().bool_sort();
  const bool may_be_null = function.nulls == Nulls::kMayArise || function.nulls == Nulls::kHandled;
  return {
      {may_be_null ? problem.Unknown(name + " is null", operands, flag) : problem.Boolean(false),
       UnknownValue(problem, name, operands, types.result)},
      problem.Unknown(name + " fails", operands, flag)};
}

std::string NameForMessages(const ScalarExpr& call) {
  const Signature types = SignatureOf(call);
  if (call.As<expr::Cast>() != nullptr)
    return fmt::format("casts of {} to {}", NameOf(types.arguments[0]), NameOf(types.result));
  const std::string_view name = FunctionOf(call).name;
  return IsNameStart(name[0]) ? std::string(name)
                              : fmt::format("{} on {}", name, NameOf(types.arguments[0]));
}

Computed UnknownCall(Problem& problem, const ScalarExpr& call, const Cells& arguments) {
  Computed result = UnknownParts(problem, call, arguments);
  const Term subject = result.fails;
  const Bounds bounds = BoundsOfCall(problem, call, arguments);
  if (result.cell.value.is_int()) problem.AssumeWithin(result.cell.value, bounds.range);
  if (!bounds.can_fail) result.fails = problem.Boolean(false);
  const auto lesson = [&problem, call, arguments](const z3::model& model) -> std::optional<Term> {
    std::vector<Value> values;
    Cells constants;
    for (size_t i = 0; i < arguments.size(); ++i) {
      const DataType type = call.arg(i).type();
      const std::optional<Value> value = problem.codec().Decode(model, arguments[i], type);
      if (!value || (value->is_null() && FunctionOf(call).is_strict())) return std::nullopt;
      values.push_back(*value);
      constants.push_back(problem.codec().Encode(*value, type));
    }
    return HasResult(problem, UnknownParts(problem, call, constants), Applied(call, values),
                     call.type());
  };
  // Calls with the same values and other NULLs each need their lesson.
  Terms key = {subject};
  for (const Cell& argument : arguments) key.push_back(argument.null);
  problem.Defer(problem.Unknown("call", key, problem.z3().bool_sort()), NameForMessages(call),
                Problem::Lesson(lesson));
  return result;
}

std::optional<Computed> OfConstants(Problem& problem, const ScalarExpr& call) {
  std::vector<Value> values;
  for (const ScalarExpr& arg : call.args()) {
    if (arg.AsLiteral() == nullptr) return std::nullopt;
    values.push_back(*arg.AsLiteral());
  }
  const std::optional<Value> result = Applied(call, values);
  return Computed{problem.codec().Encode(result.value_or(Value()), call.type()),
                  problem.Boolean(!result)};
}

Computed StrictCall(Problem& problem, const ScalarExpr& call, const Cells& arguments) {
  CallSite site{problem, call, FunctionOf(call).name};
  Terms nulls;
  for (const Cell& argument : arguments) {
    site.arguments.push_back(argument.value);
    nulls.push_back(argument.null);
  }
  const Term is_skipped = Any(problem.z3(), nulls);
  if (is_skipped.is_true())
    return {problem.codec().Encode(Value(), call.type()), problem.Boolean(false)};
  std::optional<Computed> result = EncodeArithmetic(site);
  if (!result) result = EncodeCalendar(site);
  if (!result) result = EncodePattern(site);
  if (!result) result = UnknownCall(problem, call, arguments);
  return {{Or(is_skipped, result->cell.null), result->cell.value},
          And(Not(is_skipped), result->fails)};
}

}  // namespace

Computed EncodeCall(Problem& problem, const ScalarExpr& call, const Cells& arguments) {
  std::optional<Computed> result = OfConstants(problem, call);
  if (!result)
    result = (FunctionOf(call).is_strict() ? StrictCall : UnknownCall)(problem, call, arguments);
  const auto* cast = call.As<expr::Cast>();
  if (cast == nullptr || !cast->tries) return *result;
  return {{Or(result->fails, result->cell.null), result->cell.value}, problem.Boolean(false)};
}

DataType CallSite::target() const { return SignatureOf(call).result; }

Computed CallSite::Gives(const Term& value) const {
  return {{problem.Boolean(false), value}, problem.Boolean(false)};
}

Computed CallSite::GivesIfItFits(const Term& value) const {
  return {{problem.Boolean(false), value}, problem.Outside(value, RangeOf(target()))};
}

Computed CallSite::Unknown() const {
  Cells cells;
  for (const Term& argument : arguments) cells.push_back({problem.Boolean(false), argument});
  return UnknownCall(problem, call, cells);
}

Term UnknownValue(Problem& problem, const std::string& name, const Terms& arguments,
                  DataType type) {
  Term value = problem.Unknown(name, arguments, problem.codec().SortOf(type));
  problem.Assume(problem.codec().CouldBe(value, type));
  return value;
}

void AppendIdentity(Problem& problem, const Cell& cell, DataType type, Terms& arguments) {
  arguments.push_back(cell.null);
  arguments.push_back(If(cell.null, problem.codec().Encode(Value(), type).value, cell.value));
}

Term HasResult(Problem& problem, const Computed& computed, const std::optional<Value>& result,
               DataType type) {
  if (!result) return computed.fails;
  return And(Not(computed.fails), Identical(computed.cell, problem.codec().Encode(*result, type)));
}

}  // namespace qe::prover
