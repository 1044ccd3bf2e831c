#include "engine/io/files/decompress.h"

#include <zlib.h>
#include <zstd.h>

#include <memory>
#include <new>
#include <span>
#include <utility>

#include "engine/base/buffer.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/base/watch.h"

namespace qe {
namespace {

constexpr size_t kBlockBytes = size_t{1} << 20;

struct Step {
  size_t read = 0;
  size_t written = 0;
  bool ends_member = false;
  const char* problem = nullptr;
};

class Gzip {
 public:
  static constexpr std::string_view kName = "gzip";

  Gzip() {
    constexpr int kWithGzipHeader = 16;
    if (inflateInit2(&stream_, MAX_WBITS + kWithGzipHeader) != Z_OK) throw std::bad_alloc();
  }
  ~Gzip() { inflateEnd(&stream_); }
  Gzip(const Gzip&) = delete;
  Gzip& operator=(const Gzip&) = delete;

  Step Run(std::string_view from, std::span<char> to) {
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(from.data()));
    stream_.avail_in = from.size();
    stream_.next_out = reinterpret_cast<Bytef*>(to.data());
    stream_.avail_out = to.size();
    const int status = inflate(&stream_, Z_NO_FLUSH);
    Step step{from.size() - stream_.avail_in, to.size() - stream_.avail_out,
              status == Z_STREAM_END};
    if (step.ends_member) {
      inflateReset(&stream_);
    } else if (status != Z_OK && status != Z_BUF_ERROR) {
      step.problem = stream_.msg != nullptr ? stream_.msg : zError(status);
    }
    return step;
  }

 private:
  z_stream stream_{};
};

class Zstd {
 public:
  static constexpr std::string_view kName = "zstd";

  Zstd() {
    if (context_ == nullptr) throw std::bad_alloc();
    // Allow the large windows of files made with `zstd --long`.
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }

  Step Run(std::string_view from, std::span<char> to) {
    ZSTD_inBuffer input{from.data(), from.size(), 0};
    ZSTD_outBuffer output{to.data(), to.size(), 0};
    const size_t status = ZSTD_decompressStream(context_.get(), &output, &input);
    window_.Resize(ZSTD_sizeof_DCtx(context_.get()));
    return {input.pos, output.pos, status == 0,
            ZSTD_isError(status) != 0 ? ZSTD_getErrorName(status) : nullptr};
  }

 private:
  std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  Charge window_;
};

template <typename Codec>
void DecompressWith(std::string_view name, std::string_view bytes,
                    absl::FunctionRef<std::string_view()> read_more, VisitBytes visit) {
  const auto fail = [&](std::string_view problem) {
    Fail(ErrorCategory::kInput, std::nullopt, "cannot read '{}' as {}: {}", name, Codec::kName,
         problem);
  };
  Codec codec;
  const Buffer block(kBlockBytes);
  for (size_t size = 0;;) {
    Checkpoint();
    if (size == kBlockBytes) visit({block.as<char>(), std::exchange(size, 0)});
    const Step step = codec.Run(bytes, {block.as<char>() + size, kBlockBytes - size});
    if (step.problem != nullptr) fail(fmt::format("the file is corrupt ({})", step.problem));
    bytes.remove_prefix(step.read);
    size += step.written;
    if (bytes.empty()) bytes = read_more();
    if (bytes.empty() && step.ends_member) return visit({block.as<char>(), size});
    if (step.read == 0 && step.written == 0 && !step.ends_member) fail("the file is truncated");
  }
}

}  // namespace

std::optional<Compression> CompressionOf(std::string_view name, std::string_view start) {
  if (start.starts_with("\x1F\x8B")) return Compression::kGzip;
  if (start.starts_with("\x28\xB5\x2F\xFD")) return Compression::kZstd;
  const std::string lowercase = Lowercase(name);
  if (lowercase.ends_with(".gz")) return Compression::kGzip;
  if (lowercase.ends_with(".zst")) return Compression::kZstd;
  return std::nullopt;
}

void Decompress(Compression compression, std::string_view name, std::string_view start,
                absl::FunctionRef<std::string_view()> read_more, VisitBytes visit) {
  if (compression == Compression::kGzip) return DecompressWith<Gzip>(name, start, read_more, visit);
  DecompressWith<Zstd>(name, start, read_more, visit);
}

}  // namespace qe
