#include "engine/io/tsdb/folder.h"

#include <algorithm>
#include <set>

#include "engine/io/tsdb/block.h"
#include "engine/io/tsdb/block_meta.h"
#include "engine/io/tsdb/listing.h"
#include "engine/io/tsdb/log.h"
#include "engine/io/tsdb/selection_cache.h"

namespace qe::tsdb {
namespace {

using Sources = std::vector<const ChunkSource*>;

// Asks only those sources whose bounds could hold the oldest or the newest sample.
TimeSpan ExtentOf(Sources sources) {
  TimeSpan extent = kNoTimes;
  std::ranges::stable_sort(sources, {}, [](auto* source) { return source->bounds().first; });
  for (const ChunkSource* source : sources) {
    if (source->bounds().first < extent.first) extent = Hull(extent, source->Extent());
  }
  std::ranges::stable_sort(sources, std::greater(), [](auto* one) { return one->bounds().last; });
  for (const ChunkSource* source : sources) {
    if (source->bounds().last > extent.last) extent = Hull(extent, source->Extent());
  }
  return extent;
}

SeriesSchemaPtr SchemaOf(const Sources& sources) {
  SeriesSchema schema;
  // Most series go on from one block to the next, so the greatest count is nearer than the sum.
  for (const ChunkSource* source : sources) {
    source->CountSeries([&](std::string_view metric, size_t count) {
      if (!FitsInLabel(metric)) return;
      uint64_t& most = schema.series_by_metric[std::string(metric)];
      most = std::max<uint64_t>(most, count);
    });
  }
  for (const auto& [metric, count] : schema.series_by_metric) schema.series += count;
  if (const TimeSpan extent = ExtentOf(sources); extent.first <= extent.last) {
    schema.oldest = extent.first;
    schema.newest = extent.last;
  }
  return std::make_shared<const SeriesSchema>(std::move(schema));
}

class OpenFolder final : public Folder {
 public:
  // Prometheus may delete a file between the listing and the reading, or replace blocks while they
  // are listed. So an outcome counts only if the same files are still there afterwards.
  static FolderPtr Read(const std::string& path, const FolderOptions& options,
                        const OpenFolder* earlier, std::vector<Note>& notes) {
    constexpr int kMostTries = 5;
    std::shared_ptr<const OpenFolder> last_try;
    for (int tries = 1;; ++tries) {
      std::optional<Listing> listing;
      try {
        listing = Listing::Of(path);
        if (tries == 1 && earlier != nullptr && *listing == earlier->listing_) return nullptr;
        last_try = std::make_shared<const OpenFolder>(path, options, *listing, earlier, notes);
        earlier = last_try.get();
        if (Listing::Of(path).blocks == listing->blocks) return last_try;
      } catch (const Error&) {
        notes.clear();
        if (tries == kMostTries || (listing && Listing::Of(path).HasSameFiles(*listing))) throw;
      }
      if (tries == kMostTries) FailInFile(path, "its blocks keep changing");
    }
  }

  OpenFolder(std::string path, const FolderOptions& options, Listing listing,
             const OpenFolder* earlier, std::vector<Note>& notes)
      : path_(std::move(path)),
        options_(options),
        listing_(std::move(listing)),
        log_(listing_, OpenBlocks(earlier), options.checksums,
             earlier != nullptr ? &earlier->log_ : nullptr, notes),
        cache_(options.cache_bytes) {
    for (const std::string& block : listing_.broken_blocks)
      notes.push_back({block, 1, "left out this block, since it has no meta.json"});
    for (const auto& [listed, block] : blocks_) sources_.push_back(block.get());
    sources_.push_back(&log_);
    schema_ = SchemaOf(sources_);
    if (earlier != nullptr && earlier->blocks_ == blocks_)
      cache_.Inherit(earlier->cache_, log_.changed_from());
  }

  FolderPtr Reopened() const override {
    // A record that is half written is nothing to remark on in a folder that is known to be live.
    std::vector<Note> unheard;
    return Read(path_, options_, this, unheard);
  }

  const SeriesSchemaPtr& schema() const override { return schema_; }

  std::vector<StoredSeriesPtr> Select(std::span<const promql::Matcher> matchers, TimeSpan span,
                                      ThreadPool& pool) const override {
    SelectionCache::Decoded decoded = cache_.Find(matchers, span);
    if (decoded == nullptr) {
      FoundChunks found = FindChunks(sources_, matchers, span);
      const TimeSpan complete = found.complete;
      decoded = DecodeAll(std::move(found), pool);
      cache_.Add(matchers, complete, decoded);
    }
    std::vector<StoredSeriesPtr> selected;
    selected.reserve(decoded->series.size());
    for (const StoredSeries& series : decoded->series) {
      // What else was decoded depends on the cache, and must not show.
      const auto next = std::ranges::lower_bound(*series.times, span.first);
      if (next != series.times->end() && *next <= span.last)
        selected.emplace_back(decoded, &series);
    }
    return selected;
  }

  std::vector<Labels> SelectLabels(std::span<const promql::Matcher> matchers,
                                   TimeSpan span) const override {
    FoundChunks found = FindChunks(sources_, matchers, span);
    std::vector<Labels> labels;
    for (SeriesPart& part : found.parts) {
      if (labels.empty() || labels.back() != part.labels) labels.push_back(std::move(part.labels));
    }
    return labels;
  }

  void ForEachLabel(std::string_view name, TimeSpan span, VisitLabel visit) const override {
    for (const ChunkSource* source : sources_) {
      if (Overlap(source->bounds(), span)) source->ForEachLabel(name, visit);
    }
  }

 private:
  using OpenBlock = std::pair<ListedBlock, std::shared_ptr<const Block>>;

  // Fills `blocks_`, and returns the time from which on the log counts.
  int64_t OpenBlocks(const OpenFolder* earlier) {
    std::vector<BlockMeta> metas;
    std::set<std::string> replaced;
    int64_t log_start = INT64_MIN;
    for (const ListedBlock& listed : listing_.blocks) {
      const BlockMeta& meta = metas.emplace_back(BlockMeta::Read(listed.path + "/meta.json"));
      for (const std::string& parent : meta.parents) replaced.insert(path_ + '/' + parent);
      if (meta.succeeds_log) log_start = std::max(log_start, meta.bounds.last + 1);
    }
    for (size_t i = 0; i < metas.size(); ++i) {
      const ListedBlock& listed = listing_.blocks[i];
      if (metas[i].is_deletable || replaced.contains(listed.path)) continue;
      std::shared_ptr<const Block> block = earlier != nullptr ? earlier->Find(listed) : nullptr;
      if (block == nullptr)
        block = std::make_shared<const Block>(listed.path, metas[i].bounds, options_.checksums);
      blocks_.emplace_back(listed, std::move(block));
    }
    return log_start;
  }

  std::shared_ptr<const Block> Find(const ListedBlock& listed) const {
    const auto found = std::ranges::find(blocks_, listed, &OpenBlock::first);
    return found == blocks_.end() ? nullptr : found->second;
  }

  std::string path_;
  FolderOptions options_;
  Listing listing_;
  std::vector<OpenBlock> blocks_;
  Log log_;
  Sources sources_;
  SeriesSchemaPtr schema_;
  mutable SelectionCache cache_;
};

}  // namespace

FolderPtr Folder::Open(const std::string& path, const FolderOptions& options,
                       const NoteHandler& on_note) {
  // The paths in messages are made by adding a slash and a name.
  const size_t length = std::max<size_t>(path.find_last_not_of('/') + 1, 1);
  std::vector<Note> notes;
  FolderPtr folder = OpenFolder::Read(path.substr(0, length), options, nullptr, notes);
  for (const Note& note : notes) on_note(note);
  return folder;
}

}  // namespace qe::tsdb
