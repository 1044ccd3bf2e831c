// Each kind of expression, and the operators.
#include "fuzz/promql/writer.h"

namespace qe::fuzz {

std::string PromqlWriter::Vector(Grain grain, size_t depth) {
  if (depth-- == 0)
    return Cat({Selector(grain), entropy_.Percent(5) ? Extension(true) : "", Modifiers()});
  switch (entropy_.Below(16)) {
    case 0: return Vector(grain, 0);
    case 1:
    case 2:
    case 3: return Call(entropy_.Pick(WindowFunctions()), grain, depth);
    case 4:
    case 5: return Call(entropy_.Pick(SampleFunctions()), grain, depth);
    case 6:
    case 7:
    case 8: return Aggregate(entropy_.Pick(Aggregations()), grain, depth);
    case 9: return WithScalar(grain, depth);
    case 10:
    case 11: return Match(grain, depth);
    case 12: return SetOperation(grain, depth);
    case 13: return Call(entropy_.Pick(LabelFunctions()), grain, depth);
    case 14:
      if (grain == 0) return Cat({"vector(", Scalar(depth), ")"});
      return Cat({"(", entropy_.OneOf({"-", "-", "+"}), Vector(grain, depth), ")"});
    default:
      if (grain == kFinest) return WithScalar(grain, depth);
      return Call(entropy_.Pick(HistogramFunctions()), grain, depth);
  }
}

std::string PromqlWriter::RangeVector(Grain grain, size_t depth) {
  if (depth > 0 && entropy_.Percent(45)) return Subquery(grain, depth);
  return Cat({Selector(grain), "[", Window(), "]", Modifiers()});
}

std::string PromqlWriter::Subquery(Grain grain, size_t depth) {
  return Cat({"(", Vector(grain, depth), ")[", Window(), ":",
              entropy_.Percent(20) ? "" : SubqueryStep(), "]", Modifiers()});
}

std::string PromqlWriter::Extension(bool may_smooth) {
  return may_smooth && entropy_.Percent(60) ? " smoothed" : " anchored";
}

std::string PromqlWriter::Number() {
  if (entropy_.Percent(12))
    return entropy_.OneOf({"NaN", "Inf", "(-Inf)", "(-0)", "1e308", "0x10", "1m30s", "1e-9"});
  return entropy_.OneOf({"1", "2", "0", "3", "0.5", "(-1)", "10", "0.1", "100"});
}

std::string PromqlWriter::Scalar(size_t depth) {
  if (depth-- == 0) return entropy_.Percent(15) ? "time()" : Number();
  switch (entropy_.Below(6)) {
    case 0: return Scalar(0);
    case 1:
    case 2: return Cat({"scalar(", Vector(0, depth), ")"});
    case 3: return Call(entropy_.Pick(ScalarFunctions()), 0, depth);
    case 4: return Cat({"(-", Scalar(depth), ")"});
    default: return Cat({"(", Scalar(depth), Operator(true), " ", Scalar(depth), ")"});
  }
}

std::string PromqlWriter::Operator(bool needs_bool) {
  // These are the operators that histograms take.
  if (has_histograms() && !needs_bool && entropy_.Percent(50))
    return " " + entropy_.OneOf({"+", "-", "*", "/", "==", "!=", "</", ">/"});
  if (!entropy_.Percent(35)) return " " + entropy_.OneOf({"+", "-", "*", "/", "%", "^", "atan2"});
  return Cat({" ", entropy_.OneOf({">", "<", ">=", "<=", "!=", "!=", "=="}),
              needs_bool || entropy_.Percent(40) ? " bool" : ""});
}

std::string PromqlWriter::WithScalar(Grain grain, size_t depth) {
  if (entropy_.Percent(20))
    return Cat({"(", Vector(grain, depth), " != ", Scalar(depth), " >= ", Scalar(depth), ")"});
  if (entropy_.Percent(30))
    return Cat({"(", Scalar(depth), Operator(false), " ", Vector(grain, depth), ")"});
  return Cat({"(", Vector(grain, depth), Operator(false), " ", Scalar(depth), ")"});
}

std::string PromqlWriter::Fills() {
  const auto fill = [&](std::string_view keyword) {
    return Cat({" ", keyword, "(", entropy_.OneOf({"0", "1", "-1", "NaN", "Inf", "-0"}), ")"});
  };
  if (!entropy_.Percent(25)) return "";
  switch (entropy_.Below(4)) {
    case 0: return fill("fill");
    case 1: return fill("fill_left");
    case 2: return fill("fill_right");
    default: return Cat({fill("fill_right"), fill("fill_left")});
  }
}

std::string PromqlWriter::Match(Grain grain, size_t depth) {
  const bool is_grouped = grain > 0 && entropy_.Percent(40);
  const Grain key = is_grouped ? entropy_.Below(grain + 1) : grain;
  std::string left = Vector(grain, depth);
  std::string right = Vector(key, depth);
  std::string matching = is_grouped || entropy_.Percent(65) ? Grouping(key, "on", "ignoring") : "";
  if (is_grouped) {
    const bool is_left = entropy_.Percent(60);
    if (!is_left) std::swap(left, right);
    // A label may not be both matched on and copied.
    std::string copied = entropy_.Percent(40) ? LabelName() : "";
    if (matching.starts_with(" on") && matching.find(copied) != std::string::npos) copied = "";
    matching += Cat({is_left ? " group_left (" : " group_right (", copied, ")"});
  }
  return Cat({"(", left, Operator(false), matching, Fills(), " ", right, ")"});
}

std::string PromqlWriter::SetOperation(Grain grain, size_t depth) {
  const std::string op = entropy_.OneOf({"or", "and", "or", "and", "unless"});
  const Grain other = op == "or" || entropy_.Percent(50) ? grain : AnyGrain();
  const Grain key =
      entropy_.Between(op == "unless" ? std::min(grain, other) : 0, std::min(grain, other));
  // `unless` would leave nothing, if its right side had every key.
  return Cat({"(", Vector(grain, depth), " ", op,
              other != grain || entropy_.Percent(50) ? Grouping(key, "on", "ignoring") : "", " ",
              op == "unless"
                  ? Cat({"(", Vector(other, depth), " > ", entropy_.OneOf({"2", "100"}), ")"})
                  : Vector(other, depth),
              ")"});
}

}  // namespace qe::fuzz
