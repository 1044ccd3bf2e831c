#include "engine/io/text/partitioned_text.h"

#include <algorithm>
#include <set>

#include "engine/base/text.h"
#include "engine/io/text/respelling.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

// Writers spell one value in two ways: month=01 above the field 1, or ok=True above true.
bool AgreesWithFolder(std::string_view field, std::string_view folder) {
  field = Trim(field);
  if (field == Trim(folder)) return true;
  if (folder.empty()) return IsMissingMarker(field);
  const std::optional<TypedValue> number = ParseNumber(folder);
  const DataType number_type =
      number && number->type != kDouble ? DataType::Decimal(38, 18) : kDouble;
  return std::ranges::any_of(std::array{number_type, kTimestamp, kBoolean}, [&](DataType type) {
    const std::optional<Value> value = ParseValue(folder, type);
    return value && value == ParseValue(field, type);
  });
}

class PartitionedTextFile final : public TextFile {
 public:
  PartitionedTextFile(std::unique_ptr<TextFile> file, size_t index,
                      const std::vector<PartitionColumn>& partitions, const TableSchema& declared)
      : file_(std::move(file)), layout_(file_->layout()), own_(layout_.names.size()) {
    std::vector<std::string>& names = layout_.names;
    if (!layout_.has_header && own_ <= declared.columns.size()) NameByPlace(partitions, declared);
    for (const PartitionColumn& column : partitions) {
      const size_t field = std::ranges::find_if(names,
                                                [&](const std::string& name) {
                                                  return EqualsIgnoringCase(name, column.name);
                                                }) -
                           names.begin();
      Key& key =
          keys_.emplace_back(Key{field, column.texts[index] + std::string(kFieldPadding, 0)});
      if (field < own_) {
        key.contradiction = column.Contradiction(index);
        key.hint = column.HintAtContradiction();
      } else {
        names.push_back(column.name);
        layout_.folder_types.push_back(column.type);
      }
    }
  }

  const Layout& layout() const override { return layout_; }

  void Scan(ThreadPool& pool, ReadChunk read) override {
    file_->Scan(pool, [&](const TextChunk& chunk) { ReadExtended(chunk, read); });
  }

  void ReadAgain(size_t index, ReadChunk read) const override {
    file_->ReadAgain(index, [&](const TextChunk& chunk) { ReadExtended(chunk, read); });
  }

  void Sample(VisitTextRow visit) const override {
    std::vector<TextField> row;
    file_->Sample([&](TextRow own) { visit(Extended(own, row)); });
  }

  void FailAtName(size_t index, std::string message, std::string hint) override {
    file_->FailAtName(index < file_->layout().names.size() ? index : kNoName, std::move(message),
                      std::move(hint));
  }

  void Fail(const TextFault& fault) override { file_->Fail(fault); }
  Note NoteAt(size_t offset, std::string message) const override {
    return file_->NoteAt(offset, std::move(message));
  }
  std::vector<Note> Notes() const override { return file_->Notes(); }

 private:
  struct Key {
    size_t field;  // Where it is in a row.
    std::string padded_text;
    // These two are set if the file has the field itself.
    std::string contradiction;
    std::string hint;

    std::string_view text() const {
      return {padded_text.data(), padded_text.size() - kFieldPadding};
    }
  };

  // Without a header, the fields fill the declared columns in order, but not those of the folders
  // unless there are fields for all.
  void NameByPlace(const std::vector<PartitionColumn>& partitions, const TableSchema& declared) {
    const bool has_all = layout_.names.size() == declared.columns.size();
    auto name = layout_.names.begin();
    for (const ColumnDefinition& column : declared.columns) {
      const bool is_key = std::ranges::any_of(partitions, [&](const PartitionColumn& key) {
        return EqualsIgnoringCase(key.name, column.name);
      });
      if (name != layout_.names.end() && (has_all || !is_key)) *name++ = column.name;
    }
    layout_.has_declared_names = true;
  }

  void ReadExtended(const TextChunk& chunk, ReadChunk read) const {
    const auto for_each_row = [&](VisitTextRow visit) {
      std::vector<TextField> row;
      chunk.for_each_row([&](TextRow own) { visit(Extended(own, row)); });
    };
    const auto for_each_batch = [&](std::span<const size_t> fields, VisitBatch visit) {
      ForEachBatch(chunk, fields, visit);
    };
    read({chunk.index, for_each_row, for_each_batch, chunk.base});
  }

  // The key's field in a row. `own` is the file's, or null if it has none.
  TextField FieldOf(const Key& key, const TextField* own, size_t row_begin) const {
    // A JSON object may leave out the key. Spaces in a folder's name are meant, as between quotes.
    if (own == nullptr || (layout_.delimiter == 0 && IsBlank(*own)))
      return {key.text(), row_begin, /*quoted=*/Trim(key.text()) != key.text()};
    if (!AgreesWithFolder(own->text, key.text()))
      throw TextFault{own->begin, own->begin + own->text.size(), key.contradiction, key.hint};
    return *own;
  }

  TextRow Extended(TextRow own, std::vector<TextField>& row) const {
    row.resize(layout_.names.size());
    std::ranges::copy(own, row.begin());
    for (const Key& key : keys_) {
      row[key.field] = FieldOf(key, key.field < own_ ? &own[key.field] : nullptr,
                               own.empty() ? 0 : own[0].begin);
    }
    return row;
  }

  void ForEachBatch(const TextChunk& chunk, std::span<const size_t> fields,
                    VisitBatch visit) const {
    // The file's own keys are checked even if they are not asked for. The first field tells where a
    // row starts.
    std::set<size_t> needed(fields.begin(), fields.end());
    std::vector<const Key*> keys;
    for (const Key& key : keys_) {
      if (key.field >= own_ && !needed.contains(key.field)) continue;
      keys.push_back(&key);
      needed.insert(key.field);
    }
    if (keys.empty()) return chunk.for_each_batch(fields, visit);
    needed.insert(0);
    const std::vector<size_t> own(needed.begin(), needed.lower_bound(own_));

    std::vector<const TextField*> by_field(layout_.names.size());
    std::vector<const TextField*> columns(fields.size());
    CountedVector<TextField> of_keys;
    chunk.for_each_batch(own, [&](const FieldBatch& batch) {
      for (size_t i = 0; i < own.size(); ++i) by_field[own[i]] = batch.columns[i];
      of_keys.resize(keys.size() * batch.rows);
      size_t rows = 0;
      std::optional<TextFault> contradiction;
      try {
        for (; rows < batch.rows; ++rows) {
          const size_t begin = own.empty() ? 0 : batch.columns[0][rows].begin;
          for (size_t i = 0; i < keys.size(); ++i) {
            const size_t field = keys[i]->field;
            of_keys[i * batch.rows + rows] =
                FieldOf(*keys[i], field < own_ ? by_field[field] + rows : nullptr, begin);
          }
        }
      } catch (TextFault& fault) {
        contradiction = std::move(fault);
      }
      for (size_t i = 0; i < keys.size(); ++i) by_field[keys[i]->field] = &of_keys[i * batch.rows];
      for (size_t i = 0; i < fields.size(); ++i) columns[i] = by_field[fields[i]];
      visit({rows, batch.expected_rows, columns});
      if (contradiction) throw TextFault(*contradiction);
    });
  }

  std::unique_ptr<TextFile> file_;
  Layout layout_;
  size_t own_;  // How many fields the file itself has.
  std::vector<Key> keys_;
};

}  // namespace

std::unique_ptr<TextFile> WithPartitionFields(std::unique_ptr<TextFile> file, size_t index,
                                              const std::vector<PartitionColumn>& partitions,
                                              const TableSchema& declared) {
  if (partitions.empty()) return file;
  return std::make_unique<PartitionedTextFile>(std::move(file), index, partitions, declared);
}

}  // namespace qe
