#include "fuzz/generator/typed_terms.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/functions/registry.h"
#include "fuzz/generator/typed_values.h"

namespace qe::fuzz {
namespace {

// Arguments in a language of their own, in which almost no random text is valid.
std::optional<TypedTerm> NotationFor(Entropy& entropy, std::string_view name, size_t index,
                                     size_t count) {
  const auto text = [&](std::initializer_list<std::string_view> texts) {
    return TypedTerm{Quote(entropy.OneOf(texts), '\''), kVarchar};
  };
  const bool is_last = index + 1 == count;
  if (name.starts_with("regexp_") && index > 0) {
    if (is_last) return text({"", "i"});
    return index == 1 ? text({"(a)|b", "(.)b?", "(,) *", "()"})
                      : TypedTerm{entropy.OneOf({"0", "1"}), kBigint};
  }
  if (name == "array_sort" && index > 0)
    return is_last ? text({"NULLS FIRST", "NULLS LAST"}) : text({"ASC", "DESC"});
  if ((name == "date_diff" || name == "date_sub") && index == 0)
    return text({"month", "day", "hour", "nanosecond"});
  if (name == "timezone" && index == 0) return text({"Europe/Berlin", "-03:30"});
  if (name == "to_char" && is_last) return text({"%+", "%H %Z %s"});
  if ((name == "encode" || name == "decode") && index == 1) return text({"hex", "base64"});
  if (name == "digest" && is_last) return text({"md5", "sha256"});
  if ((name == "printf" || name == "format") && index == 0) return text({"%s: {}", "%5d {:>4}"});
  if (name.starts_with("json_") && index == 1 && entropy.Percent(70))
    return text({"a", "$", "$.a[1]", "$["});
  if ((name == "named_struct" && index % 2 == 0) || (name == "get_field" && is_last))
    return text({index < 2 ? "x" : "y"});
  return std::nullopt;
}

std::string SpelledCall(std::string_view name, const std::vector<TypedTerm>& args) {
  constexpr std::string_view kTruncates = "trunc_";
  if (name.starts_with(kTruncates))
    return Cat({"date_trunc('", name.substr(kTruncates.size()), "', ", args[0].sql, ")"});
  if (!IsNameStart(name[0])) return Cat({args[0].sql, " ", name, " ", args[1].sql});
  return Cat({name, "(", Joined(args, ", ", &TypedTerm::sql), ")"});
}

// The cast undoes what the binder makes of some constants, such as a finer timestamp.
TypedTerm CastTo(const std::string& sql, DataType type) {
  return {Cat({"CAST(", sql, " AS ", NameOf(type), ")"}), type};
}

bool MakesLongLists(const Function& function) {
  return function.name == "range" || function.name == "generate_series" ||
         function.name == "array_repeat" || function.name == "array_resize";
}

// Arguments that keep such a function's lists short.
std::vector<TypedTerm> ShortListArguments(Entropy& entropy, const Function& function,
                                          std::vector<TypedTerm> args) {
  for (TypedTerm& arg : args) {
    if (arg.type == kBigint) arg.sql = Cat({"(", arg.sql, " % 5)"});
  }
  if (function.name.starts_with("array_") || args[0].type == kBigint ||
      args[0].type != args[1].type)
    return args;
  args[1] = CastTo(args[0].sql + " + INTERVAL '2 days'", args[0].type);
  args[2].sql = entropy.OneOf({"INTERVAL '1 day'", "INTERVAL '24 hours'", "INTERVAL '-1 month'"});
  return args;
}

}  // namespace

std::span<const Function* const> GenericFunctions() {
  static const std::vector<const Function*> kGeneric = [] {
    std::vector<const Function*> generic;
    for (const Function& function : AllFunctions()) {
      if (function.is_generic() && function.name != "canonical") generic.push_back(&function);
    }
    return generic;
  }();
  return kGeneric;
}

TypedTerm TermPool::Any() {
  const size_t first = entropy_.Below(terms_.size());
  return terms_[std::max(first, entropy_.Below(terms_.size()))];
}

TypedTerm TermPool::OfType(DataType type) {
  std::vector<TypedTerm> fitting;
  std::ranges::copy_if(terms_, std::back_inserter(fitting),
                       [&](const TypedTerm& term) { return term.type == type; });
  return fitting.empty() || entropy_.Percent(25) ? TypedTerm{WriteTypedValue(entropy_, type), type}
                                                 : entropy_.Pick(fitting);
}

TypedTerm TermPool::AnyList() {
  for (int attempt = 0; attempt < 8; ++attempt) {
    const TypedTerm term = Any();
    if (term.type.kind == TypeKind::kList) return term;
  }
  const TypedTerm item = Any();
  return {Cat({"[", item.sql, ", ", OfType(item.type).sql, "]"}), DataType::List(item.type)};
}

std::string TermPool::Condition() {
  const TypedTerm a = Any();
  const auto other = [&] { return OfType(a.type).sql; };
  switch (entropy_.Below(6)) {
    case 0: return Cat({a.sql, entropy_.OneOf({" IS NULL", " IS NOT NULL"})});
    case 1:
      return Cat({a.sql, entropy_.OneOf({" IN (", " NOT IN ("}), Repeat(3, ", ", other), ")"});
    case 2:
      return Cat({a.sql, entropy_.OneOf({" = ANY (", " < ALL ("}),
                  OfType(DataType::List(a.type)).sql, ")"});
    default: break;
  }
  return Cat(
      {a.sql, entropy_.OneOf({" = ", " < ", " >= ", " <> ", " IS DISTINCT FROM "}), other()});
}

TypedTerm TermPool::Argument(const Function& function, size_t index, size_t count) {
  if (std::optional<TypedTerm> notation = NotationFor(entropy_, function.name, index, count))
    return *notation;
  if (entropy_.Percent(55)) return Any();
  // Some functions want types that few tables have.
  const std::array wanted = {kBigint,
                             kBigint,
                             kBigint,
                             kVarchar,
                             kVarchar,
                             kInterval,
                             kDate,
                             kTimeOfDay,
                             kBlob,
                             kUbigint,
                             kTimestampNs,
                             DataType::List(kDouble),
                             DataType::List(kBoolean),
                             DataType::List(kBigint),
                             DataType::List(DataType::Struct({{"k", kBigint}, {"v", kVarchar}}))};
  return OfType(entropy_.Pick(wanted));
}

std::optional<TypedTerm> TermPool::Call(const Function& function) {
  // Each round gives the arguments the types that the function asks for, or else draws one anew.
  constexpr int kRounds = 60;
  for (int attempt = 0; attempt < 24; ++attempt) {
    const size_t count = entropy_.Between(1, 4);
    std::vector<TypedTerm> args;
    while (args.size() < count) args.push_back(Argument(function, args.size(), count));
    for (int round = 0; round < kRounds; ++round) {
      std::vector<Value> names;
      std::vector<qe::Argument> arguments;
      names.reserve(count);
      for (const TypedTerm& arg : args) {
        const bool is_name = arg.sql == "'x'" || arg.sql == "'y'";
        arguments.push_back(
            {arg.type,
             is_name ? &names.emplace_back(Value::String(arg.sql.substr(1, 1))) : nullptr});
      }
      // A plain function that takes the same types hides a generic one.
      if (FindFunction(function.name, arguments) == &function) {
        if (MakesLongLists(function))
          args = ShortListArguments(entropy_, function, std::move(args));
        return CastTo(SpelledCall(function.name, args), *function.ResultType(arguments));
      }
      // A NULL fits any parameter, so in place of the later arguments it shows what they must be.
      std::optional<Signature> types = function.bind(arguments);
      std::fill(arguments.begin() + 1, arguments.end(), qe::Argument{kNullType});
      if (!types) types = function.bind(arguments);
      const std::vector<TypedTerm> before = args;
      for (size_t i = 0; types && i < count; ++i) {
        if (args[i].type != types->arguments[i]) args[i] = OfType(types->arguments[i]);
      }
      const size_t index = entropy_.Below(count);
      if (std::ranges::equal(args, before, {}, &TypedTerm::type, &TypedTerm::type))
        args[index] = Argument(function, index, count);
    }
  }
  return std::nullopt;
}

TypedTerm TermPool::Lambda() {
  const TypedTerm list = AnyList();
  TermPool inside = *this;
  const std::string item = "item" + std::to_string(++inside.lambda_depth_);
  inside.terms_.insert(
      inside.terms_.end(),
      {{item + "_at", kBigint}, {item, list.type.element()}, {item, list.type.element()}});
  inside.Grow(entropy_.Below(3));
  const std::string head = Cat({list.sql, ", (", item, ", ", item, "_at) -> "});
  if (entropy_.Percent(40))
    return {Cat({"array_filter(", head, inside.Condition(), ")"}), list.type};
  const TypedTerm body = inside.Any();
  return {Cat({"array_transform(", head, body.sql, ")"}), DataType::List(body.type)};
}

TypedTerm TermPool::PartOf(const TypedTerm& whole) {
  const DataType type = whole.type;
  if (type.kind == TypeKind::kMap)
    return {Cat({whole.sql, "[", OfType(type.key()).sql, "]"}), type.value()};
  if (type.kind == TypeKind::kList) {
    return entropy_.Percent(60)
               ? TypedTerm{Cat({whole.sql, entropy_.OneOf({"[1]", "[2]", "[-1]"})}), type.element()}
               : TypedTerm{Cat({whole.sql, entropy_.OneOf({"[2:]", "[:-2]", "[::-1]"})}), type};
  }
  const StructField field = entropy_.Pick(type.fields());
  return {Cat({"(", whole.sql, ").", Quote(field.name, '"')}), field.type};
}

std::optional<TypedTerm> TermPool::NewTerm() {
  const TypedTerm term = Any();
  switch (entropy_.Below(8)) {
    case 0:
      return TypedTerm{Cat({"CASE WHEN ", Condition(), " THEN ", term.sql, " ELSE ",
                            OfType(term.type).sql, " END"}),
                       term.type};
    case 1: {
      // Every type has a cast through text, which should give the value back.
      const DataType type = entropy_.Percent(30) ? term.type : RandomType(entropy_, 1);
      const bool is_direct = FindCast(term.type, type) != nullptr && type != term.type;
      return TypedTerm{
          Cat({entropy_.OneOf({"CAST(", "TRY_CAST(", "TRY_CAST("}),
               is_direct ? term.sql : CastTo(term.sql, kVarchar).sql, " AS ", NameOf(type), ")"}),
          type};
    }
    case 2:
      if (lambda_depth_ < 2) return Lambda();
      break;
    case 3:
    case 4:
      if (IsNested(term.type)) return PartOf(term);
      break;
    default: break;
  }
  return Call(*entropy_.Pick(GenericFunctions()));
}

void TermPool::Grow(size_t count) {
  constexpr size_t kLongestTerm = 1500;
  for (; count > 0; --count) {
    std::optional<TypedTerm> term = NewTerm();
    if (term && term->sql.size() <= kLongestTerm) terms_.push_back(*std::move(term));
  }
}

}  // namespace qe::fuzz
