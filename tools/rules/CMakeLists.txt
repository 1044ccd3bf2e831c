pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
qe_tool(rules ${sources})
target_link_libraries(qe-rules PRIVATE PkgConfig::yaml absl::node_hash_map)
