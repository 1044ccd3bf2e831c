# The page stays a plain HTML file, and reaches the program as a raw string.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.html)
file(READ page.html page)
file(CONFIGURE OUTPUT page.inc CONTENT "R\"page(@page@)page\"" @ONLY)

qe_tool(explain main.cc)
target_include_directories(qe-explain PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
