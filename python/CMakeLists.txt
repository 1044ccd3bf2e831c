# The extension module of the Python package. pyproject.toml says how the rest gets into the wheel.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cc)
nanobind_add_module(_native NB_SUPPRESS_WARNINGS NOMINSIZE ${sources})
target_link_libraries(_native PRIVATE qe_session)
target_compile_definitions(_native PRIVATE QE_VERSION="${PROJECT_VERSION}")
qe_warnings(_native)
qe_unity(_native)
qe_optimize(_native 1)
install(TARGETS _native LIBRARY DESTINATION .)

# qe-test needs LLVM's FileCheck, which PyPI lacks. The package takes it along if it is here.
foreach(tool FileCheck not split-file)
  find_program(qe_llvm_${tool} ${tool} PATHS /usr/lib/llvm-19/bin NO_DEFAULT_PATH)
  if(qe_llvm_${tool})
    file(REAL_PATH ${qe_llvm_${tool}} program)
    install(PROGRAMS ${program} DESTINATION share/qe/llvm/bin RENAME ${tool})
  endif()
endforeach()
