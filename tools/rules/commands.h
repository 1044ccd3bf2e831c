// The commands of qe-rules. Each takes the arguments from its own name on, and returns the exit
// status.
#pragma once

namespace qe::alerting {

int TestCommand(int argc, char** argv);
int BacktestCommand(int argc, char** argv);

}  // namespace qe::alerting
