#include "tools/bench/generated_tables.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include "fmt/core.h"

#include "tools/bench/failure.h"

namespace qe::tools::bench {
namespace {

constexpr size_t kStores = 40;
// Some sales name no store that exists, which sets the left join apart from the inner.
constexpr size_t kStoreIds = 50;
constexpr std::array kWords = {"amber", "birch", "cedar", "delta", "ember", "fjord", "grove"};

void WriteStores(std::FILE* file) {
  fmt::print(file, "id,region\n");
  for (size_t id = 0; id < kStores; ++id)
    fmt::print(file, "{},{}\n", id, kWords[id % kWords.size()]);
}

void WriteSales(std::FILE* file, size_t rows) {
  // The standard fixes this generator's numbers, though not those of its distributions.
  std::mt19937_64 random;
  fmt::print(file, "id,store,customer,quantity,price,note\n");
  for (size_t id = 0; id < rows; ++id) {
    const std::string store = random() % 20 == 0 ? "" : std::to_string(random() % kStoreIds);
    const uint64_t customer = random() % (rows / 10 + 1);
    const uint64_t quantity = random() % 50 + 1;
    const uint64_t cents = random() % 100'000;
    const char* first_word = kWords[random() % kWords.size()];
    const char* second_word = kWords[random() % kWords.size()];
    fmt::print(file, "{},{},{},{},{}.{:02},{} {} lot {}\n", id, store, customer, quantity,
               cents / 100, cents % 100, first_word, second_word, random() % 100);
  }
}

// Through a CSV file, so that the table is stored as a user's would be.
template <typename Write>
void AddTable(Session& session, const std::string& name, const std::string& columns, Write write) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  if (file) write(file.get());
  if (!file || std::fseek(file.get(), 0, SEEK_SET) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
  Require(session.Execute(fmt::format("CREATE TABLE {} ({})", name, columns)));
  // The file vanishes on closing, so bind a query now to have it read.
  session.AddFile(name, fmt::format("/dev/fd/{}", fileno(file.get())));
  Require(session.BindOrApply(Source(name, "SELECT * FROM " + name)));
}

}  // namespace

void AddGeneratedTables(Session& session, size_t sales_rows) {
  AddTable(session, "stores", "id BIGINT, region VARCHAR", WriteStores);
  AddTable(session, "sales",
           "id BIGINT, store BIGINT, customer BIGINT, quantity BIGINT, price DECIMAL(9, 2), "
           "note VARCHAR",
           [&](std::FILE* file) { WriteSales(file, sales_rows); });
}

}  // namespace qe::tools::bench
