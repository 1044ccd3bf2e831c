#include "engine/io/files/compressor.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <memory>
#include <new>

#include "engine/base/error.h"

namespace qe {
namespace {

constexpr size_t kCompressedChunkBytes = 1 << 17;

}  // namespace

void WriteGzip(absl::FunctionRef<void(WriteText)> produce, WriteText write) {
  constexpr int kWithGzipHeader = MAX_WBITS + 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kWithGzipHeader, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> ender(&stream, deflateEnd);
  std::string chunk(kCompressedChunkBytes, '\0');
  const auto compress = [&](std::string_view text, int flush) {
    stream.next_in = reinterpret_cast<const Bytef*>(text.data());
    stream.avail_in = text.size();
    do {
      stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
      stream.avail_out = chunk.size();
      deflate(&stream, flush);
      write({chunk.data(), chunk.size() - stream.avail_out});
    } while (stream.avail_out == 0);
  };
  produce([&](std::string_view text) {
    // zlib counts in 32 bits.
    for (size_t at = 0; at < text.size(); at += kCompressedChunkBytes)
      compress(text.substr(at, kCompressedChunkBytes), Z_NO_FLUSH);
  });
  compress({}, Z_FINISH);
}

void WriteZstd(absl::FunctionRef<void(WriteText)> produce, WriteText write) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  if (context == nullptr) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string chunk(kCompressedChunkBytes, '\0');
  const auto compress = [&](std::string_view text, ZSTD_EndDirective directive) {
    ZSTD_inBuffer input{text.data(), text.size(), 0};
    size_t pending = 0;
    do {
      ZSTD_outBuffer output{chunk.data(), chunk.size(), 0};
      pending = ZSTD_compressStream2(context.get(), &output, &input, directive);
      if (ZSTD_isError(pending) != 0)
        throw Error(ErrorCategory::kLimit, ZSTD_getErrorName(pending));
      write({chunk.data(), output.pos});
    } while (directive == ZSTD_e_end ? pending > 0 : input.pos < input.size);
  };
  produce([&](std::string_view text) { compress(text, ZSTD_e_continue); });
  compress({}, ZSTD_e_end);
}

}  // namespace qe
