file(GLOB sources CONFIGURE_DEPENDS *.cc generator/*.cc)
add_library(qe_fuzz STATIC ${sources})
target_link_libraries(qe_fuzz PUBLIC qe_session)
qe_warnings(qe_fuzz)
