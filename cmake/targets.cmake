# What every qe target is compiled with.
add_library(qe_options INTERFACE)
target_compile_features(qe_options INTERFACE cxx_std_20)
target_include_directories(qe_options INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/qe>)
# A fused multiply-add rounds once where the oracle rounds twice.
target_compile_options(qe_options INTERFACE -ffp-contract=off)
install(TARGETS qe_options EXPORT qe)

# For the sanitized builds, which CI makes from nothing. It is off otherwise: it would hide a missing
# include, and ccache cannot store what uses it.
if(QE_PRECOMPILE)
  target_precompile_headers(qe_options INTERFACE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h)
endif()

function(qe_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wno-missing-field-initializers -Werror=switch $<$<BOOL:${QE_WERROR}>:-Werror>
    # g++ 12 reports these inside std::string, std::variant and std::optional at -O3.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>)
endfunction()

# qe_unity(TARGET): compiles the sources of each folder together, a few at a time. Parsing the same
# headers and instantiating the same templates is most of the work on a small file. So two files of
# one folder cannot use the same name for things of their own.
function(qe_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${QE_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(ABSOLUTE_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    list(APPEND seen_${group} ${source})
    list(LENGTH seen_${group} count)
    math(EXPR batch "(${count} - 1) / 16")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group}_${batch})
  endforeach()
endfunction()

# qe_layer(NAME [USES layer...] [LIBRARIES target...])
#
# The library qe_NAME, from the sources under the folder NAME. Its *_test.cc files join the
# unit tests.
function(qe_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cc)
  set(tests ${sources})
  list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
  list(FILTER tests INCLUDE REGEX "_test\\.cc$")
  list(TRANSFORM layer_USES PREPEND qe_)

  add_library(qe_${name} STATIC ${sources})
  target_link_libraries(qe_${name} PUBLIC qe_options ${layer_USES} ${layer_LIBRARIES})
  qe_warnings(qe_${name})
  qe_unity(qe_${name})
  install(TARGETS qe_${name} EXPORT qe)
  set_property(GLOBAL APPEND PROPERTY qe_unit_tests ${tests})
endfunction()

# qe_tool(NAME SOURCES...): the program bin/qe-NAME.
function(qe_tool name)
  add_executable(qe-${name} ${ARGN})
  target_link_libraries(qe-${name} PRIVATE qe_tools)
  set_target_properties(qe-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  # Each shared library that is loaded for nothing costs start-up time.
  target_link_options(qe-${name} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)
  qe_warnings(qe-${name})
  qe_unity(qe-${name})
  install(TARGETS qe-${name})
endfunction()

# qe_python_package(NAME): the package in the current folder. Installed or not, it is found in
# ../share/qe/python from the tools.
function(qe_python_package name)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/qe)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/tools ${PROJECT_BINARY_DIR}/share/qe/python SYMBOLIC)
  file(GLOB modules CONFIGURE_DEPENDS *.py)
  list(FILTER modules EXCLUDE REGEX "_test\\.py$")
  install(FILES ${modules} DESTINATION share/qe/python/${name})
endfunction()

# qe_python_tool(NAME): that, and the program bin/qe-NAME.
function(qe_python_tool name)
  set(program ${PROJECT_BINARY_DIR}/bin/qe-${name})
  configure_file(qe-${name}.in ${program} @ONLY FILE_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  install(PROGRAMS ${program} TYPE BIN)
  qe_python_package(${name})
endfunction()
