#include "engine/storage/page.h"

#include <gtest/gtest.h>

#include <cmath>

#include "engine/base/watch.h"
#include "engine/storage/cached_column.h"

namespace qe {
namespace {

constexpr size_t kPageMebibyte = size_t{1} << 20;

class PageTest : public testing::Test {
 protected:
  static ColumnarBatch MebibyteOf(int64_t value) {
    ColumnarBatch rows(std::array{Representation::kInt64});
    for (; rows.rows < kPageMebibyte / sizeof value; ++rows.rows) rows.columns[0].Push(value);
    return rows;
  }

  Budget budget{.memory = 20 * kPageMebibyte};
  std::atomic<bool> cancelled = false;
  std::shared_ptr<Accountant> accountant = std::make_shared<Accountant>(budget);
  WatchedWork watched{budget, cancelled, accountant.get()};
};

TEST_F(PageTest, EveryValueComesBackFromDisk) {
  using enum Representation;
  // Each integer's distance from the first needs another width.
  for (const int64_t far :
       {INT64_MIN + 255, INT64_MIN + 256, INT64_MIN + 65536, INT64_MIN + (1L << 32), INT64_MAX}) {
    const std::vector<std::vector<Value>> rows = {
        {Value::Integer(INT64_MIN), Value::Boolean(true), Value::Integer(-(Int128{1} << 100)),
         Value::Double(-0.0), Value::String("")},
        {Value::Integer(far), Value(), Value(), Value::Double(NAN),
         Value::String(std::string(300, 'x'))},
        {Value::Integer(far), Value::Boolean(false), Value::Integer(7), Value(), Value()},
        {Value::Integer(far), Value(), Value(), Value::Double(5e-324), Value::String({"a\0b", 3})}};
    ColumnarBatch batch(std::array{kInt64, kByte, kInt128, kDouble, kString});
    for (const std::vector<Value>& row : rows) batch.PushRow(row);
    const PagePtr page = Page::Of(std::move(batch));
    page->Spill();
    EXPECT_GT(accountant->disk().size(), 300U);
    const ColumnarBatch read = page->Take();
    EXPECT_EQ(accountant->disk().size(), 0U);
    ASSERT_EQ(read.rows, rows.size());
    for (size_t row = 0; row < rows.size(); ++row) {
      for (size_t i = 0; i < rows[row].size(); ++i)
        EXPECT_EQ(read.columns[i].At(row), rows[row][i]);
    }
  }
}

TEST_F(PageTest, PagesMakeRoomForWhatCannotMove) {
  Pages pages({Representation::kInt64});
  for (int64_t i = 0; i < 40; ++i) pages.Add(Page::Of(MebibyteOf(i)));
  EXPECT_GT(accountant->Available(), 15 * kPageMebibyte);
  const Buffer table(14 * kPageMebibyte);
  EXPECT_LE(accountant->peak(), 16 * kPageMebibyte);
  for (size_t i = 0; i < 40; ++i)
    EXPECT_EQ(pages.list()[i]->Read()->columns[0].At(99), Value::Integer(i));
  EXPECT_THROW(Buffer(7 * kPageMebibyte), Stopped);
}

TEST_F(PageTest, ACacheGoesBeforeAnyPageDoes) {
  const PagePtr page = Page::Of(MebibyteOf(1));
  FlatColumn doubles(Representation::kDouble);
  while (doubles.used_bytes() < 4 * kPageMebibyte) doubles.Push(0.5);
  const auto cached = CachedColumn::Of(std::make_shared<const StoredColumn>(std::move(doubles)));
  const Buffer some(8 * kPageMebibyte);
  EXPECT_NE(cached->Find(), nullptr);
  const Buffer more(2 * kPageMebibyte);
  EXPECT_EQ(cached->Find(), nullptr);
  EXPECT_EQ(accountant->disk().size(), 0U);
}

}  // namespace
}  // namespace qe
