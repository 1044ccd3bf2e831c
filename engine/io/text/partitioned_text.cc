#include "engine/io/text/partitioned_text.h"

#include <algorithm>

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
      : file_(std::move(file)), index_(index), partitions_(partitions), layout_(file_->layout()) {
    std::vector<std::string>& names = layout_.names;
    if (!layout_.has_header && names.size() <= declared.columns.size()) NameByPlace(declared);
    for (const PartitionColumn& column : partitions) {
      const auto own = std::ranges::find_if(
          names, [&](const std::string& name) { return EqualsIgnoringCase(name, column.name); });
      fields_.push_back(own - names.begin());
      if (own != names.end()) continue;
      names.push_back(column.name);
      layout_.folder_types.push_back(column.type);
    }
  }

  const Layout& layout() const override { return layout_; }

  void Scan(ThreadPool& pool, absl::FunctionRef<void(const TextChunk&)> read) override {
    file_->Scan(pool, [&](const TextChunk& chunk) {
      std::vector<TextField> row(layout_.names.size());
      const auto for_each_row = [&](absl::FunctionRef<void(TextRow)> visit) {
        chunk.for_each_row([&](TextRow own) {
          Extend(own, row);
          visit(row);
        });
      };
      read({chunk.index, chunk.estimate_rows, for_each_row, chunk.base});
    });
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
  // Without a header, the fields fill the declared columns in order, but not those of the folders
  // unless there are fields for all.
  void NameByPlace(const TableSchema& declared) {
    const bool has_all = layout_.names.size() == declared.columns.size();
    auto name = layout_.names.begin();
    for (const ColumnDefinition& column : declared.columns) {
      const bool is_key = std::ranges::any_of(partitions_, [&](const PartitionColumn& key) {
        return EqualsIgnoringCase(key.name, column.name);
      });
      if (name != layout_.names.end() && (has_all || !is_key)) *name++ = column.name;
    }
    layout_.has_header = true;
  }

  void Extend(TextRow own, std::vector<TextField>& row) const {
    std::ranges::copy(own, row.begin());
    for (size_t i = 0; i < fields_.size(); ++i) {
      const std::string& text = partitions_[i].texts[index_];
      TextField& field = row[fields_[i]];
      // A JSON object may leave out the key.
      if (fields_[i] >= own.size() || (layout_.delimiter == 0 && IsBlank(field))) {
        field = {text, own.empty() ? 0 : own[0].begin, /*quoted=*/false};
      } else if (!AgreesWithFolder(field.text, text)) {
        throw TextFault{field.begin, field.begin + field.text.size(),
                        partitions_[i].Contradiction(index_), std::string(kWithoutPartitionsHint)};
      }
    }
  }

  std::unique_ptr<TextFile> file_;
  size_t index_;
  const std::vector<PartitionColumn>& partitions_;
  Layout layout_;
  std::vector<size_t> fields_;  // Where each partition column is in a row.
};

}  // namespace

std::unique_ptr<TextFile> WithPartitionFields(std::unique_ptr<TextFile> file, size_t index,
                                              const std::vector<PartitionColumn>& partitions,
                                              const TableSchema& declared) {
  if (partitions.empty()) return file;
  return std::make_unique<PartitionedTextFile>(std::move(file), index, partitions, declared);
}

}  // namespace qe
