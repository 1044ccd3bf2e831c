file(GLOB shared_sources CONFIGURE_DEPENDS shared/*.cc)
add_library(qe_tools STATIC ${shared_sources})
target_link_libraries(qe_tools PUBLIC qe_session PRIVATE CLI11::CLI11)
target_compile_definitions(qe_tools PRIVATE QE_VERSION="${PROJECT_VERSION}")
qe_warnings(qe_tools)
# Optimizing CLI11 takes longer to build than it could ever save.
set_source_files_properties(shared/command_line.cc PROPERTIES
  COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

foreach(stage parse bind plan run)
  qe_tool(${stage} ${stage}.cc)
endforeach()
add_subdirectory(explain)

add_library(qe_case_tool STATIC debug/case_tool.cc debug/seed_flags.cc)
target_link_libraries(qe_case_tool PUBLIC qe_tools qe_fuzz)
qe_warnings(qe_case_tool)
qe_tool(fuzz fuzz.cc)
qe_tool(equiv equiv.cc)
qe_tool(reduce debug/reduce.cc debug/outside_command.cc)
qe_tool(bisect debug/bisect.cc)
foreach(tool fuzz equiv reduce bisect)
  target_link_libraries(qe-${tool} PRIVATE qe_case_tool)
endforeach()

add_subdirectory(diff)
add_subdirectory(suite)
add_subdirectory(update)
add_subdirectory(bench)
