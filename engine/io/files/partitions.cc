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
  const std::vector<std::string> folders = FoldersOf(pattern);
  auto first = std::ranges::find_if(folders, HasWildcard);
  while (first != folders.begin() && IsKeyValueName(first[-1])) --first;
  return first - folders.begin();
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
    if (key.text == "__HIVE_DEFAULT_PARTITION__") key.text.clear();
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

}  // namespace

std::optional<Value> PartitionColumn::ValueOf(size_t file, DataType as) const {
  return texts[file].empty() ? Value() : ParseValue(texts[file], as);
}

std::string PartitionColumn::Contradiction(size_t file) const {
  return fmt::format("column '{}' contradicts the file's folder, by which it is {}", name,
                     texts[file].empty() ? "NULL" : QuoteBriefly(texts[file]));
}

std::vector<PartitionColumn> FindPartitionColumns(const FileSource& source,
                                                  const std::vector<std::string>& paths,
                                                  const TableSchema& declared) {
  std::vector<PartitionColumn> columns;
  if (source.options.hive_partitioning == false || paths[0] == source.path) return columns;
  const size_t folders_above = CountFoldersAboveData(source.path);
  for (FolderKey& key : KeysOfPath(paths[0], folders_above, declared))
    columns.push_back({std::move(key.name), kVarchar});

  const auto fail_lacking = [](const std::string& lacks, const std::string& has,
                               const std::string& key) {
    FailPartitioning(
        fmt::format("'{}' lies in no folder with the key '{}', as '{}' does", lacks, key, has));
  };
  for (const std::string& path : paths) {
    const std::vector<FolderKey> keys = KeysOfPath(path, folders_above, declared);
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

}  // namespace qe
