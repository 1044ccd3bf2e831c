#include <algorithm>
#include <map>
#include <set>

#include "engine/interpreter/promql/vectors.h"
#include "engine/plan/promql/histogram_operators.h"

namespace qe::promql::stepwise {
namespace {

std::set<Labels> KeysOf(const LabelGrouping& matching, const Vector& samples) {
  std::set<Labels> keys;
  for (const Sample& sample : samples) keys.insert(matching.KeyOf(sample.labels));
  return keys;
}

// Gives no sample if a comparison filters the pair out.
double Apply(const BinaryOp& op, double left, double right, const Site& site) {
  if (IsHistogram(left) || IsHistogram(right) || std::holds_alternative<Trimming>(op.op))
    return CombineSamples(op, left, right, site);
  if (const auto* compare = std::get_if<CompareOp>(&op.op)) {
    const bool holds = HoldsForFloats(*compare, left, right);
    if (op.return_bool) return holds ? 1 : 0;
    return holds ? left : NoSample();
  }
  Value result;
  std::get<const Function*>(op.op)->Apply(
      {{kDouble, kDouble}, kDouble}, std::array{Value::Double(left), Value::Double(right)}, result);
  return result.real();
}

// For each metric, the newest of the infos that are about `series`.
std::vector<const Labels*> InfosAbout(const Labels& series, const Vector& infos, Span span) {
  const Labels target = InfoEnrich::TargetOf(series);
  std::map<std::string_view, std::vector<const Sample*>> by_metric;
  for (const Sample& info : infos) {
    if (target != Labels() && InfoEnrich::TargetOf(info.labels) == target)
      by_metric[info.labels.Get(kMetricName)].push_back(&info);
  }
  std::vector<const Labels*> newest;
  for (auto& [metric, versions] : by_metric) {
    std::ranges::stable_sort(versions, std::greater(), &Sample::value);
    if (versions.size() > 1 && versions[0]->value == versions[1]->value)
      FailTiedInfos(versions[0]->labels, versions[1]->labels, span);
    newest.push_back(&versions[0]->labels);
  }
  return newest;
}

}  // namespace

Vector Matched(const BinaryOp& op, const Vector& left, const Vector& right, Span span,
               Byproducts& byproducts) {
  if ((left.empty() || right.empty()) && !op.fill_many && !op.fill_one) return {};
  const Vector& many = op.many_side() == 0 ? left : right;
  const Vector& one = op.many_side() == 0 ? right : left;
  std::map<Labels, Sample> partners;
  for (const Sample& sample : InLabelOrder(one)) {
    const auto [first, is_new] = partners.try_emplace(op.matching.KeyOf(sample.labels), sample);
    if (!is_new) FailRepeatedOnOneSide(op, first->second.labels, sample.labels, span);
  }

  Vector result;
  std::set<std::pair<Labels, Labels>> matched;
  const auto pair = [&](const Labels& key, const Sample& a, const Sample& b) {
    const Labels labels = op.ResultLabels(a.labels, b.labels);
    if (!matched.emplace(key, op.cardinality == Cardinality::kOneToOne ? key : labels).second)
      FailMatchedTwice(op, span);
    const Site site{byproducts, labels, op.position};
    AddIfPresent(result, {labels, op.many_side() == 0 ? Apply(op, a.value, b.value, site)
                                                      : Apply(op, b.value, a.value, site)});
  };
  for (const Sample& sample : many) {
    const Labels key = op.matching.KeyOf(sample.labels);
    if (partners.contains(key)) {
      pair(key, sample, partners.at(key));
    } else if (op.fill_one) {
      pair(key, sample, {key, op.fill_one->real()});
    }
  }
  const std::set<Labels> many_keys = KeysOf(op.matching, many);
  for (const Sample& sample : one) {
    const Labels key = op.matching.KeyOf(sample.labels);
    if (op.fill_many && !many_keys.contains(key)) pair(key, {key, op.fill_many->real()}, sample);
  }
  return result;
}

Vector Combined(const VectorSetOp& op, const Vector& left, const Vector& right) {
  const bool is_or = op.kind == VectorSetOp::Kind::kOr;
  const std::set<Labels> keys = KeysOf(op.matching, is_or ? left : right);
  Vector result = is_or ? left : Vector();
  for (const Sample& sample : is_or ? right : left) {
    if (keys.contains(op.matching.KeyOf(sample.labels)) == (op.kind == VectorSetOp::Kind::kAnd))
      result.push_back(sample);
  }
  return result;
}

Vector Enriched(const InfoEnrich& info, const Vector& input, const Vector& infos, Span span) {
  const Vector sorted = InLabelOrder(infos);
  Vector result;
  for (const auto& [labels, value] : input) {
    const std::optional<Labels> enriched =
        AllAccept(info.names, labels)
            ? labels
            : info.Enriched(labels, InfosAbout(labels, sorted, span), span);
    if (enriched) result.push_back({*enriched, value});
  }
  return result;
}

}  // namespace qe::promql::stepwise
