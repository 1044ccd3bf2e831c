#include "engine/io/text/text_columns.h"

#include <algorithm>
#include <unordered_map>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/json/shape.h"

namespace qe {
namespace {

// MatchName, in constant time.
class NameIndex {
 public:
  void Add(const std::string& name) {
    exact_.try_emplace(name, size_);
    folded_.try_emplace(Lowercase(name), size_++);
  }
  std::optional<size_t> Exact(const std::string& name) const { return Find(exact_, name); }
  std::optional<size_t> Folded(const std::string& name) const {
    return Find(folded_, Lowercase(name));
  }

 private:
  using Map = std::unordered_map<std::string, size_t>;

  static std::optional<size_t> Find(const Map& map, const std::string& key) {
    const auto found = map.find(key);
    return found == map.end() ? std::nullopt : std::optional(found->second);
  }

  Map exact_;
  Map folded_;
  size_t size_ = 0;
};

class Matcher {
 public:
  explicit Matcher(const TableSchema& schema) : schema_(schema) {
    for (const ColumnDefinition& column : schema.columns) AddColumn(column.name, column.type);
  }

  void AddFile(std::unique_ptr<TextFile> file) {
    const std::vector<std::string>& names = file->layout().names;
    const size_t number = columns_.files.size() + 1;
    const bool by_place = !file->layout().has_header && !file->layout().has_declared_names &&
                          !schema_.columns.empty();
    if (by_place && names.size() > schema_.columns.size()) {
      file->FailAtName(schema_.columns.size(),
                       fmt::format("table '{}' has no column for this field", schema_.name), "");
    }
    // Names that are spelled just so choose first: a file may have both `a` and `A`.
    std::vector<std::optional<size_t>> matches;
    for (const std::string& name : names) {
      matches.push_back(by_place ? matches.size() : index_.Exact(name));
      if (matches.back()) last_file_[*matches.back()] = number;
    }
    std::vector<size_t> ordinals;
    for (size_t i = 0; i < names.size(); ++i) {
      ordinals.push_back(matches[i] ? *matches[i] : MatchLoosely(*file, i, number));
      last_file_[ordinals.back()] = number;
    }
    constexpr size_t kBytesForFile = 3000;
    constexpr size_t kBytesForName = 200;
    const size_t first_chunk = columns_.chunks;
    columns_.chunks += file->layout().chunks;
    Charge charge(kBytesForFile + names.size() * kBytesForName);
    columns_.files.push_back(
        {std::move(file), std::move(ordinals), first_chunk, std::move(charge)});
  }

  TextColumns Finish(const FileOptions& options) && {
    TextFile& first = *columns_.files[0].file;
    if (columns_.names.empty()) first.FailAtName(kNoName, "no object in the file has a key", "");
    for (size_t i = 0; i < columns_.names.size(); ++i) {
      // JSON may leave out a key that is always NULL.
      if (last_file_[i] != 0 || first.layout().delimiter == 0) continue;
      first.FailAtName(kNoName,
                       fmt::format("the {} lacks column '{}' of table '{}'",
                                   first.layout().has_header ? "header" : "file", columns_.names[i],
                                   schema_.name),
                       "");
    }
    if (schema_.columns.empty()) Declare(options);
    InferNested();
    return std::move(columns_);
  }

 private:
  size_t AddColumn(const std::string& name, std::optional<DataType> type) {
    index_.Add(name);
    columns_.names.push_back(name);
    columns_.declared.push_back(type);
    last_file_.push_back(0);
    return last_file_.size() - 1;
  }

  size_t MatchLoosely(TextFile& file, size_t field, size_t number) {
    const std::string& name = file.layout().names[field];
    const std::optional<size_t> match = index_.Folded(name);
    if (match && last_file_[*match] != number) return *match;
    if (schema_.columns.empty()) return AddColumn(name, std::nullopt);
    file.FailAtName(field,
                    fmt::format("table '{}' has no {}column {}", schema_.name,
                                match ? "second " : "", QuoteBriefly(name)),
                    match ? "" : Suggest(name, columns_.names));
    FailInvariant("FailAtName throws");
  }

  void Declare(const FileOptions& options) {
    if (options.all_varchar == true) columns_.declared.assign(columns_.names.size(), kVarchar);
    for (const auto& [name, type] : options.types) {
      const std::optional<size_t> match =
          index_.Exact(name) ? index_.Exact(name) : index_.Folded(name);
      if (!match) {
        columns_.files[0].file->FailAtName(
            kNoName,
            fmt::format("option types names {}, but there is no such column", QuoteBriefly(name)),
            Suggest(name, columns_.names));
      }
      columns_.declared[match.value()] = type;
    }
  }

  void InferNested() {
    std::vector<std::optional<JsonShape>> shapes(columns_.names.size());
    for (std::optional<JsonShape>& shape : shapes) shape.emplace();
    for (const MatchedFile& matched : columns_.files) {
      const auto& own = matched.file->layout().shapes;
      for (size_t field = 0; field < matched.ordinals.size(); ++field) {
        std::optional<JsonShape>& shape = shapes[matched.ordinals[field]];
        if (field >= own.size() || own[field] == nullptr) shape.reset();
        if (shape) shape->Merge(*own[field]);
      }
    }
    columns_.nested.resize(shapes.size());
    for (size_t i = 0; i < shapes.size(); ++i) {
      const std::optional<JsonShape>& shape = shapes[i];
      const DataType type = shape && !columns_.declared[i] ? shape->Type() : kVarchar;
      if (IsNested(type)) columns_.nested[i] = type;
    }
  }

  const TableSchema& schema_;
  TextColumns columns_;
  NameIndex index_;
  std::vector<size_t> last_file_;  // For each column, the last file that has it, counted from 1.
};

}  // namespace

FoundFields MatchedFile::FieldsOf(std::span<const size_t> columns) const {
  std::vector<std::optional<size_t>> index_of(columns.empty() ? 0 : std::ranges::max(columns) + 1);
  for (size_t i = 0; i < columns.size(); ++i) index_of[columns[i]] = i;
  FoundFields found;
  for (size_t field = 0; field < ordinals.size(); ++field) {
    if (ordinals[field] >= index_of.size() || !index_of[ordinals[field]]) continue;
    found.fields.push_back(field);
    found.indexes.push_back(*index_of[ordinals[field]]);
  }
  return found;
}

bool MatchedFile::TakesFromFolder(size_t column) const {
  return std::ranges::count(std::span(ordinals).last(file->layout().folder_types.size()), column) >
         0;
}

TextColumns MatchColumns(std::vector<std::unique_ptr<TextFile>> files, const TableSchema& schema,
                         const FileOptions& options) {
  Matcher matcher(schema);
  for (std::unique_ptr<TextFile>& file : files) matcher.AddFile(std::move(file));
  return std::move(matcher).Finish(options);
}

}  // namespace qe
