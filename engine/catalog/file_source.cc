#include "engine/catalog/file_source.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/catalog/type_text.h"

namespace qe {
namespace {

using Text = std::string_view;
using ColumnType = std::pair<std::string, DataType>;

constexpr auto kFormatNames = std::to_array<Text>({"csv", "json", "parquet"});

// The last format that has a use for an option. Those before it have one too.
constexpr FileFormat kCsvOnly = FileFormat::kCsv;
constexpr FileFormat kAnyText = FileFormat::kJson;

// Calls visit(name, member, last_format) for each option.
template <typename Visit>
void ForEachOption(Visit visit) {
  visit("format", &FileOptions::format, FileFormat::kParquet);
  visit("encoding", &FileOptions::encoding, kAnyText);
  visit("delimiter", &FileOptions::delimiter, kCsvOnly);
  visit("quote", &FileOptions::quote, kCsvOnly);
  visit("escape", &FileOptions::escape, kCsvOnly);
  visit("comment", &FileOptions::comment, kCsvOnly);
  visit("header", &FileOptions::header, kCsvOnly);
  visit("skip", &FileOptions::skip, kCsvOnly);
  visit("skip_footer", &FileOptions::skip_footer, kCsvOnly);
  visit("null_padding", &FileOptions::null_padding, kCsvOnly);
  visit("skip_malformed", &FileOptions::skip_malformed, kAnyText);
  visit("trim", &FileOptions::trim, kCsvOnly);
  visit("skip_empty_rows", &FileOptions::skip_empty_rows, kCsvOnly);
  visit("decimal", &FileOptions::decimal, kCsvOnly);
  visit("thousands", &FileOptions::thousands, kCsvOnly);
  visit("all_varchar", &FileOptions::all_varchar, kAnyText);
  visit("nulls", &FileOptions::nulls, kAnyText);
  visit("date_format", &FileOptions::date_formats, kAnyText);
  visit("types", &FileOptions::types, FileFormat::kParquet);
  visit("exact", &FileOptions::exact, FileFormat::kParquet);
  visit("hive_partitioning", &FileOptions::hive_partitioning, FileFormat::kParquet);
  visit("filename", &FileOptions::filename, FileFormat::kParquet);
}

// The names that other engines have for these options.
constexpr auto kAliases = std::to_array<std::pair<Text, Text>>({
    {"column_types", "types"},
    {"dateformat", "date_format"},
    {"decimal_separator", "decimal"},
    {"delim", "delimiter"},
    {"dtypes", "types"},
    {"ignore_errors", "skip_malformed"},
    {"nullstr", "nulls"},
    {"sep", "delimiter"},
    {"separator", "delimiter"},
    {"timestamp_format", "date_format"},
    {"timestampformat", "date_format"},
});

struct Expected {
  Text what;
};

void Parse(Text text, std::string& value) { value = text; }

void Parse(Text text, bool& value) {
  value = text == "1" || EqualsIgnoringCase(text, "true");
  if (!value && text != "0" && !EqualsIgnoringCase(text, "false")) throw Expected{"true or false"};
}

void Parse(Text text, size_t& value) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) throw Expected{"a count"};
}

void Parse(Text text, char& value) {
  if (text == "\\t" || EqualsIgnoringCase(text, "tab")) text = "\t";
  if (text.size() != 1 || (IsNamePart(text[0]) && text != "_") ||
      text.find_first_of("\"\r\n") != Text::npos)
    throw Expected{"one ASCII character that is no letter, digit or double quote"};
  value = text[0];
}

void Parse(Text text, CsvMark& value) {
  if (text.size() > 1 || (text.size() == 1 && (IsNamePart(text[0]) || text[0] <= ' ')))
    throw Expected{"one punctuation mark, or '' for none"};
  value = text.empty() ? CsvMark::kNone : static_cast<CsvMark>(text[0]);
}

void Parse(Text text, FileFormat& value) {
  const auto* name = std::ranges::find(kFormatNames, Lowercase(text));
  if (name == kFormatNames.end()) throw Expected{"csv, json or parquet"};
  value = static_cast<FileFormat>(name - kFormatNames.begin());
}

// A column's name may have anything in it, and a type may have colons within its quotes.
size_t FindColonBeforeType(Text text) {
  for (size_t at = text.size(); at-- > 0;) {
    if (text[at] == ':') return at;
    if (text[at] != '"' && text[at] != '\'') continue;
    at = text.substr(0, at).rfind(text[at]);
    if (at == Text::npos) break;
  }
  throw Expected{"a column and its type, as in zip:VARCHAR"};
}

void Parse(Text text, ColumnType& value) {
  const size_t colon = FindColonBeforeType(text);
  value = {std::string(text.substr(0, colon)), ParseTypeText(text.substr(colon + 1))};
}

template <typename T>
T& Slot(std::optional<T>& option) {
  return option.emplace();
}
template <typename T>
T& Slot(std::vector<T>& option) {
  return option.emplace_back();
}

template <typename T>
std::span<const T> ValuesOf(const std::optional<T>& option) {
  return option ? std::span(&*option, 1) : std::span<const T>();
}
template <typename T>
std::span<const T> ValuesOf(const std::vector<T>& option) {
  return option;
}

std::string Print(const auto& value) { return fmt::format("{}", value); }
std::string Print(CsvMark value) {
  return value == CsvMark::kNone ? "" : Print(static_cast<char>(value));
}
std::string Print(FileFormat value) { return Print(kFormatNames[static_cast<size_t>(value)]); }
std::string Print(const ColumnType& value) { return value.first + ':' + NameOf(value.second); }

bool EndsWith(Text path, Text suffix) {
  return path.size() >= suffix.size() &&
         EqualsIgnoringCase(path.substr(path.size() - suffix.size()), suffix);
}

}  // namespace

void FileOptions::Set(Text name, Text value) {
  std::string wanted = Lowercase(name);
  // Files are always matched by their columns' names.
  if (wanted == "union_by_name" && EqualsIgnoringCase(value, "true")) return;
  for (const auto& [alias, meaning] : kAliases) {
    if (alias == wanted) wanted = meaning;
  }
  std::vector<std::string> known;
  FileOptions changed = {.format = format};
  ForEachOption([&](Text option, auto member, FileFormat last_format) {
    known.emplace_back(option);
    if (option != wanted) return;
    if (format > last_format)
      Fail(ErrorCategory::kBind, std::nullopt, "a {} file has no option '{}'", Print(*format),
           name);
    try {
      Parse(value, Slot(changed.*member));
      if (changed.decimal && value != "." && value != ",") throw Expected{"'.' or ','"};
    } catch (const Expected& expected) {
      Fail(ErrorCategory::kBind, std::nullopt, "option '{}' takes {}, not {}", name, expected.what,
           QuoteBriefly(value));
    }
    Slot(this->*member) = ValuesOf(changed.*member).back();
  });
  if (std::ranges::count(known, wanted) == 0) {
    const std::string nearest = Suggest(name, known);
    throw Error(ErrorCategory::kBind, fmt::format("unknown file option '{}'", name), std::nullopt,
                nearest.empty() ? "the options are " + Joined(known, ", ") : nearest);
  }
  if (decimal && decimal == thousands)
    Fail(ErrorCategory::kBind, std::nullopt, "options 'decimal' and 'thousands' must differ");
  for (const std::optional<CsvMark> mark : {quote, escape, comment}) {
    if (mark && delimiter == static_cast<char>(*mark))
      Fail(ErrorCategory::kBind, std::nullopt, "the delimiter can have no other role");
  }
}

std::vector<FileOptions::Setting> FileOptions::Settings() const {
  std::vector<Setting> settings;
  ForEachOption([&](Text option, auto member, FileFormat last_format) {
    if (format > last_format) return;
    for (const auto& value : ValuesOf(this->*member)) settings.emplace_back(option, Print(value));
  });
  return settings;
}

FileOptions FileOptions::Over(const FileOptions& defaults) const {
  FileOptions merged = *this;
  ForEachOption([&](Text, auto member, FileFormat last_format) {
    if (merged.format <= last_format && ValuesOf(merged.*member).empty())
      merged.*member = defaults.*member;
  });
  // The two describe one way to write numbers, so they are not mixed.
  if (decimal || thousands)
    std::tie(merged.decimal, merged.thousands) = std::tie(decimal, thousands);
  return merged;
}

std::optional<DataType> FileOptions::TypeOf(Text column) const {
  std::optional<DataType> last;
  for (const auto& [name, type] : types) {
    if (EqualsIgnoringCase(name, column)) last = type;
  }
  return last;
}

std::vector<std::string> FileSource::AllPaths() const {
  std::vector<std::string> paths = {path};
  paths.insert(paths.end(), more_paths.begin(), more_paths.end());
  return paths;
}

std::string_view WithoutCompressionSuffix(Text path) {
  for (const Text suffix : {".gz", ".zst"}) {
    if (EndsWith(path, suffix)) return path.substr(0, path.size() - suffix.size());
  }
  return path;
}

std::optional<FileFormat> FormatOfPath(Text path) {
  const auto has = [&](Text extension) {
    return EndsWith(WithoutCompressionSuffix(path), extension);
  };
  if (has(".csv") || has(".tsv") || has(".txt")) return FileFormat::kCsv;
  if (has(".jsonl") || has(".ndjson") || has(".json")) return FileFormat::kJson;
  if (has(".parquet")) return FileFormat::kParquet;
  return std::nullopt;
}

}  // namespace qe
