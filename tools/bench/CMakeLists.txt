qe_tool(bench answer.cc cores.cc engines.cc event_log.cc file_workloads.cc files.cc
  generated_series.cc generated_tables.cc main.cc
  memory.cc operator_folder.cc peer.cc planning.cc promql.cc promql_checks.cc promql_data.cc
  report.cc scaling.cc side_by_side.cc tpch.cc tpch_checks.cc tpch_folder.cc workload.cc)
set_source_files_properties(report.cc PROPERTIES COMPILE_DEFINITIONS
  "QE_VERSION=\"${PROJECT_VERSION}\";QE_BUILD_TYPE=\"$<CONFIG>\"")
# The peers' scripts run from the source tree, and ci/peers installs into it.
set_source_files_properties(peer.cc PROPERTIES COMPILE_DEFINITIONS
  "QE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
# `qe-bench files` starts the first for each query, and `qe-bench promql` times the second.
add_dependencies(qe-bench qe-run qe-serve)
