// The words by which people label totals, start remarks and name columns.
#pragma once

#include <cstdint>
#include <string_view>

namespace qe {

enum class TotalsLabel : uint8_t {
  kNone,
  kPhrase,   // "Total sales" or "All regions", but also "Total Energies".
  kBare,     // "Total", "Grand total:", "Summe".
  kBalance,  // "Closing balance", which need not be the sum of anything in the file.
};

TotalsLabel TotalsLabelOf(std::string_view field);
// "Total", "Average", "VAT" and the like, which stand together below a table.
bool IsSummaryLabel(std::string_view field);
// "Source: census", "Printed by Ann", "(3 rows)".
bool IsKnownRemark(std::string_view text);
// "Amount", "Country" and the like, which name a column far more often than they are its value.
bool IsUsualColumnName(std::string_view field);

}  // namespace qe
