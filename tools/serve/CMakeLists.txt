pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
qe_tool(serve address.cc api.cc connection.cc http_server.cc live_series.cc main.cc metadata.cc
  parameters.cc query.cc query_slots.cc reply.cc)
target_link_libraries(qe-serve PRIVATE PkgConfig::httplib)
target_compile_definitions(qe-serve PRIVATE QE_VERSION="${PROJECT_VERSION}")
