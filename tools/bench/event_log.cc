#include "tools/bench/event_log.h"

#include <array>
#include <random>
#include <string>

#include "fmt/os.h"

#include "engine/types/calendar.h"

namespace qe::tools::bench {
namespace {

void WriteEvent(fmt::ostream& file, size_t id, std::mt19937_64& random) {
  constexpr std::array kMethods = {"GET", "GET", "GET", "POST", "PUT", "DELETE"};
  constexpr std::array kStatuses = {200, 200, 200, 200, 201, 204, 301, 304, 404, 500};
  constexpr std::array kCountries = {"BR", "DE", "FR", "IN", "JP", "KE", "MX", "US"};
  constexpr std::array kWords = {"amber", "birch", "cedar", "delta", "ember", "fjord", "grove"};
  constexpr int64_t kFirstMicros = 1'735'689'600 * kMicrosPerSecond;
  // The order in which a call's arguments are evaluated is not fixed, so the draws come first.
  std::array<uint64_t, 14> draws{};
  for (uint64_t& draw : draws) draw = random();
  const auto pick = [&](const auto& choices, size_t i) {
    return choices[draws[i] % choices.size()];
  };
  file.print(R"({{"id":{},"time":"{}Z","user":{{"id":{},"name":"{}{}",)", id,
             FormatTimestamp(kFirstMicros + static_cast<int64_t>(id) * 1250), draws[0] % 1'000'000,
             pick(kWords, 1), draws[0] % 1000);
  file.print(R"("place":{{"country":"{}","lat":{}.{:04},"lon":{}.{:04}}}}},)", pick(kCountries, 2),
             draws[3] % 90, draws[3] / 90 % 10'000, draws[4] % 180, draws[4] / 180 % 10'000);
  file.print(
      R"("http":{{"method":"{}","path":"/catalog/{}/items/{:012x}","status":{},"bytes":{}}},)",
      pick(kMethods, 5), pick(kWords, 6), draws[7] >> 16, pick(kStatuses, 8), draws[9] % 100'000);
  file.print(
      R"("tags":["{}","{}"],"ms":{},"message":"request \"{:08x}\" was served from the cache"}})"
      "\n",
      pick(kWords, 10), pick(kWords, 11), draws[12] % 2000, draws[13] >> 32);
}

}  // namespace

void WriteEventLog(const std::filesystem::path& data, size_t events) {
  const std::filesystem::path path = data / "events.jsonl";
  if (std::filesystem::exists(path)) return;
  std::filesystem::create_directories(data);
  // The file has its final name only once it is whole.
  const std::string partial = path.string() + ".partial";
  fmt::ostream file = fmt::output_file(partial);
  std::mt19937_64 random(events);
  for (size_t id = 0; id < events; ++id) WriteEvent(file, id, random);
  file.close();
  std::filesystem::rename(partial, path);
}

}  // namespace qe::tools::bench
