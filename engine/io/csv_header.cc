#include "engine/io/csv_header.h"

#include <algorithm>
#include <array>
#include <set>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/catalog/catalog.h"

namespace qe {
namespace {

// The commonest candidate outside quotes on the first line; of equals, the first.
char FindDelimiter(std::string_view text) {
  constexpr std::string_view kCandidates = ",\t;|";
  std::array<size_t, kCandidates.size()> counts{};
  bool quoted = false;
  for (const char c : text) {
    quoted ^= c == '"';
    if (quoted) continue;
    if (IsLineBreak(c)) break;
    if (const size_t i = kCandidates.find(c); i != std::string_view::npos) ++counts[i];
  }
  return kCandidates[std::ranges::max_element(counts) - counts.begin()];
}

}  // namespace

CsvHeader::CsvHeader(std::string_view file, std::string_view text) {
  const size_t begin = text.find_first_not_of("\r\n");
  if (begin == std::string_view::npos) throw CsvFault{0, 0, "the file has no header line"};
  dialect_.delimiter = Lowercase(file).ends_with(".tsv") ? '\t' : FindDelimiter(text.substr(begin));
  CsvRecords records(text, dialect_, begin);
  std::span<const CsvField> fields = records.Next();
  end_ = records.position();
  if (fields.size() > 2 &&
      2 * static_cast<size_t>(std::ranges::count_if(fields, IsBlank)) > fields.size()) {
    throw CsvFault{begin, begin, "most of the header's names are empty",
                   "the first line must name the columns; remove any title above it"};
  }
  ends_in_delimiter_ = fields.size() > 1 && IsBlank(fields.back());
  if (ends_in_delimiter_) fields = fields.first(fields.size() - 1);
  const auto follows_space = [&](const CsvField& field) {
    return text.substr(field.begin).starts_with(' ');
  };
  dialect_.spaced = fields.size() > 1 && std::ranges::all_of(fields.subspan(1), follows_space);
  NameColumns(fields);
}

void CsvHeader::NameColumns(std::span<const CsvField> fields) {
  const auto name_of = [](const CsvField& field) { return std::string(Trim(field.text)); };
  std::set<std::string> written;
  for (const CsvField& field : fields) written.insert(name_of(field));
  std::set<std::string> taken = {""};
  for (const CsvField& field : fields) {
    const std::string wanted = name_of(field);
    std::string name = wanted;
    for (size_t number = names_.size() + 1;
         taken.contains(name) || (name != wanted && written.contains(name)); ++number) {
      name = fmt::format("{}_{}", wanted.empty() ? "column" : wanted, number);
    }
    taken.insert(name);
    names_.push_back(std::move(name));
    begins_.push_back(field.begin);
  }
}

std::vector<size_t> CsvHeader::OrdinalsIn(const TableSchema& schema) const {
  std::vector<std::string> declared;
  declared.reserve(schema.columns.size());
  for (const ColumnDefinition& column : schema.columns) declared.push_back(column.name);
  std::vector<size_t> ordinals;
  std::vector<bool> found(declared.size());
  for (size_t i = 0; i < names_.size(); ++i) {
    const std::vector<size_t> matches = MatchName(names_[i], /*quoted=*/false, declared);
    if (matches.empty() || found[matches[0]]) {
      throw CsvFault{begins_[i], begins_[i] + names_[i].size(),
                     fmt::format("table '{}' has no {}column {}", schema.name,
                                 matches.empty() ? "" : "second ", QuoteBriefly(names_[i])),
                     matches.empty() ? Suggest(names_[i], declared) : ""};
    }
    found[matches[0]] = true;
    ordinals.push_back(matches[0]);
  }
  for (size_t i = 0; i < declared.size(); ++i) {
    if (found[i]) continue;
    throw CsvFault{
        begins_[0], begins_[0],
        fmt::format("the header lacks column '{}' of table '{}'", declared[i], schema.name)};
  }
  return ordinals;
}

}  // namespace qe
