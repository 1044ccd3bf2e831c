#include "engine/io/files/foreign_format.h"

#include <algorithm>
#include <array>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/catalog/file_source.h"

namespace qe {
namespace {

using namespace std::string_view_literals;

struct ForeignFormat {
  std::string_view name;
  std::string_view extensions;  // Each ends in a space.
  std::string_view signature;
  std::string_view advice;
  size_t offset = 0;        // Of the signature.
  std::string_view member;  // For a kind of zip archive, a name that only it holds.
};

constexpr std::string_view kUnpackAdvice = "unpack it first; qe undoes only gzip and zstd";
constexpr std::string_view kSheetAdvice = "save the sheet as CSV";
constexpr std::string_view kConvertAdvice = "convert it to Parquet or CSV";
constexpr std::string_view kZipSignature = "PK\3\4";

// The first that matches counts, so the kinds of zip archive come before the plain one.
constexpr auto kForeignFormats = std::to_array<ForeignFormat>({
    {"an Excel workbook (xlsx)", ".xlsx .xlsm .xlsb ", kZipSignature, kSheetAdvice, 0, "xl/work"},
    {"an OpenDocument spreadsheet (ods)", ".ods ", kZipSignature, kSheetAdvice, 0,
     "opendocument.spreadsheet"},
    {"a zip archive", ".zip ", kZipSignature, kUnpackAdvice},
    {"a zip archive", "", "PK\5\6", kUnpackAdvice},
    {"an Excel workbook (xls) or another Office file", ".xls ", "\xD0\xCF\x11\xE0", kSheetAdvice},
    {"an xz file", ".xz .txz ", "\xFD\x37zXZ", kUnpackAdvice},
    {"an lzma file", ".lzma ", "\x5D\0\0"sv, kUnpackAdvice},
    {"a bzip2 file", ".bz2 .bzip2 .tbz2 ", "BZh", kUnpackAdvice},
    {"an lz4 file", ".lz4 ", "\x04\x22\x4D\x18", kUnpackAdvice},
    {"a Snappy file", ".sz .snappy ", "\xFF\6\0\0sNaPpY"sv, kUnpackAdvice},
    {"a 7z archive", ".7z ", "7z\xBC\xAF", kUnpackAdvice},
    {"a RAR archive", ".rar ", "Rar!\x1A", kUnpackAdvice},
    {"a tar archive", ".tar .tgz ", "ustar", kUnpackAdvice, 257},
    {"a Feather (Arrow IPC) file", ".feather .arrow .ipc ", "ARROW1", kConvertAdvice},
    {"a Feather (Arrow IPC) file", "", "FEA1", kConvertAdvice},
    {"an Arrow IPC stream", ".arrows ", "\xFF\xFF\xFF\xFF", kConvertAdvice},
    {"an ORC file", ".orc ", "ORC", kConvertAdvice},
    {"an Avro file", ".avro ", "Obj\1", kConvertAdvice},
    {"an HDF5 file", ".h5 .hdf5 ", "\x89HDF", kConvertAdvice},
    {"an SQLite database", ".sqlite .sqlite3 ", "SQLite format 3", kConvertAdvice},
    {"a DuckDB database", ".duckdb ", "DUCK", kConvertAdvice, 8},
    {"a Parquet file", ".pq .parq ", "PAR1", "use read_parquet, or set option format to parquet"},
});

bool HasExtensionOf(const ForeignFormat& format, std::string_view path) {
  const std::string_view name = WithoutCompressionSuffix(path);
  const size_t dot = name.rfind('.');
  return dot != std::string_view::npos &&
         format.extensions.find(Lowercase(name.substr(dot)) + ' ') != std::string_view::npos;
}

}  // namespace

void RefuseForeignFormat(std::string_view name, std::string_view start) {
  start = start.substr(0, kSignatureBytes);
  // A header such as ORCID,name starts with a signature too, but text has none of these bytes.
  if (std::ranges::none_of(start, [](uint8_t byte) { return byte < '\t'; })) return;
  for (const ForeignFormat& format : kForeignFormats) {
    if (start.size() < format.offset || !start.substr(format.offset).starts_with(format.signature))
      continue;
    if (start.find(format.member) == std::string_view::npos && !HasExtensionOf(format, name))
      continue;
    throw Error(ErrorCategory::kInput, fmt::format("'{}' is {}, not text", name, format.name),
                std::nullopt, std::string(format.advice));
  }
}

std::optional<std::string_view> ForeignFormatOfPath(std::string_view path) {
  for (const ForeignFormat& format : kForeignFormats) {
    if (HasExtensionOf(format, path)) return format.name;
  }
  return std::nullopt;
}

}  // namespace qe
