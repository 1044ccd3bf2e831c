# What every qe target is compiled with.
add_library(qe_options INTERFACE)
target_compile_features(qe_options INTERFACE cxx_std_20)
target_include_directories(qe_options INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/qe>)
# A fused multiply-add rounds once where the oracle rounds twice.
target_compile_options(qe_options INTERFACE -ffp-contract=off)
install(TARGETS qe_options EXPORT qe)

function(qe_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wno-missing-field-initializers -Werror=switch $<$<BOOL:${QE_WERROR}>:-Werror>
    # g++ 12 reports these inside std::string, std::variant and std::optional at -O3.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
    # g++ takes each file of a batch for a header, which should not have private types.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
    # By default g++ spends a tenth of its time on a batch collecting its own garbage.
    $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1500000>)
endfunction()

# qe_unity(TARGET [APART folder]): compiles the target's sources in a few large batches. Most of the
# work on a small file is to parse the same headers and instantiate the same templates as the last
# one did. So two files of a target cannot use one name for things of their own.
#
# The files of the folder APART get smaller batches of their own.
function(qe_unity target)
  cmake_parse_arguments(PARSE_ARGV 1 unity "" "APART" "")
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${QE_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)

  # A few files that were added since the batches were made stay outside them, so that adding a
  # file compiles only that file.
  set(added ${sources})
  list(REMOVE_ITEM added ${qe_batched_${target}} "")
  list(LENGTH added added_count)
  if(added_count GREATER 4 OR NOT DEFINED qe_batched_${target})
    set(qe_batched_${target} "${sources}" CACHE INTERNAL "")
  endif()

  set(together ${qe_batched_${target}})
  if(unity_APART)
    set(apart ${together})
    list(FILTER apart INCLUDE REGEX "/${unity_APART}/[^/]*$")
    list(FILTER together EXCLUDE REGEX "/${unity_APART}/[^/]*$")
    qe_batch(${unity_APART} 11 ${apart})
  endif()
  qe_batch(${target} 32 ${together})
endfunction()

# qe_batch(NAME MOST FILE...): cuts the files into equal batches of at most MOST.
function(qe_batch name most)
  list(LENGTH ARGN count)
  set(index 0)
  foreach(source IN LISTS ARGN)
    math(EXPR batch "${index} * ((${count} + ${most} - 1) / ${most}) / ${count}")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${name}_${batch})
    math(EXPR index "${index} + 1")
  endforeach()
endfunction()

# qe_optimize(TARGET LEVEL): in a Release build, -OLEVEL takes the place of CMake's -O3.
function(qe_optimize target level)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
endfunction()

# qe_layer(NAME OPTIMIZE level [APART folder] [USES layer...] [LIBRARIES target...])
#
# The library qe_NAME, from the sources under the folder NAME. Its *_test.cc files join the
# unit tests.
function(qe_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "OPTIMIZE;APART" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cc)
  set(tests ${sources})
  list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
  list(FILTER tests INCLUDE REGEX "_test\\.cc$")
  list(TRANSFORM layer_USES PREPEND qe_)

  if(QE_PYTHON)
    add_library(qe_${name} SHARED ${sources})
  else()
    add_library(qe_${name} STATIC ${sources})
  endif()
  # Either kind is compiled alike, so a compiler cache serves both, and both can go into a module.
  set_target_properties(qe_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON DEFINE_SYMBOL "")
  target_compile_options(qe_${name} PRIVATE -fno-semantic-interposition -fvisibility-inlines-hidden)
  target_link_options(qe_${name} PRIVATE LINKER:-Bsymbolic-functions)
  target_link_libraries(qe_${name} PUBLIC qe_options ${layer_USES} ${layer_LIBRARIES})
  qe_warnings(qe_${name})
  qe_unity(qe_${name} APART ${layer_APART})
  qe_optimize(qe_${name} ${layer_OPTIMIZE})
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
  qe_optimize(qe-${name} 1)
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

# qe_python_tool(NAME): that, and the program bin/qe-NAME. The package has its folder's name.
function(qe_python_tool name)
  set(program ${PROJECT_BINARY_DIR}/bin/qe-${name})
  configure_file(qe-${name}.in ${program} @ONLY FILE_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  install(PROGRAMS ${program} TYPE BIN)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME package)
  qe_python_package(${package})
endfunction()
