file(GLOB shared_sources CONFIGURE_DEPENDS shared/*.cc)
add_library(qe_tools STATIC ${shared_sources})
target_link_libraries(qe_tools PUBLIC qe_session PRIVATE CLI11::CLI11)
target_compile_definitions(qe_tools PRIVATE QE_VERSION="${PROJECT_VERSION}")
qe_warnings(qe_tools)
# Optimizing CLI11 takes longer to build than it could ever save.
set_source_files_properties(shared/command_line.cc PROPERTIES COMPILE_OPTIONS -O1)

foreach(stage parse bind plan explain run)
  qe_tool(${stage} ${stage}.cc)
endforeach()
add_subdirectory(update)
add_subdirectory(bench)
