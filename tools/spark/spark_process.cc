#include "tools/spark/spark_process.h"

#include <poll.h>
#include <unistd.h>

#include <array>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/types/value_text.h"
#include "tools/shared/python_module.h"

namespace qe::tools {
namespace {

constexpr int kMillisBetweenCheckpoints = 100;

Value ValueOf(const Json& cell, const ColumnDefinition& column) {
  if (cell.is_null()) return {};
  const auto& text = cell.get_ref<const std::string&>();
  if (std::optional<Value> value = ParseValue(text, column.type)) return *std::move(value);
  Fail(ErrorCategory::kRuntime, std::nullopt, "Spark gave {} for column '{}', which is no {}",
       QuoteBriefly(text), column.name, NameOf(column.type));
}

}  // namespace

Result SparkProcess::Run(const Job& job) {
  Result result{job.columns, EmptyBatchFor({"", job.columns})};
  Json last;
  try {
    if (!child_) {
      child_.emplace(PythonCommand("spark", {}));
      Send({{"conf", settings_.conf}, {"shows_log", settings_.shows_log}});
    }
    Send({{"views", job.views}, {"sql", job.sql}});
    last = ReceiveRows(result);
  } catch (...) {
    // This ends the job, whose remaining rows would otherwise answer the next one.
    child_.reset();
    received_.clear();
    taken_ = 0;
    throw;
  }
  if (!last.contains("error")) return result;
  throw Error(last["category"] == "input" ? ErrorCategory::kInput : ErrorCategory::kRuntime,
              Printable(last["error"].get<std::string>()), std::nullopt, last["hint"]);
}

void SparkProcess::Send(const Json& message) {
  const std::string line = message.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
  std::fwrite(line.data(), 1, line.size(), child_.value().input());
  std::fflush(child_.value().input());
}

Json SparkProcess::Receive() {
  size_t end = received_.find('\n', taken_);
  while (end == std::string::npos) {
    received_.erase(0, std::exchange(taken_, 0));
    Checkpoint();
    pollfd output{fileno(child_.value().output()), POLLIN};
    if (poll(&output, 1, kMillisBetweenCheckpoints) <= 0) continue;
    std::array<char, 1 << 16> bytes;
    const ssize_t size = read(output.fd, bytes.data(), bytes.size());
    if (size <= 0) {
      throw Error(ErrorCategory::kRuntime, "the Python process for Spark ended without an answer",
                  std::nullopt, "it needs Python 3.11 or later; --spark-log shows its output");
    }
    received_.append(bytes.data(), size);
    end = received_.find('\n', received_.size() - size);
  }
  const size_t begin = std::exchange(taken_, end + 1);
  Json message = Json::parse(std::string_view(received_).substr(begin, end - begin), nullptr,
                             /*allow_exceptions=*/false);
  if (message.is_discarded())
    Fail(ErrorCategory::kRuntime, std::nullopt, "Spark's answer cannot be read");
  return message;
}

Json SparkProcess::ReceiveRows(Result& result) {
  std::vector<Value> row(result.columns.size());
  while (true) {
    Json message = Receive();
    if (!message.is_array()) return message;
    for (size_t i = 0; i < row.size(); ++i) row[i] = ValueOf(message.at(i), result.columns[i]);
    result.data.PushRow(row);
  }
}

}  // namespace qe::tools
