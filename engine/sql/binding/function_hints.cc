#include "engine/sql/binding/function_hints.h"

#include <array>

namespace qe::sql {
namespace {

struct FunctionHint {
  std::string_view names;  // Separated by spaces.
  std::string_view hint;
};

constexpr auto kFunctionHints = std::to_array<FunctionHint>({
    {"isnull", "write coalesce(a, b), or x IS NULL"},
    {"getdate sysdate curdate localtimestamp",
     "the statement's start is now(), and its day is current_date"},
    {"dateadd timestampadd adddate add_months", "add an interval, as in t + n * INTERVAL '1 day'"},
    {"timestampdiff months_between julianday", "date_diff('day', start, end) counts a unit"},
    {"convert_tz convert_timezone from_utc_timestamp",
     "write t AT TIME ZONE 'UTC' AT TIME ZONE 'Europe/Berlin'"},
    {"unix_timestamp", "to_unixtime(t) gives the seconds since 1970"},
    {"str_to_date parse_date parse_timestamp", "strptime(text, format) reads a time"},
    {"format_date format_timestamp", "strftime(t, format) writes a time"},
    {"charindex locate", "strpos(text, part) gives where a part starts"},
    {"regexp_substr", "regexp_extract(text, pattern) gives the first match"},
    {"convert to_number str", "write CAST(x AS type)"},
    {"safe_cast", "write TRY_CAST(x AS type)"},
    {"safe_divide div0", "write a / nullif(b, 0)"},
    {"explode json_each json_array_elements", "unnest(list) gives a row for each item"},
    {"json_value get_json_object", "write json ->> '$.path'"},
    {"collect_list collect_set", "array_agg(x) gives a list of a group's values"},
    {"array_aggregate array_aggr array_reduce reduce",
     "for one list there are array_sum, array_min and their kin; any aggregate works over "
     "unnest(list)"},
    {"uuid uuidv4 gen_random_uuid",
     "a query gives the same answer on every run; CAST(md5(key) AS UUID) derives one from a key"},
    {"hash", "md5(text) and sha256(text) give digests"},
    {"typeof pg_typeof arrow_typeof", "DESCRIBE, before a query, shows its types"},
});

}  // namespace

std::optional<std::string> HintForFunction(std::string_view name) {
  const std::string word = ' ' + std::string(name) + ' ';
  for (const auto& [names, hint] : kFunctionHints) {
    if ((' ' + std::string(names) + ' ').find(word) != std::string::npos) return std::string(hint);
  }
  return std::nullopt;
}

}  // namespace qe::sql
