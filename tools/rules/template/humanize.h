// The humanize family of Prometheus's template functions. Each keeps four significant digits.
#pragma once

#include <string>

namespace qe::alerting {

// 1234567 is 1.235M, and 0.002 is 2m.
std::string Humanize(double value);
// 1048576 is 1Mi.
std::string Humanize1024(double value);
// 899.99 is 14m 59s.
std::string HumanizeDuration(double seconds);
// 0.1234567 is 12.35%.
std::string HumanizePercentage(double ratio);

}  // namespace qe::alerting
