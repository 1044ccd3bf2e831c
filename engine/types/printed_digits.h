// Floating-point numbers, taken at the digits that they print with: the fewest that read back as
// the same number. The double 0.575 lies just below that decimal, yet whoever sees it printed
// expects it to round to 0.58.
#pragma once

#include <cstdint>

namespace qe {

// Rounds to `places` digits after the point; a negative number means tens, hundreds and so on. A
// half rounds away from zero.
double RoundPrintedDigits(double value, int64_t places);
double TruncatePrintedDigits(double value, int64_t places);

// The number that lies `weight` of the way from `low` to `high`. Halfway between two short decimals
// it is the double nearest to their exact mean: 0.035 for 0.01 and 0.06.
double InterpolatePrintedDigits(double low, double high, double weight);

// The double that prints as the narrower number does: 19.99 for the float 19.99, whose exact value
// is 19.9899997... Both keep the order of their arguments, so a column's bounds stay its bounds.
double WidenFloat(float value);
double WidenHalfFloat(uint16_t bits);

}  // namespace qe
