#include "fuzz/generator/calls.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/functions/registry.h"
#include "fuzz/generator/expressions.h"

namespace qe::fuzz {
namespace {

bool IsPlain(TypeKind kind) { return kind == TypeKind::kBigint || kind == TypeKind::kVarchar; }
bool IsOperator(const Function& function) { return !IsNameStart(function.name[0]); }

// Some arguments are in a language of their own, in which almost no random text is valid.
std::optional<std::string> Notation(Entropy& entropy, const Function& function, size_t index) {
  const bool is_last = index + 1 == function.parameters.size();
  if (function.name.starts_with("regexp_") && is_last) return entropy.OneOf({"'i'", "'m'"});
  if (function.name.starts_with("regexp_") && index == 1 && entropy.Percent(70))
    return entropy.OneOf({"'a'", "'^[ab]*$'", "'(.)b?'", "'\\d|é'", "'('"});
  if (function.name == "regexp_replace" && index == 2 && entropy.Percent(50))
    return entropy.OneOf({"'$1'", "'${1}x$10'", "'\\0$$'", "'$name'"});
  if ((function.name == "to_char" || function.name == "to_timestamp") && is_last)
    return entropy.OneOf(
        {"'%Y-%m-%d'", "'%F'", "'%d %b %Y, %H:%M:%S%.f'", "'%G-%V-%u'", "'%Y-%d-%m'", "'%s'"});
  return std::nullopt;
}

std::string Spelled(const Function& function, const std::vector<std::string>& args) {
  constexpr std::string_view kTruncates = "trunc_";
  if (function.name.starts_with(kTruncates))
    return Cat({"date_trunc('", function.name.substr(kTruncates.size()), "', ", args[0], ")"});
  if (function.name == "similar_pattern")
    return Cat({"CASE WHEN 'ab' SIMILAR TO ", args[0], " THEN 'a' END"});
  if (function.name == "like_escape")
    return Cat({"CASE WHEN 'a%' LIKE ", args[0], " ESCAPE 'b' THEN ", args[1], " END"});
  // The sum is a TIMESTAMP unless the interval is known to be whole days.
  if (function.result == TypeKind::kDate &&
      std::ranges::count(function.parameters, TypeKind::kInterval) > 0)
    return Cat({"CAST(", args[0], " ", function.name, " ", args[1], " AS DATE)"});
  if ((IsOperator(function) || function.name == "like") && args.size() == 2)
    return Cat({args[0], " ", function.name, " ", args[1]});
  return Cat({function.name, "(", Joined(args, ", "), ")"});
}

}  // namespace

std::span<const Function* const> CallableFunctions() {
  static const std::vector<const Function*> kCallable = [] {
    const std::vector<Function> helpers = HelperFunctions();
    std::vector<const Function*> callable;
    for (const Function& function : AllFunctions()) {
      if (!function.is_generic() && function.result != TypeKind::kTimestampNs &&
          std::ranges::count(helpers, function.name, &Function::name) == 0)
        callable.push_back(&function);
    }
    return callable;
  }();
  return kCallable;
}

std::string WriteCallOf(QueryWriter& writer, const Function& function, const Scope& scope,
                        int depth) {
  std::vector<std::string> args;
  for (const TypeKind parameter : function.parameters) {
    const std::optional<std::string> notation = Notation(writer.entropy(), function, args.size());
    args.push_back(notation ? *notation : WriteOperand(writer, scope, parameter, depth));
  }
  return Cat({"(", Spelled(function, args), ")"});
}

// From the registry, so a new function is fuzzed as soon as it is there.
std::string WriteCall(QueryWriter& writer, const Scope& scope, TypeKind kind, int depth) {
  Entropy& entropy = writer.entropy();
  // Rules and kernels reason most about the ranges of arithmetic.
  const bool wants_operator = IsNumeric({kind}) && entropy.Percent(50);
  std::vector<const Function*> fitting;
  for (const Function* function : CallableFunctions()) {
    if (function->result == kind && (!wants_operator || IsOperator(*function)) &&
        (writer.palette().all_types || std::ranges::all_of(function->parameters, IsPlain))) {
      fitting.push_back(function);
    }
  }
  return fitting.empty() ? WriteName(writer, scope.local, kind)
                         : WriteCallOf(writer, *entropy.Pick(fitting), scope, depth);
}

// The calls that the binder builds from others.
std::string WriteSpecialForm(QueryWriter& writer, const Scope& scope, TypeKind kind, int depth) {
  Entropy& entropy = writer.entropy();
  const auto operand = [&] { return WriteOperand(writer, scope, kind, depth); };
  if (kind == TypeKind::kVarchar && entropy.Percent(40)) {
    return Cat({entropy.OneOf({"concat(", "concat_ws("}), Repeat(3, ", ", operand), ")"});
  }
  if (kind == TypeKind::kBoolean && entropy.Percent(60)) {
    return Cat({"(", WriteOperand(writer, scope, TypeKind::kVarchar, depth),
                entropy.OneOf({" ILIKE 'A%'", " NOT LIKE 'a!%' ESCAPE '!'", " ~ '^a'", " !~* 'b'",
                               " LIKE 'a%b'", " || ' and so on, a little longer' LIKE '%a%n, a%er'",
                               " NOT LIKE '%b%%'"}),
                ")"});
  }
  if (entropy.Percent(25)) {
    const TypeKind tested = PickKind(writer, scope);
    return Cat({"CASE ", WriteOperand(writer, scope, tested, depth), " WHEN ",
                WriteOperand(writer, scope, tested, 0), " THEN ", operand(), " ELSE ", operand(),
                " END"});
  }
  return Cat(
      {entropy.OneOf({"NULLIF(", "GREATEST(", "LEAST(", "NVL("}), Repeat(2, ", ", operand), ")"});
}

}  // namespace qe::fuzz
