// Holds the fast way through a CSV file to the record reader.
#include <numeric>
#include <random>

#include "fmt/core.h"
#include "gtest/gtest.h"

#include "engine/io/csv/rows.h"
#include "engine/io/csv/separators.h"

namespace qe {
namespace {

// Mostly well-formed rows, with every kind of line that is not.
std::string RandomRows(std::mt19937& random, char delimiter, size_t width, size_t rows) {
  const std::vector<std::string> usual = {"1",
                                          "22.5",
                                          "",
                                          "text",
                                          "\"a,b\tc\"",
                                          "\"\"",
                                          "\"say \"\"hi\"\"\"",
                                          "\"\"\"\"",
                                          "\"two\nlines\"",
                                          "\"cr\r\nlf\"",
                                          " ",
                                          "é",
                                          std::string(61, 'x')};
  const std::vector<std::string> odd = {
      "5\" disk",           " \"spaced\" ", "\"open", "\"a\"b", "# note", "#7",
      "East Total",         "\"Subtotal\"", "n0",     "\"n0\"", " n0",    "\xEF\xBB\xBFn0",
      std::string(1, '\0'), "'q'"};
  const std::vector<std::string> line_ends = {"\n", "\r\n", "\r"};
  const size_t oddness = size_t{4} << random() % 8;
  const auto is_odd = [&] { return random() % oddness == 0; };
  const auto any = [&](const std::vector<std::string>& of) { return of[random() % of.size()]; };
  const std::string line_end = any(line_ends);
  std::string text;
  for (size_t row = 0; row < rows; ++row) {
    const bool is_header = is_odd();
    const bool is_empty = is_odd();
    for (size_t i = 0, fields = is_odd() ? random() % (width + 3) : width; i < fields; ++i) {
      if (i > 0) text += delimiter;
      if (!is_empty) text += is_odd() ? any(odd) : is_header ? fmt::format("n{}", i) : any(usual);
    }
    if (is_odd()) text += delimiter;
    text += is_odd() ? any(line_ends) : line_end;
  }
  if (random() % 4 == 0) text.pop_back();
  return text;
}

std::string DescribeField(const TextField& field) {
  return fmt::format("<{} {} {}>", field.begin, field.quoted, field.text);
}

// All that reading the window gives: fields, odd lines, its end and any fault.
std::string DescribeReading(CsvRows rows, std::span<const size_t> fields, bool in_batches) {
  std::string read;
  try {
    if (in_batches) {
      rows.ForEachBatch(fields, [&](const FieldBatch& batch) {
        for (size_t row = 0; row < batch.rows; ++row, read += '\n') {
          for (size_t i = 0; i < fields.size(); ++i) read += DescribeField(batch.column(i)[row]);
        }
      });
    } else {
      rows.ForEach([&](TextRow row) {
        for (const size_t field : fields) read += DescribeField(row[field]);
        read += '\n';
      });
    }
  } catch (const TextFault& fault) {
    read += fmt::format("fault at {}: {}\n", fault.begin, fault.message);
  }
  std::vector<Note> notes;
  rows.odd_lines().AddNotes("", [](size_t offset) { return offset; }, notes);
  return read + Joined(notes, "\n", &Note::Text) + fmt::format(" end {}", rows.end());
}

TEST(PlainRows, ReadAsTheRecordReaderDoes) {
  std::mt19937 random;
  for (int i = 0; i < 2000; ++i) {
    const size_t width = 1 + random() % 4;
    FileOptions options{.delimiter = i % 3 == 0 ? '\t' : ',', .header = true, .skip = 0};
    options.skip_malformed = i % 4 != 0;
    options.null_padding = random() % 4 == 0;
    options.skip_empty_rows = random() % 3 == 0 ? std::optional(true) : std::nullopt;
    if (random() % 8 == 0) options.quote = random() % 2 == 0 ? CsvMark::kNone : CsvMark{'\''};
    if (random() % 8 == 0) options.comment = CsvMark{'#'};
    std::string start;
    for (const char* cell : {"n{}", "{}", "{}"}) {
      for (size_t field = 0; field < width; ++field)
        start += fmt::format(fmt::runtime(cell), field) + *options.delimiter;
      if (i % 5 != 0) start.pop_back();
      start += '\n';
    }
    const CsvHeader header("t.csv", start, 0, options);

    // A few are longer than one index and one batch.
    const std::string rows =
        RandomRows(random, *options.delimiter, width, i % 100 == 1 ? 3000 : 30);
    const std::string padded = rows + std::string(kFieldPadding, i % 2 == 0 ? '\n' : '"');
    CsvWindow window{{padded.data(), rows.size()}, rows.size(), false, std::nullopt, UnclosedQuote};
    if (random() % 4 == 0) window.limit -= random() % (rows.size() / 2 + 1);
    if (random() % 4 == 0) window.footer = NextLineStart(rows, random() % (rows.size() + 1));
    std::vector<size_t> fields(header.names().size());
    std::iota(fields.begin(), fields.end(), 0);
    std::erase_if(fields, [&](size_t) { return random() % 4 == 0; });
    const auto describe = [&](bool in_batches) {
      return DescribeReading({window, header, header.dialect(), options}, fields, in_batches);
    };
    ASSERT_EQ(describe(true), describe(false)) << i << ":\n" << rows;
  }
}

TEST(CsvSeparators, AreTheSameWithoutVectorInstructions) {
  std::mt19937 random;
  for (int i = 0; i < 300; ++i) {
    const std::string rows = RandomRows(random, ',', 3, 20);
    const std::string padded = rows + std::string(kFieldPadding, ',');
    const auto index = [&](bool is_portable) {
      CsvSeparators separators({',', '"', i % 2 == 0});
      separators.Index({padded.data(), rows.size()}, is_portable);
      const std::span ends = separators.line_ends();
      std::vector<uint16_t> all(ends.begin(), ends.end());
      std::copy_n(separators.positions(), ends.empty() ? 0 : ends.back(), std::back_inserter(all));
      return all;
    };
    ASSERT_EQ(index(true), index(false)) << rows;
  }
}

TEST(CsvSeparators, StopBeforeTheLineOfAStrayQuote) {
  const std::string rows = "1,\"a,b\",x\r\n2,5\" disk,y\n3,c,z\n";
  const std::string padded = rows + std::string(kFieldPadding, 0);
  CsvSeparators separators({',', '"', false});
  separators.Index({padded.data(), rows.size()});
  ASSERT_EQ(separators.line_ends().size(), 1);
  EXPECT_EQ(std::vector(separators.positions(), separators.positions() + separators.line_ends()[0]),
            (std::vector<uint16_t>{1, 7, 9}));
}

}  // namespace
}  // namespace qe
