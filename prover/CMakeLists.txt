pkg_check_modules(z3 REQUIRED IMPORTED_TARGET z3)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_library(qe_prover STATIC ${sources})
target_link_libraries(qe_prover PUBLIC qe_fuzz PkgConfig::z3)
qe_warnings(qe_prover)
qe_unity(qe_prover APART encoding)
qe_optimize(qe_prover 1)
