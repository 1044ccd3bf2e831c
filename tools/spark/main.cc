// qe-spark: results, computed by Apache Spark.
#include "engine/session/status.h"
#include "tools/shared/stage_tool.h"
#include "tools/spark/spark_process.h"

namespace qe::tools {
namespace {

void AddSparkFlags(CommandLine& command_line, SparkSettings& settings) {
  command_line.AddOption("--master", "URL", "Spark's master; default local[*], on 127.0.0.1",
                         [&](const std::string& url) { settings.conf["spark.master"] = url; });
  command_line.AddOption("--conf", "KEY=VALUE", "A setting of Spark's; repeatable",
                         [&](const std::string& text) {
                           const size_t equals = text.find('=');
                           if (equals == 0 || equals == std::string::npos)
                             throw UsageError{"expected KEY=VALUE"};
                           settings.conf[text.substr(0, equals)] = text.substr(equals + 1);
                         });
  command_line.AddFlag("--spark-log", "Show Spark's own log on standard error", settings.shows_log);
}

int Main(int argc, char** argv) {
  StageTool tool("qe-spark", "Checks each query, runs it on Apache Spark and prints its result.",
                 "  qe-spark -c \"SELECT region, SUM(amount) FROM 'sales.csv' GROUP BY region\"\n"
                 "  qe-spark --master 'local-cluster[2,1,1024]' --data tables query.sql");
  SparkSettings settings;
  ResultFormat format = ResultFormat::kTable;
  bool dry_run = false;
  CommandLine& command_line = tool.command_line();
  AddSparkFlags(command_line, settings);
  command_line.AddChoice("--format", "Default table", {"table", "csv", "json", "jsonl"}, format);
  command_line.AddFlag("--dry-run", "Print the tables and the SQL that Spark would get", dry_run);
  if (const std::optional<int> status = tool.Parse(argc, argv)) return *status;
  // An optimized plan rests on statistics that nothing here could check.
  if (tool.reads_plans() || tool.language() != Language::kSql)
    return command_line.RefuseUsage("Spark runs only SQL text, not PromQL or plans");

  SparkTables files;
  tool.session_options().open_files = std::bind_front(&SparkTables::Open, &files);
  SparkProcess spark(std::move(settings));
  return tool.ForEachQuery([&](Session& session, const Query& query) {
    const absl::StatusOr<Job> job = Guarded(&query.source, [&] { return JobOf(query, files); });
    if (!job.ok()) return job.status();
    if (dry_run) return tool.PrintIfOk(PrintJob(*job));
    const absl::StatusOr<Result> result = Guarded(&query.source, [&] { return spark.Run(*job); });
    if (!result.ok()) return result.status();
    return session.Write(*result, format, [&](std::string_view text) { tool.Print(text); });
  });
}

}  // namespace
}  // namespace qe::tools

int main(int argc, char** argv) { return qe::tools::Main(argc, argv); }
