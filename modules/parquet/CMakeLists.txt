# The Parquet module. It is loaded on first use, since linking Arrow would slow every start.
set(QE_PYARROW_DIR ${PROJECT_BINARY_DIR}/arrow/pyarrow CACHE PATH
  "A pyarrow package, whose libraries are used before any installed Arrow")
target_link_libraries(qe_io PUBLIC ${CMAKE_DL_LIBS})
if(TARGET unit_tests)
  target_sources(unit_tests PRIVATE snappy.cc snappy_test.cc)
endif()

if(SKBUILD)
  # pip has installed the pyarrow that pyproject.toml names, for this build alone.
  find_package(Python REQUIRED COMPONENTS Interpreter)
  execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND ${Python_EXECUTABLE} -c "import pyarrow; print(pyarrow.__path__[0])"
    OUTPUT_VARIABLE QE_PYARROW_DIR)
endif()

file(GLOB wheel_libraries CONFIGURE_DEPENDS
  ${QE_PYARROW_DIR}/libarrow.so.* ${QE_PYARROW_DIR}/libparquet.so.*)
if(NOT wheel_libraries)
  find_package(Parquet QUIET)
  if(NOT TARGET Parquet::parquet_shared)
    message(STATUS "No Apache Arrow: building without Parquet")
    return()
  endif()
endif()

add_library(qe_parquet MODULE chunk_stream.cc footer.cc leaf.cc module.cc optional_keys.cc
  pages.cc plain.cc snappy.cc writer.cc)
target_compile_features(qe_parquet PRIVATE cxx_std_20)
target_include_directories(qe_parquet PRIVATE ${PROJECT_SOURCE_DIR})
# Apart from Snappy, the work is done inside Arrow, so optimizing more would only slow the build.
target_compile_options(qe_parquet PRIVATE -O1)
set_source_files_properties(snappy.cc PROPERTIES COMPILE_OPTIONS -O3)
qe_warnings(qe_parquet)
qe_unity(qe_parquet)
set_target_properties(qe_parquet PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/qe
  CXX_VISIBILITY_PRESET hidden
  INSTALL_RPATH $ORIGIN)
install(TARGETS qe_parquet LIBRARY DESTINATION lib/qe COMPONENT parquet)
add_dependencies(qe_io qe_parquet)
target_link_options(qe INTERFACE "$<BUILD_INTERFACE:-Wl,-rpath,${PROJECT_BINARY_DIR}/lib/qe>"
  "$<INSTALL_INTERFACE:-Wl,-rpath,$<INSTALL_PREFIX>/lib/qe>")

if(wheel_libraries)
  target_include_directories(qe_parquet SYSTEM PRIVATE ${QE_PYARROW_DIR}/include)
  target_link_libraries(qe_parquet PRIVATE ${wheel_libraries})
  file(GLOB notices ${QE_PYARROW_DIR}/../pyarrow-*.dist-info/licenses/*.txt)
  install(FILES ${wheel_libraries} ${notices} DESTINATION lib/qe COMPONENT parquet)
else()
  target_link_libraries(qe_parquet PRIVATE Parquet::parquet_shared Arrow::arrow_shared)
  set_target_properties(qe_parquet PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
