# Loading forty shared libraries takes longer than most goldens' queries do. So the tools link a
# library's archive where the system has one. A project that uses the installed qe finds the
# dependencies anew, and is not affected.

# From here on, find_library, and so pkg_check_modules, looks for an archive first.
list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES .a)

# Abseil's package names its shared libraries by their paths, so each is replaced in its target.
function(qe_use_abseil_archives)
  get_directory_property(targets IMPORTED_TARGETS)
  list(FILTER targets INCLUDE REGEX "^absl::")
  foreach(target IN LISTS targets)
    get_property(configurations TARGET ${target} PROPERTY IMPORTED_CONFIGURATIONS)
    foreach(configuration IN LISTS configurations)
      get_target_property(file ${target} IMPORTED_LOCATION_${configuration})
      string(REGEX REPLACE "\\.so[.0-9]*$" ".a" archive "${file}")
      if(EXISTS "${archive}")
        set_target_properties(${target} PROPERTIES IMPORTED_LOCATION_${configuration} "${archive}")
      endif()
    endforeach()
  endforeach()
endfunction()

# An archive does not bring along the libraries that it needs itself. pkg-config lists them.
function(qe_add_private_libraries package)
  foreach(name IN LISTS ${package}_STATIC_LIBRARIES)
    find_library(qe_library_${name} ${name} HINTS ${${package}_STATIC_LIBRARY_DIRS})
    if(qe_library_${name})
      target_link_libraries(PkgConfig::${package} INTERFACE ${qe_library_${name}})
    endif()
  endforeach()
endfunction()
