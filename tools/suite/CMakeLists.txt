qe_tool(suite expected_errors.cc main.cc promql_comparison.cc promql_reruns.cc promql_runner.cc
  promql_script.cc records.cc runner.cc spelling.cc)
target_link_libraries(qe-suite PRIVATE PkgConfig::md)
