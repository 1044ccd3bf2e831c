#include "engine/io/files/partitions.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "absl/strings/str_split.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/files/glob.h"
#include "engine/io/text/type_guess.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

struct FolderKey {
  std::string name;
  std::string text;
};

[[noreturn]] void FailPartitioning(std::string message) {
  throw Error(ErrorCategory::kInput, std::move(message), std::nullopt,
              std::string(kWithoutPartitionsHint));
}

// A percent sign that two hex digits do not follow stands for itself, as in Hive.
std::string PercentDecoded(std::string_view text) {
  std::string decoded;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view digits = text.substr(at + 1, 2);
    uint8_t byte = 0;
    const bool is_escape =
        text[at] == '%' && digits.size() == 2 &&
        std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    decoded += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return decoded;
}

std::vector<std::string> FoldersOf(const std::string& path) {
  std::vector<std::string> names = absl::StrSplit(path, '/', absl::SkipEmpty());
  if (!names.empty()) names.pop_back();
  return names;
}

// How many folders at the start of each matching path lie outside the data set.
size_t CountFoldersAboveData(const std::string& pattern) {
  const bool is_folder = IsFolder(pattern);
  const std::vector<std::string> folders = FoldersOf(is_folder ? pattern + "/*" : pattern);
  auto first = is_folder ? folders.end() : std::ranges::find_if(folders, HasWildcard);
  while (first != folders.begin() && IsKeyValueName(first[-1])) --first;
  return first - folders.begin();
}

// The same for each of the source's files.
std::vector<size_t> CountFoldersAboveData(const FileSource& source, size_t files) {
  std::vector<size_t> counts;
  for (const std::string& pattern : source.AllPaths()) {
    const size_t matches = source.more_paths.empty() ? files : ExpandGlob(pattern).size();
    counts.insert(counts.end(), matches, CountFoldersAboveData(pattern));
  }
  if (counts.size() != files)
    Fail(ErrorCategory::kInput, std::nullopt, "files came or went while they were listed");
  return counts;
}

template <typename Named>
const Named* FindIgnoringCase(const std::vector<Named>& items, const std::string& name) {
  const auto found = std::ranges::find_if(
      items, [&](const Named& item) { return EqualsIgnoringCase(item.name, name); });
  return found == items.end() ? nullptr : &*found;
}

std::vector<FolderKey> KeysOfPath(const std::string& path, size_t folders_above,
                                  const TableSchema& declared) {
  const std::vector<std::string> folders = FoldersOf(path);
  std::vector<FolderKey> keys;
  for (size_t i = folders_above; i < folders.size(); ++i) {
    const std::string_view folder = folders[i];
    if (!IsKeyValueName(folder)) continue;
    const size_t equals = folder.find('=');
    FolderKey key{PercentDecoded(folder.substr(0, equals)),
                  PercentDecoded(folder.substr(equals + 1))};
    if (!declared.columns.empty() && FindIgnoringCase(declared.columns, key.name) == nullptr)
      continue;
    if (FindInvalidUtf8(key.name) || FindInvalidUtf8(key.text))
      FailPartitioning(fmt::format("the folder {} is not named in UTF-8", QuoteBriefly(folder)));
    if (FindIgnoringCase(keys, key.name) != nullptr)
      FailPartitioning(fmt::format("'{}' lies in two folders with the key '{}'", path, key.name));
    if (key.text == kNullFolder) key.text.clear();
    keys.push_back(std::move(key));
  }
  return keys;
}

DataType GuessPartitionType(const std::vector<std::string>& texts) {
  TypeGuess guess;
  for (const std::string& text : texts) {
    if (!text.empty() && !guess.Add(text)) return kVarchar;
  }
  // 1.1 and 1.10 are two versions, so a type must keep each number's spelling, and all values
  // apart.
  const DataType type = guess.Type();
  std::map<std::string, std::string_view> spellings;
  for (const std::string& text : texts) {
    if (text.empty()) continue;
    const std::optional<Value> value = ParseValue(text, type);
    if (!value) return kVarchar;
    const std::string printed = FormatValue(*value, type);
    if ((IsNumeric(type) && printed != text) ||
        spellings.emplace(printed, text).first->second != text)
      return kVarchar;
  }
  return type;
}

std::vector<PartitionColumn> KeyColumns(const FileSource& source,
                                        const std::vector<std::string>& paths,
                                        const TableSchema& declared) {
  std::vector<PartitionColumn> columns;
  const bool is_one_file = source.more_paths.empty() && paths[0] == source.path;
  if (source.options.hive_partitioning == false || is_one_file) return columns;
  const std::vector<size_t> folders_above = CountFoldersAboveData(source, paths.size());
  for (FolderKey& key : KeysOfPath(paths[0], folders_above[0], declared))
    columns.push_back({std::move(key.name), kVarchar});

  const auto fail_lacking = [](const std::string& lacks, const std::string& has,
                               const std::string& key) {
    FailPartitioning(
        fmt::format("'{}' lies in no folder with the key '{}', as '{}' does", lacks, key, has));
  };
  for (const std::string& path : paths) {
    const std::vector<FolderKey> keys =
        KeysOfPath(path, folders_above[&path - paths.data()], declared);
    for (const FolderKey& key : keys) {
      if (FindIgnoringCase(columns, key.name) == nullptr) fail_lacking(paths[0], path, key.name);
    }
    for (PartitionColumn& column : columns) {
      const FolderKey* key = FindIgnoringCase(keys, column.name);
      if (key == nullptr) fail_lacking(path, paths[0], column.name);
      column.texts.push_back(key->text);
    }
  }

  for (PartitionColumn& column : columns) {
    const ColumnDefinition* definition = FindIgnoringCase(declared.columns, column.name);
    column.type = definition != nullptr ? definition->type : GuessPartitionType(column.texts);
  }
  return columns;
}

}  // namespace

std::optional<Value> PartitionColumn::ValueOf(size_t file, DataType as) const {
  return texts[file].empty() ? Value() : ParseValue(texts[file], as);
}

std::string PartitionColumn::Contradiction(size_t file) const {
  if (is_filename) return "option filename adds a column that the file has already";
  return fmt::format("column '{}' contradicts the file's folder, by which it is {}", name,
                     texts[file].empty() ? "NULL" : QuoteBriefly(texts[file]));
}

std::string PartitionColumn::HintAtContradiction() const {
  return std::string(is_filename ? "leave out option filename" : kWithoutPartitionsHint);
}

std::vector<PartitionColumn> FindPartitionColumns(const FileSource& source,
                                                  const std::vector<std::string>& paths,
                                                  const TableSchema& declared) {
  std::vector<PartitionColumn> columns = KeyColumns(source, paths, declared);
  const std::string name = "filename";
  if (source.options.filename != true ||
      (!declared.columns.empty() && FindIgnoringCase(declared.columns, name) == nullptr))
    return columns;
  if (FindIgnoringCase(columns, name) != nullptr)
    FailPartitioning("option filename adds a column that the folders' names give already");
  for (const std::string& path : paths) {
    if (FindInvalidUtf8(path))
      Fail(ErrorCategory::kInput, std::nullopt, "{} is not named in UTF-8", QuoteBriefly(path));
  }
  columns.insert(columns.begin(), {name, kVarchar, paths, /*is_filename=*/true});
  return columns;
}

}  // namespace qe
