#include "engine/io/tsdb/block.h"

#include "engine/base/watch.h"
#include "engine/io/tsdb/chunk_encodings.h"
#include "engine/io/tsdb/listing.h"

namespace qe::tsdb {
namespace {

constexpr uint32_t kChunksMagic = 0x85BD40DD;
constexpr uint32_t kTombstonesMagic = 0x0130BA30;

}  // namespace

Block::Block(const std::string& path, TimeSpan bounds, Checksums checksums)
    : bounds_(bounds),
      checksums_(checksums),
      index_file_(path + "/index"),
      index_(InFile(index_file_.path(), [&] { return Index(index_file_.bytes(), checksums); })) {
  for (const NumberedFile& numbered : NumberedFilesIn(path + "/chunks", /*first=*/1)) {
    const MappedFile& file = chunk_files_.emplace_back(numbered.path);
    InFile(file.path(), [&] { ByteReader(file.bytes()).ExpectHeader(kChunksMagic, 1, "chunks"); });
  }
  if (!Exists(path + "/tombstones")) return;
  const MappedFile tombstones(path + "/tombstones");
  InFile(tombstones.path(), [&] { ReadTombstones(tombstones.bytes()); });
}

void Block::ReadTombstones(std::string_view bytes) {
  ByteReader file(bytes);
  file.ExpectHeader(kTombstonesMagic, 1, "tombstones");
  ByteReader reader(
      file.Checked(file.rest().size() - sizeof(uint32_t), checksums_, "the tombstones"));
  while (!reader.at_end()) {
    const uint64_t id = reader.Uvarint();
    deleted_[id].push_back({reader.Varint(), reader.Varint()});
  }
}

SeriesPart Block::PartOf(uint32_t id, bool with_labels) const {
  Checkpoint();
  SeriesPart part{.source = this, .id = id};
  part.chunks = index_.ReadSeries(id, with_labels ? &part.labels : nullptr);
  // A query passes over a block by its bounds, so a sample outside them would come and go.
  for (const Chunk& chunk : part.chunks) {
    if (!Covers(bounds_, chunk.times)) throw Damage{"a chunk lies outside the times of meta.json"};
  }
  if (const auto found = deleted_.find(id); found != deleted_.end()) part.deleted = found->second;
  return part;
}

TimeSpan Block::Extent() const {
  const std::lock_guard lock(extent_mutex_);
  if (extent_) return *extent_;
  TimeSpan extent = kNoTimes;
  InFile(index_file_.path(), [&] {
    std::vector<promql::Matcher> untried;
    for (const uint32_t id : index_.Candidates({}, untried)) {
      if (Covers(extent, bounds_)) break;
      PartOf(id, /*with_labels=*/false).Widen(extent);
    }
  });
  return *(extent_ = extent);
}

void Block::CountSeries(absl::FunctionRef<void(std::string_view, size_t)> visit) const {
  InFile(index_file_.path(), [&] { index_.CountSeries(visit); });
}

void Block::ForEachLabel(std::string_view name, VisitLabel visit) const {
  InFile(index_file_.path(), [&] { index_.ForEachLabel(name, visit); });
}

void Block::ForEachMatch(std::span<const promql::Matcher> matchers, Visit visit) const {
  InFile(index_file_.path(), [&] {
    std::vector<promql::Matcher> untried;
    for (const uint32_t id : index_.Candidates(matchers, untried)) {
      SeriesPart part = PartOf(id, /*with_labels=*/true);
      if (AllAccept(untried, part.labels)) visit(std::move(part));
    }
  });
}

void Block::Decode(size_t /*id*/, const Chunk& chunk, TimeSeries& series, Charge& held) const {
  const uint64_t file_number = chunk.place >> 32;
  if (file_number >= chunk_files_.size()) {
    FailInFile(index_file_.path(),
               fmt::format("it needs the file chunks/{:06}, which is missing", file_number + 1));
  }
  const MappedFile& file = chunk_files_[file_number];
  InFile(file.path(), [&] {
    ByteReader at_chunk(file.bytes(), chunk.place & UINT32_MAX);
    const size_t size = at_chunk.Count();
    ByteReader reader(at_chunk.Checked(size + 1, checksums_, "a chunk"));
    const uint8_t encoding = reader.Byte();
    const size_t before = series.times.size();
    DecodeChunk(encoding, reader.rest(), series, held);
    const std::span<const int64_t> times = std::span(series.times).subspan(before);
    if (!times.empty() && !Covers(chunk.times, {times.front(), times.back()}))
      throw Damage{"a chunk has other times than the index says"};
  });
}

}  // namespace qe::tsdb
