// qe-bench's subcommands. Each parses its own options and returns the exit status.
#pragma once

namespace qe::tools::bench {

int BenchEngines(int argc, char** argv);
int BenchCores(int argc, char** argv);
int BenchFiles(int argc, char** argv);
int BenchMemory(int argc, char** argv);
int BenchOperators(int argc, char** argv);
int BenchPlanning(int argc, char** argv);
int BenchPromql(int argc, char** argv);
int BenchScaling(int argc, char** argv);
int BenchTpcds(int argc, char** argv);
int BenchTpch(int argc, char** argv);

}  // namespace qe::tools::bench
