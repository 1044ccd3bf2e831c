#include "tools/bench/generated_series.h"

#include <array>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "fmt/format.h"

namespace qe::tools::bench {
namespace {

constexpr std::array kJobs = {"api", "auth", "cart", "search", "web"};
constexpr std::array kHandlers = {"/", "/items", "/login", "/orders", "/status"};
constexpr std::array kPools = {"cache", "database", "disk", "http", "mail", "queue"};
constexpr std::array kBounds = {"0.005", "0.01", "0.025", "0.05", "0.1",
                                "0.25",  "0.5",  "1.0",   "2.5",  "+Inf"};

constexpr uint64_t kMostJitterMillis = 50;

struct Share {
  const char* label;
  double of_requests;
};
constexpr auto kMethods = std::to_array<Share>({{"GET", 0.8}, {"POST", 0.2}});
constexpr auto kCodes = std::to_array<Share>({{"200", 0.95}, {"404", 0.04}, {"500", 0.01}});

using Values = std::vector<double>;

class Target {
 public:
  Target(std::FILE* file, size_t number, size_t samples)
      : file_(file),
        random_(number),
        labels_(fmt::format(R"(instance="10.0.{}.{}:8080",job="{}")", number / 250,
                            number % 250 + 1, kJobs[number % kJobs.size()])) {
    // Prometheus spreads its targets over the interval, and keeps each one's phase. Each scrape
    // then starts a little late, and all of its samples get that time.
    const uint64_t seconds = kSeriesBegin + random_() % kScrapeSeconds;
    const uint64_t phase = 1 + random_() % (999 - kMostJitterMillis);
    double load = 1;
    for (size_t i = 0; i < samples; ++i) {
      const uint64_t millis = phase + random_() % (kMostJitterMillis + 1);
      times_.push_back(fmt::format(" {}.{:03}\n", seconds + i * kScrapeSeconds, millis));
      load += (1 - load) / 50 + Between(-0.04, 0.04);
      load_.push_back(std::max(load, 0.1));
      restarts_.push_back(Between(0, 2000) < 1);
    }
  }

  void Write() {
    const Values ones(times_.size(), 1);
    Print("up", "", ones);
    Print("app_build_info", fmt::format(R"(,version="1.{}.0")", 7 + random_() % 3), ones);
    Print("process_cpu_seconds_total", "", Counter(Between(10, 150)), 100);
    Values pages = Gauge(Between(5e4, 2e5));
    for (double& count : pages) count *= 4096;
    Print("process_resident_memory_bytes", "", pages);
    for (const char* pool : kPools) {
      Print("worker_utilization_ratio", fmt::format(R"(,pool="{}")", pool),
            Gauge(Between(100, 600)), 1000);
    }
    for (const char* handler : kHandlers) {
      const std::string labels = fmt::format(R"(,handler="{}")", handler);
      const double requests = Between(5, 100);
      for (const Share& method : kMethods) {
        for (const Share& code : kCodes) {
          Print("http_requests_total",
                fmt::format(R"({},method="{}",code="{}")", labels, method.label, code.label),
                Counter(requests * method.of_requests * code.of_requests));
        }
      }
      WriteHistogram(labels, requests);
    }
  }

 private:
  // The standard fixes this generator's numbers, though not those of its distributions.
  double Between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_() >> 11) * 0x1p-53;
  }

  // Whole numbers. The process has run for a day when the first is scraped.
  Values Counter(double per_second) {
    Values values(times_.size());
    double total = per_second * 86'400;
    for (size_t i = 0; i < values.size(); ++i) {
      if (restarts_[i]) total = 0;
      total += per_second * kScrapeSeconds * load_[i] * Between(0.7, 1.3);
      values[i] = std::floor(total);
    }
    return values;
  }

  Values Gauge(double typical) {
    Values values = load_;
    for (double& value : values) value = std::floor(value * typical * Between(0.9, 1.1));
    return values;
  }

  void WriteHistogram(const std::string& labels, double requests) {
    const double peak = Between(1, 5);
    Values counts(times_.size());
    Values millis(times_.size());
    for (size_t bucket = 0; bucket < kBounds.size(); ++bucket) {
      const double distance = static_cast<double>(bucket) - peak;
      const Values own = Counter(0.4 * requests / (1 + std::pow(distance, 4)));
      for (size_t i = 0; i < own.size(); ++i) {
        counts[i] += own[i];
        millis[i] += own[i] * (4 << bucket);
      }
      Print("http_request_duration_seconds_bucket",
            fmt::format(R"({},le="{}")", labels, kBounds[bucket]), counts);
    }
    Print("http_request_duration_seconds_count", labels, counts);
    Print("http_request_duration_seconds_sum", labels, millis, 1000);
  }

  void Print(const char* name, const std::string& labels, const Values& values, double unit = 1) {
    const std::string series = fmt::format("{}{{{}{}}} ", name, labels_, labels);
    std::string text;
    for (size_t i = 0; i < values.size(); ++i)
      text.append(series).append(fmt::to_string(values[i] / unit)).append(times_[i]);
    std::fwrite(text.data(), 1, text.size(), file_);
  }

  std::FILE* file_;
  std::mt19937_64 random_;
  std::string labels_;
  std::vector<std::string> times_;  // As the ends of lines.
  Values load_;                     // Around 1. All of the target's series follow it.
  std::vector<bool> restarts_;
};

}  // namespace

void WriteGeneratedSeries(std::FILE* file, size_t targets, size_t samples) {
  for (size_t number = 0; number < targets; ++number) Target(file, number, samples).Write();
  std::fputs("# EOF\n", file);
}

}  // namespace qe::tools::bench
