qe_tool(suite main.cc records.cc runner.cc spelling.cc)
target_link_libraries(qe-suite PRIVATE PkgConfig::md)
