#include "engine/io/arrow/export.h"

#include <cerrno>
#include <deque>
#include <utility>

#include "engine/base/budget.h"
#include "engine/base/error.h"
#include "engine/io/arrow/metadata.h"
#include "engine/io/promql_table.h"
#include "engine/storage/column_items.h"
#include "engine/types/interval.h"
#include "engine/types/time_zone.h"

namespace qe {
namespace {

constexpr size_t kBatchRows = 1 << 16;

// What a schema or an array owns. A consumer may move a child out, so each has its own.
template <typename Struct>
struct Holdings {
  std::deque<ArrowOwned<Struct>> children;
  std::vector<Struct*> child_pointers;
  std::vector<Buffer> buffers;
  std::vector<const void*> buffer_pointers;
  std::string format;
  std::string name;
  std::string metadata;

  Struct* AddChild() { return child_pointers.emplace_back(&children.emplace_back()); }

  template <typename T>
  T* AddBuffer(size_t count) {
    T* values = buffers.emplace_back(Buffer::Zeroed((count + 1) * sizeof(T))).template as<T>();
    buffer_pointers.push_back(values);
    return values;
  }

  static void Hand(std::unique_ptr<Holdings> holdings, Struct* out) {
    out->n_children = static_cast<int64_t>(holdings->children.size());
    out->children = holdings->child_pointers.data();
    out->private_data = holdings.release();
    out->release = [](Struct* self) {
      delete static_cast<Holdings*>(self->private_data);
      self->release = nullptr;
    };
  }
};
using SchemaHoldings = Holdings<ArrowSchema>;
using ArrayHoldings = Holdings<ArrowArray>;

void HandSchema(std::unique_ptr<SchemaHoldings> held, int64_t flags, ArrowSchema* out) {
  *out = {.format = held->format.c_str(),
          .name = held->name.c_str(),
          .metadata = held->metadata.empty() ? nullptr : held->metadata.c_str(),
          .flags = flags};
  SchemaHoldings::Hand(std::move(held), out);
}

void HandArray(std::unique_ptr<ArrayHoldings> held, size_t rows, int64_t nulls, ArrowArray* out) {
  *out = {.length = static_cast<int64_t>(rows),
          .null_count = nulls,
          .n_buffers = std::ssize(held->buffer_pointers),
          .buffers = held->buffer_pointers.data()};
  ArrayHoldings::Hand(std::move(held), out);
}

std::string ArrowFormatOf(DataType type, ArrowIntervals intervals) {
  switch (type.kind) {
    case TypeKind::kBoolean: return "b";
    case TypeKind::kBigint: return "l";
    case TypeKind::kDouble: return "g";
    case TypeKind::kDecimal:
      return type == kUbigint ? "L" : fmt::format("d:{},{}", type.precision, type.scale);
    case TypeKind::kDate: return "tdD";
    case TypeKind::kTimestamp: return "tsu:";
    case TypeKind::kTimestampNs: return "tsn:";
    case TypeKind::kTimestampTz: return "tsu:" + ZoneOf(type).name();
    case TypeKind::kTimestampTzNs: return "tsn:" + ZoneOf(type).name();
    case TypeKind::kTime: return "ttn";
    case TypeKind::kInterval:
      if (intervals == ArrowIntervals::kText) break;
      return intervals == ArrowIntervals::kMonthDayNano ? "tin" : "tDu";
    case TypeKind::kBlob: return "z";
    case TypeKind::kUuid: return "w:16";
    case TypeKind::kList: return "+l";
    case TypeKind::kStruct: return "+s";
    case TypeKind::kMap: return "+m";
    case TypeKind::kNull: return "n";
    case TypeKind::kVarchar: break;
  }
  return "u";
}

// Arrow does not allow keys of the null type. Such maps are empty, so any other type will do.
DataType ExportedEntryOf(DataType map) {
  return map.key() == kNullType ? DataType::Map(kVarchar, map.value()).element() : map.element();
}

// Where a field stands, which decides whether it may be NULL.
enum class FieldRole : uint8_t { kValue, kMapEntry, kMapKey };

void DescribeArrowField(const StructField& field, FieldRole role, ArrowIntervals intervals,
                        ArrowSchema* out) {
  const DataType type = field.type;
  auto held = std::make_unique<SchemaHoldings>();
  held->format = ArrowFormatOf(type, intervals);
  held->name = field.name;
  if (type == kUuid) held->metadata = EncodeMetadata({{kExtensionKey, kUuidExtension}});
  if (type == kInterval && intervals == ArrowIntervals::kText)
    held->metadata = EncodeMetadata({{kIntervalKey, kIntervalAsText}});
  if (type == kInterval && intervals == ArrowIntervals::kDurationWithDays)
    held->metadata = EncodeMetadata({{kIntervalKey, kIntervalWithDays}});
  const auto add_child = [&](const StructField& child, FieldRole its_role) {
    DescribeArrowField(child, its_role, intervals, held->AddChild());
  };
  if (type.kind == TypeKind::kList) add_child({"item", type.element()}, FieldRole::kValue);
  if (type.kind == TypeKind::kMap)
    add_child({"entries", ExportedEntryOf(type)}, FieldRole::kMapEntry);
  for (size_t i = 0; type.kind == TypeKind::kStruct && i < type.fields().size(); ++i) {
    add_child(type.fields()[i],
              role == FieldRole::kMapEntry && i == 0 ? FieldRole::kMapKey : FieldRole::kValue);
  }
  HandSchema(std::move(held), role == FieldRole::kValue ? ARROW_FLAG_NULLABLE : 0, out);
}

// Makes an array of some rows of a column. A nested column is first unpacked into one for each
// child.
class ArrayMaker {
 public:
  ArrayMaker(const FlatColumn& column, size_t begin, size_t rows, ArrowIntervals intervals)
      : column_(column), begin_(begin), rows_(rows), intervals_(intervals) {}

  void Make(DataType type, ArrowArray* out) && {
    const size_t present =
        type == kNullType ? 0 : AddBits([&](size_t row) { return !IsNull(row); });
    switch (type.kind) {
      case TypeKind::kBoolean: AddBits([&](size_t row) { return At<uint8_t>(row) != 0; }); break;
      case TypeKind::kBigint:
      case TypeKind::kTimestamp:
      case TypeKind::kTimestampNs:
      case TypeKind::kTimestampTz:
      case TypeKind::kTimestampTzNs:
      case TypeKind::kTime: AddValues<int64_t, int64_t>(); break;
      case TypeKind::kDate: AddValues<int32_t, int64_t>(); break;
      case TypeKind::kDouble: AddValues<double, double>(); break;
      case TypeKind::kDecimal:
        type == kUbigint ? AddDecimals<uint64_t>() : AddDecimals<Int128>();
        break;
      case TypeKind::kInterval: AddIntervals(); break;
      case TypeKind::kVarchar:
      case TypeKind::kBlob: AddStrings(column_, begin_); break;
      case TypeKind::kUuid: AddUuids(); break;
      case TypeKind::kList: AddLists(type.element()); break;
      case TypeKind::kMap: AddLists(ExportedEntryOf(type)); break;
      case TypeKind::kStruct: AddStructs(type.fields()); break;
      case TypeKind::kNull: break;
    }
    HandArray(std::move(held_), rows_, static_cast<int64_t>(rows_ - present), out);
  }

 private:
  bool IsNull(size_t row) const { return column_.IsNull(begin_ + row); }
  template <typename T>
  const T& At(size_t row) const {
    return column_.values<T>()[begin_ + row];
  }
  Items ItemsAt(size_t row) const { return Items(IsNull(row) ? "" : At<StringRef>(row).view()); }

  template <typename Test>
  size_t AddBits(Test test) {
    auto* bits = held_->AddBuffer<uint8_t>(rows_ / 8);
    size_t set = 0;
    for (size_t i = 0; i < rows_; ++i) {
      if (!test(i)) continue;
      bits[i / 8] |= 1 << (i % 8);
      ++set;
    }
    return set;
  }

  template <typename To, typename From, typename Convert = std::identity>
  void AddValues(Convert convert = {}) {
    To* values = held_->AddBuffer<To>(rows_);
    for (size_t i = 0; i < rows_; ++i) {
      if (!IsNull(i)) values[i] = static_cast<To>(convert(At<From>(i)));
    }
  }

  template <typename To>
  void AddDecimals() {
    column_.representation() == Representation::kInt64 ? AddValues<To, int64_t>()
                                                       : AddValues<To, Int128>();
  }

  void AddStrings(const FlatColumn& column, size_t begin) {
    const StringRef* strings = column.values<StringRef>() + begin;
    auto* offsets = held_->AddBuffer<uint32_t>(rows_ + 1);
    for (size_t i = 0; i < rows_; ++i) {
      offsets[i + 1] = offsets[i] + (IsNull(i) ? 0 : strings[i].size());
      if (offsets[i + 1] > INT32_MAX)
        Fail(ErrorCategory::kLimit, std::nullopt, "a batch has too much text for Arrow");
    }
    char* bytes = held_->AddBuffer<char>(offsets[rows_]);
    for (size_t i = 0; i < rows_; ++i) {
      if (!IsNull(i)) std::ranges::copy(strings[i].view(), bytes + offsets[i]);
    }
  }

  void AddUuids() {
    char* bytes = held_->AddBuffer<char>(rows_ * kUuidBytes);
    for (size_t i = 0; i < rows_; ++i) {
      if (!IsNull(i)) std::ranges::copy(At<StringRef>(i).view(), bytes + i * kUuidBytes);
    }
  }

  void AddIntervals() {
    struct MonthDayNano {
      int32_t months;
      int32_t days;
      int64_t nanos;
    };
    if (intervals_ == ArrowIntervals::kText) {
      FlatColumn texts(Representation::kString);
      for (size_t i = 0; i < rows_; ++i)
        texts.Push(StringRef(IsNull(i) ? "" : FormatInterval(Interval::Unpack(At<Int128>(i)))));
      return AddStrings(texts, 0);
    }
    if (intervals_ != ArrowIntervals::kMonthDayNano) {
      return AddValues<int64_t, Int128>(
          [](Int128 packed) { return Interval::Unpack(packed).time() / kNanosPerMicro; });
    }
    AddValues<MonthDayNano, Int128>([](Int128 packed) {
      Interval interval = Interval::Unpack(packed);
      // Hours that come to over 292 years must become days. The interval stays equal.
      if (!kInt64Range.Contains(interval.clock_nanos()) ||
          !std::in_range<int32_t>(interval.calendar_days()))
        interval = interval.Canonical();
      return MonthDayNano{interval.months, static_cast<int32_t>(interval.calendar_days()),
                          static_cast<int64_t>(interval.clock_nanos())};
    });
  }

  void AddChild(const FlatColumn& values, DataType type) {
    ArrayMaker(values, 0, values.size(), intervals_).Make(type, held_->AddChild());
  }

  void AddLists(DataType element) {
    FlatColumn elements(RepresentationOf(element));
    auto* offsets = held_->AddBuffer<uint32_t>(rows_ + 1);
    for (size_t i = 0; i < rows_; ++i) {
      for (const Item item : ItemsAt(i)) PushItem(item, elements);
      offsets[i + 1] = elements.size();
    }
    AddChild(elements, element);
  }

  void AddStructs(std::span<const StructField> fields) {
    CountedVector<Items> rest;
    rest.reserve(rows_);
    for (size_t i = 0; i < rows_; ++i) rest.push_back(ItemsAt(i));
    for (const StructField& field : fields) {
      FlatColumn values(RepresentationOf(field.type));
      for (Items& items : rest) PushItem(items.empty() ? Item() : items.Take(), values);
      AddChild(values, field.type);
    }
  }

  const FlatColumn& column_;
  size_t begin_;
  size_t rows_;
  ArrowIntervals intervals_;
  std::unique_ptr<ArrayHoldings> held_ = std::make_unique<ArrayHoldings>();
};

class Exporter {
 public:
  Exporter(std::vector<ColumnDefinition> columns, NextPiece next_piece,
           std::vector<ArrowIntervals> intervals)
      : columns_(std::move(columns)),
        next_piece_(std::move(next_piece)),
        intervals_(std::move(intervals)) {
    intervals_.resize(columns_.size(), ArrowIntervals::kMonthDayNano);
  }

  void Describe(ArrowSchema* out) const {
    auto table = std::make_unique<SchemaHoldings>();
    table->format = "+s";
    for (size_t i = 0; i < columns_.size(); ++i) {
      DescribeArrowField({columns_[i].name, columns_[i].type}, FieldRole::kValue, intervals_[i],
                         table->AddChild());
    }
    HandSchema(std::move(table), 0, out);
  }

  void Next(ArrowArray* out) {
    *out = {};
    while (piece_ == nullptr || begin_ == piece_->rows) {
      piece_ = next_piece_();
      begin_ = 0;
      if (piece_ == nullptr) return;
    }
    const size_t rows = RowsThatFit();
    auto batch = std::make_unique<ArrayHoldings>();
    batch->buffer_pointers.push_back(nullptr);
    for (size_t i = 0; i < columns_.size(); ++i) {
      ArrayMaker(piece_->columns[i], begin_, rows, intervals_[i])
          .Make(columns_[i].type, batch->AddChild());
    }
    HandArray(std::move(batch), rows, 0, out);
    begin_ += rows;
  }

  // No exception may cross the C interface.
  template <auto kMethod, typename Struct>
  static int Call(ArrowArrayStream* stream, Struct* out) {
    try {
      (Of(stream).*kMethod)(out);
      return 0;
    } catch (const Error& error) {
      Of(stream).error_ = error.what();
      return EINVAL;
    } catch (const std::bad_alloc&) {
      Of(stream).error_ = "out of memory";
      return ENOMEM;
    } catch (const Stopped& stopped) {
      Of(stream).error_ = "out of memory: " + stopped.reason;
      return ENOMEM;
    }
  }
  static const char* LastError(ArrowArrayStream* stream) { return Of(stream).error_.c_str(); }
  static void Release(ArrowArrayStream* stream) {
    delete &Of(stream);
    stream->release = nullptr;
  }

 private:
  static Exporter& Of(ArrowArrayStream* stream) {
    return *static_cast<Exporter*>(stream->private_data);
  }

  // Offsets into a batch's strings have 31 bits, which any one string fits. A nested value has no
  // more elements or text than it has bytes.
  size_t RowsThatFit() const {
    size_t rows = std::min(kBatchRows, piece_->rows - begin_);
    for (const FlatColumn& column : piece_->columns) {
      if (column.representation() != Representation::kString) continue;
      for (size_t i = 0, bytes = 0; i < rows; ++i) {
        if (!column.IsNull(begin_ + i)) bytes += column.values<StringRef>()[begin_ + i].size();
        if (bytes > INT32_MAX) rows = i;
      }
    }
    return rows;
  }

  std::vector<ColumnDefinition> columns_;
  NextPiece next_piece_;
  std::vector<ArrowIntervals> intervals_;
  std::shared_ptr<const ColumnarBatch> piece_;
  size_t begin_ = 0;  // Of the next batch, in that piece.
  std::string error_;
};

// The stream itself reports the failure.
void ExportOutOfMemory(ArrowArrayStream* out) {
  *out = {[](ArrowArrayStream*, ArrowSchema*) { return ENOMEM; },
          [](ArrowArrayStream*, ArrowArray*) { return ENOMEM; },
          [](ArrowArrayStream*) { return "out of memory"; },
          [](ArrowArrayStream* stream) { stream->release = nullptr; }, nullptr};
}

}  // namespace

void ExportArrowStream(std::shared_ptr<const Result> result, ArrowArrayStream* out,
                       std::vector<ArrowIntervals> intervals) try {
  if (result->promql) result = std::make_shared<const Result>(Tabulated(*result->promql));
  std::shared_ptr<const ColumnarBatch> rows(result, &result->data);
  ExportArrowStream(
      result->columns, [rows]() mutable { return std::exchange(rows, nullptr); }, out,
      std::move(intervals));
} catch (const std::bad_alloc&) {
  ExportOutOfMemory(out);
}

void ExportArrowStream(std::vector<ColumnDefinition> columns, NextPiece next_piece,
                       ArrowArrayStream* out, std::vector<ArrowIntervals> intervals) try {
  *out = {&Exporter::Call<&Exporter::Describe, ArrowSchema>,
          &Exporter::Call<&Exporter::Next, ArrowArray>, &Exporter::LastError, &Exporter::Release,
          new Exporter(std::move(columns), std::move(next_piece), std::move(intervals))};
} catch (const std::bad_alloc&) {
  ExportOutOfMemory(out);
}

}  // namespace qe
