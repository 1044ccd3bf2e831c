#include "engine/io/tsdb/index.h"

#include <algorithm>
#include <iterator>
#include <optional>

#include "engine/base/watch.h"

namespace qe::tsdb {
namespace {

constexpr uint32_t kIndexMagic = 0xBAAAD700;
constexpr size_t kContentsBytes = 6 * sizeof(uint64_t);
constexpr uint64_t kSeriesAlignment = 16;
// The postings of this label list every series.
constexpr Label kEverySeries;

// A section starts with the number of its items. `skip` takes one item.
template <typename Skip>
CountedVector<uint32_t> OffsetsOfItems(std::string_view section, Skip skip) {
  CountedVector<uint32_t> offsets;
  if (section.empty()) return offsets;
  ByteReader reader(section);
  const auto count = reader.Fixed<uint32_t>();
  offsets.reserve(std::min<size_t>(count, section.size()));
  for (uint32_t i = 0; i < count; ++i) {
    offsets.push_back(section.size() - reader.rest().size());
    skip(reader);
  }
  return offsets;
}

void AppendIds(std::string_view postings, Index::Ids& ids) {
  for (ByteReader reader(postings); !reader.at_end();) ids.push_back(reader.Fixed<uint32_t>());
}

void MakeRising(Index::Ids& ids) {
  if (!std::ranges::is_sorted(ids)) std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
}

bool NamesOneValue(const promql::Matcher& matcher) {
  return matcher.op() == promql::MatchOp::kEqual && !matcher.text().empty();
}

}  // namespace

Index::Index(std::string_view bytes, Checksums checksums) : bytes_(bytes), checksums_(checksums) {
  ByteReader(bytes).ExpectHeader(kIndexMagic, 2, "index");
  ByteReader end(bytes, bytes.size() - kContentsBytes - sizeof(uint32_t));
  ByteReader contents(end.Checked(kContentsBytes, checksums, "the table of contents"));
  symbols_ = Section(contents.Fixed<uint64_t>(), "the symbols");
  contents.Take(4 * sizeof(uint64_t));
  table_ = Section(contents.Fixed<uint64_t>(), "the table of postings");

  symbol_offsets_ = OffsetsOfItems(symbols_, [](ByteReader& reader) { reader.String(); });
  Label last;
  entry_offsets_ = OffsetsOfItems(table_, [&](ByteReader& reader) {
    const Label label = ReadEntry(reader).label;
    if (std::pair(label.name, label.value) < std::pair(last.name, last.value))
      throw Damage{"the table of postings is out of order"};
    last = label;
  });
}

Index::TableEntry Index::ReadEntry(ByteReader& reader) {
  if (reader.Uvarint() != 2) throw Damage{"the table of postings is malformed"};
  return {{reader.String(), reader.String()}, reader.Uvarint()};
}

std::string_view Index::Section(uint64_t offset, std::string_view what) const {
  if (offset == 0) return {};
  ByteReader reader(bytes_, offset);
  const auto size = reader.Fixed<uint32_t>();
  return reader.Checked(size, checksums_, what);
}

std::string_view Index::Symbol(uint64_t number) const {
  if (number >= symbol_offsets_.size()) throw Damage{"a series names a symbol that is missing"};
  return ByteReader(symbols_, symbol_offsets_[number]).String();
}

Index::TableEntry Index::EntryAt(uint32_t offset) const {
  ByteReader reader(table_, offset);
  return ReadEntry(reader);
}

std::span<const uint32_t> Index::EntriesOf(std::string_view name) const {
  const auto name_at = [this](uint32_t offset) { return EntryAt(offset).label.name; };
  const auto entries = std::ranges::equal_range(entry_offsets_, name, {}, name_at);
  return {entries.begin(), entries.end()};
}

std::string_view Index::PostingsAt(uint32_t entry) const {
  ByteReader reader(Section(EntryAt(entry).postings_offset, "a list of postings"));
  const uint64_t count = reader.Fixed<uint32_t>();
  return reader.Take(count * sizeof(uint32_t));
}

Index::Ids Index::Having(Label label) const {
  const auto value_at = [this](uint32_t offset) { return EntryAt(offset).label.value; };
  const std::span<const uint32_t> entries = EntriesOf(label.name);
  Ids ids;
  for (const uint32_t entry : std::ranges::equal_range(entries, label.value, {}, value_at))
    AppendIds(PostingsAt(entry), ids);
  MakeRising(ids);
  return ids;
}

Index::Ids Index::HavingValue(const promql::Matcher& matcher, bool accepted) const {
  if (NamesOneValue(matcher)) return Having({matcher.label(), matcher.text()});
  Ids ids;
  for (const uint32_t entry : EntriesOf(matcher.label())) {
    Checkpoint();
    if (matcher.Accepts(EntryAt(entry).label.value) == accepted) AppendIds(PostingsAt(entry), ids);
  }
  MakeRising(ids);
  return ids;
}

Index::Ids Index::Candidates(std::span<const promql::Matcher> matchers,
                             std::vector<promql::Matcher>& untried) const {
  // Those that narrow the most for the least work come first.
  std::vector<promql::Matcher> ordered(matchers.begin(), matchers.end());
  std::ranges::stable_sort(ordered, {}, [](const promql::Matcher& matcher) {
    return std::pair(!NamesOneValue(matcher), matcher.Accepts(""));
  });
  std::optional<Ids> ids;
  for (const promql::Matcher& matcher : ordered) {
    // Series without the label are in none of its postings, so what is refused is taken away.
    const bool subtracts = matcher.Accepts("");
    if (!ids && !subtracts) {
      ids = HavingValue(matcher, /*accepted=*/true);
      continue;
    }
    if (!ids) ids = Having(kEverySeries);
    if (!NamesOneValue(matcher) && ids->size() < EntriesOf(matcher.label()).size()) {
      untried.push_back(matcher);
      continue;
    }
    const Ids listed = HavingValue(matcher, !subtracts);
    Ids kept;
    if (subtracts) {
      std::ranges::set_difference(*ids, listed, std::back_inserter(kept));
    } else {
      std::ranges::set_intersection(*ids, listed, std::back_inserter(kept));
    }
    ids = std::move(kept);
  }
  return ids ? *std::move(ids) : Having(kEverySeries);
}

std::vector<Chunk> Index::ReadSeries(uint32_t id, Labels* labels) const {
  ByteReader at_entry(bytes_, id * kSeriesAlignment);
  const uint64_t size = at_entry.Uvarint();
  ByteReader reader(at_entry.Checked(size, checksums_, "a series"));
  std::vector<Label> pairs(reader.Count());
  size_t label_bytes = 0;
  for (Label& label : pairs) {
    label = {Symbol(reader.Uvarint()), Symbol(reader.Uvarint())};
    label_bytes += label.name.size() + label.value.size();
  }
  // Only by naming one long symbol again and again can an entry get this far.
  constexpr size_t kMostLabelBytes = size_t{64} << 20;
  if (label_bytes > kMostLabelBytes) throw Damage{"a series has more than 64 MB of labels"};
  if (labels != nullptr) *labels = CheckedLabels(std::move(pairs));

  std::vector<Chunk> chunks(reader.Count());
  Chunk last{{0, 0}, 0};
  for (Chunk& chunk : chunks) {
    const bool is_first = &chunk == chunks.data();
    chunk.times.first =
        CheckedTime(is_first ? reader.Varint() : WrappingSum(last.times.last, reader.Uvarint()));
    chunk.times.last = CheckedTime(WrappingSum(chunk.times.first, reader.Uvarint()));
    if (chunk.times.last < chunk.times.first) throw Damage{"a chunk ends before it starts"};
    chunk.place = is_first ? reader.Uvarint() : last.place + reader.Varint();
    last = chunk;
  }
  return chunks;
}

void Index::ForEachLabel(std::string_view name, VisitLabel visit) const {
  for (const uint32_t entry : name.empty() ? std::span(entry_offsets_) : EntriesOf(name)) {
    Checkpoint();
    const Label label = EntryAt(entry).label;
    if (!label.value.empty()) visit(CheckedLabel(label));
  }
}

void Index::CountSeries(absl::FunctionRef<void(std::string_view, size_t)> visit) const {
  const auto count_at = [this](uint32_t entry) {
    return PostingsAt(entry).size() / sizeof(uint32_t);
  };
  size_t unnamed = 0;
  for (const uint32_t entry : EntriesOf(kEverySeries.name)) unnamed += count_at(entry);
  for (const uint32_t entry : EntriesOf(kMetricName)) {
    const size_t count = count_at(entry);
    visit(EntryAt(entry).label.value, count);
    unnamed -= std::min(unnamed, count);
  }
  if (unnamed > 0) visit("", unnamed);
}

}  // namespace qe::tsdb
