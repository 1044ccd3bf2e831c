#include "engine/io/arrow/export.h"

#include <cerrno>
#include <deque>

#include "engine/base/budget.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/promql_writer.h"
#include "engine/types/interval.h"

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
  *out = {.format = held->format.c_str(), .name = held->name.c_str(), .flags = flags};
  SchemaHoldings::Hand(std::move(held), out);
}

void HandArray(std::unique_ptr<ArrayHoldings> held, size_t rows, int64_t nulls, ArrowArray* out) {
  *out = {.length = static_cast<int64_t>(rows),
          .null_count = nulls,
          .n_buffers = std::ssize(held->buffer_pointers),
          .buffers = held->buffer_pointers.data()};
  ArrayHoldings::Hand(std::move(held), out);
}

class Exporter {
 public:
  Exporter(std::shared_ptr<const Result> result, ArrowIntervals intervals)
      : result_(std::move(result)), as_durations_(intervals == ArrowIntervals::kDuration) {}

  void Describe(ArrowSchema* out) const {
    auto table = std::make_unique<SchemaHoldings>();
    table->format = "+s";
    for (const ColumnDefinition& column : result_->columns) {
      auto field = std::make_unique<SchemaHoldings>();
      field->format = FormatOf(column.type);
      field->name = column.name;
      HandSchema(std::move(field), ARROW_FLAG_NULLABLE, table->AddChild());
    }
    HandSchema(std::move(table), 0, out);
  }

  void Next(ArrowArray* out) {
    *out = {};
    if (begin_ == result_->rows()) return;
    rows_ = RowsThatFit();
    auto batch = std::make_unique<ArrayHoldings>();
    batch->buffer_pointers.push_back(nullptr);
    for (size_t i = 0; i < result_->columns.size(); ++i)
      ExportColumn(result_->columns[i], result_->data.columns[i], batch->AddChild());
    HandArray(std::move(batch), rows_, 0, out);
    begin_ += rows_;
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

  std::string FormatOf(DataType type) const {
    switch (type.kind) {
      case TypeKind::kBoolean: return "b";
      case TypeKind::kBigint: return "l";
      case TypeKind::kDouble: return "g";
      case TypeKind::kDecimal: return fmt::format("d:{},{}", type.precision, type.scale);
      case TypeKind::kDate: return "tdD";
      case TypeKind::kTimestamp: return "tsu:";
      case TypeKind::kInterval: return as_durations_ ? "tDu" : "tin";
      default: break;
    }
    return "u";
  }

  // Offsets into a batch's strings have 31 bits, which any one string fits.
  size_t RowsThatFit() const {
    size_t rows = std::min(kBatchRows, result_->rows() - begin_);
    for (const FlatColumn& column : result_->data.columns) {
      if (column.representation() != Representation::kString) continue;
      for (size_t i = 0, bytes = 0; i < rows; ++i) {
        if (!column.IsNull(begin_ + i)) bytes += column.values<StringRef>()[begin_ + i].size();
        if (bytes > INT32_MAX) rows = i;
      }
    }
    return rows;
  }

  template <typename Test>
  size_t AddBits(ArrayHoldings& held, Test test) const {
    auto* bits = held.AddBuffer<uint8_t>(rows_ / 8);
    size_t set = 0;
    for (size_t i = 0; i < rows_; ++i) {
      if (!test(begin_ + i)) continue;
      bits[i / 8] |= 1 << (i % 8);
      ++set;
    }
    return set;
  }

  template <typename To, typename From, typename Convert = std::identity>
  void AddValues(ArrayHoldings& held, const FlatColumn& column, Convert convert = {}) const {
    To* values = held.AddBuffer<To>(rows_);
    for (size_t i = 0; i < rows_; ++i) {
      if (!column.IsNull(begin_ + i))
        values[i] = static_cast<To>(convert(column.values<From>()[begin_ + i]));
    }
  }

  void AddStrings(ArrayHoldings& held, const FlatColumn& column) const {
    const StringRef* strings = column.values<StringRef>() + begin_;
    auto* offsets = held.AddBuffer<uint32_t>(rows_ + 1);
    for (size_t i = 0; i < rows_; ++i)
      offsets[i + 1] = offsets[i] + (column.IsNull(begin_ + i) ? 0 : strings[i].size());
    char* bytes = held.AddBuffer<char>(offsets[rows_]);
    for (size_t i = 0; i < rows_; ++i) {
      if (!column.IsNull(begin_ + i)) std::ranges::copy(strings[i].view(), bytes + offsets[i]);
    }
  }

  void AddIntervals(ArrayHoldings& held, const FlatColumn& column, const std::string& name) const {
    if (!as_durations_) {
      struct MonthDayNano {
        int32_t months;
        int32_t days;
        int64_t nanos;
      };
      return AddValues<MonthDayNano, Int128>(held, column, [](Int128 packed) {
        const Interval interval = Interval::Unpack(packed);
        return MonthDayNano{interval.months, interval.days, interval.nanos};
      });
    }
    AddValues<int64_t, Int128>(held, column, [&](Int128 packed) {
      const Interval interval = Interval::Unpack(packed);
      const Int128 micros = interval.time() / kNanosPerMicro;
      if (interval.months != 0 || interval.nanos % kNanosPerMicro != 0 ||
          !kInt64Range.Contains(micros)) {
        Fail(ErrorCategory::kInput, std::nullopt,
             "'{}' in column {} is no count of microseconds; cast it to VARCHAR",
             FormatInterval(interval), QuoteBriefly(name));
      }
      return micros;
    });
  }

  void ExportColumn(const ColumnDefinition& definition, const FlatColumn& column,
                    ArrowArray* out) const {
    auto held = std::make_unique<ArrayHoldings>();
    const size_t present = AddBits(*held, [&](size_t row) { return !column.IsNull(row); });
    switch (definition.type.kind) {
      case TypeKind::kBoolean:
        AddBits(*held, [&](size_t row) { return column.values<uint8_t>()[row] != 0; });
        break;
      case TypeKind::kBigint:
      case TypeKind::kTimestamp: AddValues<int64_t, int64_t>(*held, column); break;
      case TypeKind::kDate: AddValues<int32_t, int64_t>(*held, column); break;
      case TypeKind::kDouble: AddValues<double, double>(*held, column); break;
      case TypeKind::kDecimal:
        column.representation() == Representation::kInt64
            ? AddValues<Int128, int64_t>(*held, column)
            : AddValues<Int128, Int128>(*held, column);
        break;
      default: AddStrings(*held, column); break;
      case TypeKind::kInterval: AddIntervals(*held, column, definition.name); break;
    }
    HandArray(std::move(held), rows_, static_cast<int64_t>(rows_ - present), out);
  }

  std::shared_ptr<const Result> result_;
  bool as_durations_;
  size_t begin_ = 0;  // Of the batch that is being made.
  size_t rows_ = 0;
  std::string error_;
};

}  // namespace

void ExportArrowStream(std::shared_ptr<const Result> result, ArrowArrayStream* out,
                       ArrowIntervals intervals) try {
  if (result->promql) result = std::make_shared<const Result>(Tabulated(*result->promql));
  *out = {&Exporter::Call<&Exporter::Describe, ArrowSchema>,
          &Exporter::Call<&Exporter::Next, ArrowArray>, &Exporter::LastError, &Exporter::Release,
          new Exporter(std::move(result), intervals)};
} catch (const std::bad_alloc&) {
  // The stream itself reports the failure.
  *out = {[](ArrowArrayStream*, ArrowSchema*) { return ENOMEM; },
          [](ArrowArrayStream*, ArrowArray*) { return ENOMEM; },
          [](ArrowArrayStream*) { return "out of memory"; },
          [](ArrowArrayStream* stream) { stream->release = nullptr; }, nullptr};
}

}  // namespace qe
