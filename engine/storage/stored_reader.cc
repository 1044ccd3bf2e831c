#include "engine/storage/stored_reader.h"

#include <algorithm>

namespace qe {
namespace {

class StoredReader final : public SplitReader {
 public:
  explicit StoredReader(std::vector<std::shared_ptr<const StoredColumn>> columns)
      : columns_(std::move(columns)) {}

  void MoveTo(size_t begin, size_t /*count*/) override { begin_ = begin; }

  ColumnValues Values(size_t column, Representation as, Selection rows, Arena& arena) override {
    const StoredColumn& stored = *columns_[column];
    return {stored.Read(as, begin_, rows.rows, rows.count, arena),
            Gathered(NullsOf(stored), rows, arena)};
  }

  std::optional<DictionaryCodes> Codes(size_t column, Selection rows, size_t max_entries,
                                       Arena& arena) override {
    const StoredColumn& stored = *columns_[column];
    const FlatColumn& dictionary = stored.dictionary();
    if (!stored.has_codes() || !HasStrings(stored) || dictionary.size() > max_entries)
      return std::nullopt;
    auto* codes = arena.Allocate<uint32_t>(rows.count);
    stored.WithCodes([&](const auto* all) {
      std::copy_n(Gathered(all + begin_, rows, arena), rows.count, codes);
    });
    return DictionaryCodes{{dictionary.values<StringRef>(), dictionary.size()},
                           codes,
                           Gathered(NullsOf(stored), rows, arena)};
  }

  std::optional<NarrowIntegers> Narrow(size_t column) override {
    const StoredColumn& stored = *columns_[column];
    if (!stored.has_codes() || HasStrings(stored)) return std::nullopt;
    NarrowIntegers narrow{};
    stored.WithCodes([&](const auto* all) {
      narrow = {all + begin_, sizeof *all, stored.base(), NullsOf(stored)};
    });
    return narrow;
  }

 private:
  static bool HasStrings(const StoredColumn& stored) {
    return stored.dictionary().representation() == Representation::kString;
  }

  const uint8_t* NullsOf(const StoredColumn& stored) const {
    return stored.nulls() == nullptr ? nullptr : stored.nulls() + begin_;
  }

  std::vector<std::shared_ptr<const StoredColumn>> columns_;
  size_t begin_ = 0;
};

}  // namespace

std::unique_ptr<SplitReader> ReaderOf(std::vector<std::shared_ptr<const StoredColumn>> columns) {
  return std::make_unique<StoredReader>(std::move(columns));
}

}  // namespace qe
