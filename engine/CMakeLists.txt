# The layering. A folder may include what it USES, directly or through another layer;
# tests/layering_test.py holds the includes to this list.
#
# -O3 is for the loops over vectors, -O2 for other code that runs for each row or each plan in the
# memo, and -O1 for what runs once for a statement.
qe_layer(base OPTIMIZE 2 LIBRARIES absl::function_ref absl::strings fmt::fmt PkgConfig::utf8proc Threads::Threads)
qe_layer(types OPTIMIZE 2 USES base LIBRARIES absl::civil_time absl::time FastFloat::fast_float)
qe_layer(catalog OPTIMIZE 1 USES types)
qe_layer(functions OPTIMIZE 3 APART promql USES types LIBRARIES PkgConfig::md PkgConfig::re2)
target_link_libraries(qe_functions PRIVATE simdjson::simdjson)
qe_layer(storage OPTIMIZE 3 USES catalog functions LIBRARIES absl::flat_hash_map absl::flat_hash_set)
qe_layer(plan OPTIMIZE 2 USES catalog functions LIBRARIES absl::flat_hash_map absl::flat_hash_set)
qe_layer(sql OPTIMIZE 1 USES plan LIBRARIES PkgConfig::re2)
qe_layer(promql OPTIMIZE 1 USES plan)
qe_layer(emit OPTIMIZE 1 USES plan)
qe_layer(optimizer OPTIMIZE 2 APART rules USES plan LIBRARIES nlohmann_json::nlohmann_json)
# A new rule changes this file, and no other should be compiled again for that.
set_source_files_properties(optimizer/rule_list.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
qe_layer(physical OPTIMIZE 1 USES optimizer)
qe_layer(interpreter OPTIMIZE 2 USES plan storage)
qe_layer(vectorized OPTIMIZE 3 USES physical storage)
# g++ vectorizes a choice between two sums only if it may compute both. No value changes.
set_source_files_properties(vectorized/promql/aggregate.cc vectorized/promql/window_kernels.cc
  PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
qe_layer(io OPTIMIZE 2 APART tsdb USES functions storage LIBRARIES absl::flat_hash_map nlohmann_json::nlohmann_json)
target_link_libraries(qe_io PRIVATE simdjson::simdjson ZLIB::ZLIB PkgConfig::zstd
  PkgConfig::isal PkgConfig::snappy)
# These run for each field of a file. In a batch, g++ has used up its allowance for inlining before
# it gets to them. Options of their own also keep them out of the batches.
set_source_files_properties(io/csv/plain_rows.cc io/csv/records.cc io/csv/separators.cc
  io/json/cursor.cc io/json/key_survey.cc io/json/reader.cc io/json/shape.cc io/json/value_packer.cc
  io/text/field_loader.cc io/text/type_guess.cc storage/column_summary.cc storage/stored_column.cc types/calendar.cc
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
# These run for each value of a Parquet file or an Arrow array.
set_source_files_properties(io/arrow/borrowed_column.cc io/parquet/chunk_cursor.cc io/parquet/column_reader.cc
  io/parquet/run_decoder.cc io/parquet/value_decoder.cc
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
qe_layer(verify OPTIMIZE 1 USES optimizer interpreter vectorized)
qe_layer(session OPTIMIZE 1 USES sql promql emit verify io LIBRARIES absl::cord absl::status absl::statusor)

add_library(qe INTERFACE)
add_library(qe::qe ALIAS qe)
target_link_libraries(qe INTERFACE qe_session)
target_include_directories(qe INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
install(TARGETS qe EXPORT qe)

# So that ci/lint has its compile command.
add_executable(qe_tour EXCLUDE_FROM_ALL ../examples/tour.cc)
target_link_libraries(qe_tour PRIVATE qe::qe)

get_property(unit_tests GLOBAL PROPERTY qe_unit_tests)
if(QE_BUILD_TESTS AND unit_tests)
  add_executable(unit_tests ${unit_tests})
  target_link_libraries(unit_tests PRIVATE qe GTest::gmock GTest::gtest_main)
  # Optimizing the assertions would double their build time and save none.
  target_compile_options(unit_tests PRIVATE -O0)
  target_compile_definitions(unit_tests PRIVATE QE_DOCS="${PROJECT_SOURCE_DIR}/docs")
  set_target_properties(unit_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  qe_warnings(unit_tests)
  qe_unity(unit_tests)
  add_test(NAME unit_tests COMMAND unit_tests)
endif()
