// Arithmetic over lists of numbers. Sums skip NULL items; a vector that has one gives NULL.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/functions/generic.h"
#include "engine/functions/registry.h"

namespace qe {
namespace {

using Coordinates = std::vector<double>;

// A sum of BIGINTs is one too, and that of DECIMALs has 38 digits.
std::optional<Signature> BindExactSum(std::span<const Argument> arguments) {
  std::optional<Signature> types =
      BindShapes(std::array<Parameter, 1>{Shape::kListOfT}, Shape::kT, arguments);
  if (!types || !IsNumeric(types->result) || types->result == kDouble) return std::nullopt;
  if (types->result != kBigint)
    types->result = DataType::Decimal(kMaxPrecision, types->result.scale);
  return types;
}

Fault SumOfExactItems(const Call& call, Item& result, ItemSpan args) {
  result = Item();
  Int128 sum = 0;
  for (const Item item : Items(args[0])) {
    if (item.is_null()) continue;
    if (__builtin_add_overflow(sum, item.integer(), &sum)) return Fault::kOverflow;
    result = Item::Integer(sum);
  }
  return RangeOf(call.types.result).Contains(sum) ? Fault::kNone : Fault::kOverflow;
}

template <typename Operation>
Fault FoldDoubles(const Call&, Item& result, ItemSpan args) {
  result = Item();
  for (const Item item : Items(args[0])) {
    if (!item.is_null())
      result = result.is_null() ? item : Item::Double(Operation()(result.real(), item.real()));
  }
  return Fault::kNone;
}

std::optional<Coordinates> CoordinatesOf(const Item& list) {
  Coordinates coordinates;
  for (const Item item : Items(list)) {
    if (item.is_null()) return std::nullopt;
    coordinates.push_back(item.real());
  }
  return coordinates;
}

double DotProduct(const Coordinates& a, const Coordinates& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double NormOf(const Coordinates& a) { return std::sqrt(DotProduct(a, a)); }

Item InnerProduct(const Coordinates& a, const Coordinates& b) {
  return Item::Double(DotProduct(a, b));
}

Item EuclideanDistance(const Coordinates& a, const Coordinates& b) {
  Coordinates difference(a.size());
  std::ranges::transform(a, b, difference.begin(), std::minus<>());
  return Item::Double(NormOf(difference));
}

// A vector of zeros has no direction.
Item CosineDistance(const Coordinates& a, const Coordinates& b) {
  const double norms = NormOf(a) * NormOf(b);
  return norms == 0 ? Item() : Item::Double(1 - DotProduct(a, b) / norms);
}

template <Item (*kMeasure)(const Coordinates&, const Coordinates&)>
Fault OfTwoVectors(const Call&, Item& result, ItemSpan args) {
  const std::optional<Coordinates> a = CoordinatesOf(args[0]);
  const std::optional<Coordinates> b = CoordinatesOf(args[1]);
  if (!a || !b) return Give(result, Item());
  return a->size() == b->size() ? Give(result, kMeasure(*a, *b)) : Fault::kUnequalLengths;
}

Fault NormalizeVector(const Call& call, Item& result, ItemSpan args) {
  const std::optional<Coordinates> vector = CoordinatesOf(args[0]);
  const double norm = vector ? NormOf(*vector) : 0;
  if (!vector || (norm == 0 && !vector->empty())) return Give(result, Item());
  Packer items;
  for (const double coordinate : *vector) items.Add(Item::Double(coordinate / norm));
  return GiveNested(call, result, items);
}

}  // namespace

std::vector<Function> ListMathFunctions() {
  constexpr Nulls kMayArise = Nulls::kMayArise;
  const DataType doubles = DataType::List(kDouble);
  return {
      Generic("array_sum", BindExactSum, SumOfExactItems, MayFail, kMayArise),
      Generic("array_sum", {doubles}, kDouble, FoldDoubles<std::plus<>>, NeverFails, kMayArise),
      Generic("array_product", {doubles}, kDouble, FoldDoubles<std::multiplies<>>, NeverFails,
              kMayArise),
      Generic("array_distance", {doubles, doubles}, kDouble, OfTwoVectors<EuclideanDistance>,
              MayFail, kMayArise),
      Generic("inner_product", {doubles, doubles}, kDouble, OfTwoVectors<InnerProduct>, MayFail,
              kMayArise),
      Generic("cosine_distance", {doubles, doubles}, kDouble, OfTwoVectors<CosineDistance>, MayFail,
              kMayArise),
      Generic("array_normalize", {doubles}, doubles, NormalizeVector, NeverFails, kMayArise),
  };
}

}  // namespace qe
