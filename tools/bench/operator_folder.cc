#include "tools/bench/operator_folder.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "fmt/os.h"

#include "tools/bench/operator_queries.h"
#include "tools/bench/tpch_folder.h"

namespace qe::tools::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::array kLabels = {"amber", "birch", "cedar", "delta", "ember", "fjord", "grove"};
constexpr size_t kStoreCount = 1000;
constexpr size_t kDays = 2500;

size_t Customers(size_t rows) { return rows / 5 + 1; }
size_t Products(size_t rows) { return rows / 100 + 1; }

// Maps ids one to one onto numbers that are spread over 62 bits.
uint64_t Sparse(uint64_t id) {
  const uint64_t product = id * 0x9E3779B97F4A7C15 % (uint64_t{1} << 62);
  return product ^ (product >> 31);
}

// The standard fixes this generator's numbers, though not those of its distributions or shuffle.
using Random = std::mt19937_64;

void WriteDimension(fmt::ostream& file, size_t rows) {
  Random random(rows);
  std::vector<uint32_t> ids(rows);
  std::iota(ids.begin(), ids.end(), 0);
  for (size_t i = 1; i < rows; ++i) std::swap(ids[i], ids[random() % (i + 1)]);
  file.print("id,account,weight,category\n");
  for (const uint32_t id : ids) {
    const uint64_t weight = random() % 100;
    file.print("{},{},{},{}\n", id, Sparse(id), weight, kLabels[random() % kLabels.size()]);
  }
}

void WriteSales(fmt::ostream& file, size_t rows) {
  Random random;
  file.print("id,channel,store,day_id,product,customer,account,quantity,amount,price,code,page\n");
  for (size_t id = 0; id < rows; ++id) {
    file.print("{}", id);
    for (const size_t keys : {size_t{10}, kStoreCount, kDays, Products(rows)})
      file.print(",{}", random() % keys);
    const uint64_t customer = random() % Customers(rows);
    const uint64_t quantity = random() % 50 + 1;
    const uint64_t amount = random() % 1'000'000'000;
    const uint64_t price = random() % 100'000'000;
    const uint64_t code = random() % 1000;
    const uint64_t page = random() % (rows / 10 + 1);
    file.print(",{},{},{},{},{}.{:04},{}{},/catalog/{}/items/{:016x}\n", customer, Sparse(customer),
               quantity, amount, price / 10'000, price % 10'000, kLabels[code % kLabels.size()],
               code, kLabels[page % kLabels.size()], Sparse(page));
  }
}

// A table has its final name only once it is whole.
void WriteTable(const fs::path& path, void (*write)(fmt::ostream&, size_t), size_t rows) {
  if (fs::exists(path)) return;
  const std::string partial = path.string() + ".partial";
  fmt::ostream file = fmt::output_file(partial);
  write(file, rows);
  file.close();
  fs::rename(partial, path);
}

}  // namespace

void WriteOperatorFolder(const fs::path& data, size_t rows) {
  fs::create_directories(data / "queries");
  fmt::ostream schema = fmt::output_file((data / "schema.sql").string());
  schema.print(
      "CREATE TABLE sales (id BIGINT, channel BIGINT, store BIGINT, day_id BIGINT,\n"
      "  product BIGINT, customer BIGINT, account BIGINT, quantity BIGINT, amount BIGINT,\n"
      "  price DOUBLE, code VARCHAR, page VARCHAR);\n");
  WriteTable(data / "sales.csv", WriteSales, rows);
  for (const auto& [name, size] :
       {std::pair("stores", kStoreCount), std::pair("days", kDays),
        std::pair("products", Products(rows)), std::pair("customers", Customers(rows))}) {
    schema.print("CREATE TABLE {} (id BIGINT, account BIGINT, weight BIGINT, category VARCHAR);\n",
                 name);
    WriteTable(data / fmt::format("{}.csv", name), WriteDimension, size);
  }
  size_t number = 0;
  for (const auto& [name, sql] : kOperatorQueries) {
    fmt::output_file(QueryPath(data, ++number).string())
        .print("-- {}\n{};\n", name,
               fmt::format(fmt::runtime(sql), rows - std::min<size_t>(rows, 10)));
  }
}

}  // namespace qe::tools::bench
