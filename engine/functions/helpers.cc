// The functions that the binder and the rules build other features from.
#include <algorithm>

#include "engine/functions/date_codes.h"
#include "engine/functions/date_formats.h"
#include "engine/functions/generic.h"
#include "engine/functions/helper_names.h"
#include "engine/functions/registry.h"
#include "engine/functions/routine.h"
#include "engine/types/timestamps.h"

namespace qe {
namespace {

// SplitMix64's output function.
uint64_t Mixed(uint64_t bits) {
  bits += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

// random() is this function of its row's number, so no plan or thread can change what it draws.
Fault Draw(const Call&, double& result, int64_t seed, int64_t call, int64_t row) {
  result = static_cast<double>(Mixed(Mixed(Mixed(seed) ^ call) ^ row) >> 11) * 0x1p-53;
  return Fault::kNone;
}

// NTILE. The first tiles have one row more than the others.
Fault Tile(const Call&, int64_t& result, int64_t row, int64_t rows, int64_t tiles) {
  result = 0;
  if (row < 1 || row > rows || tiles < 1) return Fault::kNone;
  const Int128 size = rows / tiles;
  const Int128 larger = rows % tiles;
  const Int128 index = row - 1;
  result = static_cast<int64_t>(
      1 + (index < larger * (size + 1) ? index / (size + 1) : (index - larger) / size));
  return Fault::kNone;
}

Bounds TileBounds(const Function&, const Signature&, std::span<const Range> ranges) {
  return {{0, std::max<Int128>(ranges[2].max, 0)}};
}

// The check of a scalar subquery that became a join. Its error cites the position.
Fault SingleRow(const Call&, uint8_t& result, StringRef /*position*/, int64_t rows) {
  result = 1;
  return rows > 1 ? Fault::kTooManyRows : Fault::kNone;
}

// Whether to_timestamp should take this one of several formats. A text with a zone's name does fit,
// so that its error says what is wrong with it.
Fault FitsFormat(const Call&, uint8_t& result, StringRef text, StringRef format) {
  Int128 nanos = 0;
  const Fault fault = ReadNanos(text.view(), format.view(), nanos);
  const bool fits = fault == Fault::kNone ? TimestampAt(nanos, kTimestamp).has_value()
                                          : fault == Fault::kZoneName;
  result = fits ? 1 : 0;
  return !fits && FindDateFormatProblem(format.view()) ? Fault::kMalformedFormat : Fault::kNone;
}

// The part of an interval that a plan's sum of a DATE and an INTERVAL adds.
Fault WithoutTimeOfDay(const Call&, Int128& result, Int128 packed) {
  const Interval interval = Interval::Unpack(packed);
  result = Interval{interval.months, interval.days}.Pack();
  return Fault::kNone;
}

// What a comparison sees of a value whose type lets equal values differ.
Fault CanonicalForm(const Call& call, Item& result, ItemSpan args) {
  return Give(result, Items(call.arena.Copy(KeyOf(args[0], call.types.result))).Take());
}

}  // namespace

std::vector<Function> HelperFunctions() {
  constexpr TypeKind kInt = TypeKind::kBigint;
  return {
      {"draw", {kInt, kInt, kInt}, TypeKind::kDouble, RoutineOf<Draw>(), NeverFails},
      {"tile", {kInt, kInt, kInt}, kInt, RoutineOf<Tile>(), TileBounds},
      {"single_row", {TypeKind::kVarchar, kInt}, TypeKind::kBoolean, RoutineOf<SingleRow>()},
      {"fits_format",
       {TypeKind::kVarchar, TypeKind::kVarchar},
       TypeKind::kBoolean,
       RoutineOf<FitsFormat>()},
      {"whole_days",
       {TypeKind::kInterval},
       TypeKind::kInterval,
       RoutineOf<WithoutTimeOfDay>(),
       NeverFails},
      Generic("canonical", {Shape::kAny}, Shape::kAny, CanonicalForm),
  };
}

bool IsHelperFunction(std::string_view name) {
  static const std::vector<Function> kHelpers = HelperFunctions();
  return name == "like_escape" || name == "similar_pattern" || name.starts_with("trunc_") ||
         std::ranges::count(kHelpers, name, &Function::name) > 0;
}

}  // namespace qe
