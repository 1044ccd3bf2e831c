// The quotient of two DECIMALs, rounded only once.
#pragma once

#include "engine/types/data_type.h"

namespace qe {

// The double nearest to the exact quotient. A divisor of zero gives an infinity, or NaN for 0 / 0.
double DecimalQuotient(Int128 dividend, int dividend_scale, Int128 divisor, int divisor_scale);

}  // namespace qe
