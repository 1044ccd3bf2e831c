# What `cmake --install` and CPack take, beside the targets that install themselves.
include(CMakePackageConfigHelpers)

# The headers name each other from engine/ down, so that folder's parent is on the include path.
install(DIRECTORY include/qe DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/qe FILES_MATCHING PATTERN *.h)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/qe)
install(EXPORT qe NAMESPACE qe:: FILE targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(qe-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/qe-config.cmake cmake/dependencies.cmake
  ${PROJECT_BINARY_DIR}/qe-config-version.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Query engine for SQL and PromQL")
set(CPACK_PACKAGE_DESCRIPTION
  "Queries CSV, JSON Lines and Parquet files, with the same answer on every run.")
set(CPACK_PACKAGE_CONTACT "qe" CACHE STRING "The package's maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3, tzdata")
# qe-test runs lit and FileCheck, and lit needs psutil to end a test that takes too long.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "llvm-19-tools, python3-psutil")
list(JOIN qe_debian_packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
