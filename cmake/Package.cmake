# The targets `package` (a .deb and a tarball) and `dist` (the library as three files).
set(CPACK_GENERATOR TGZ)
find_program(FLOPWATCH_DPKG_SHLIBDEPS dpkg-shlibdeps)
mark_as_advanced(FLOPWATCH_DPKG_SHLIBDEPS)
if(FLOPWATCH_DPKG_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The flopwatch developers" CACHE STRING "Maintainer of the packages")
set(CPACK_PACKAGE_FILE_NAME
    flopwatch-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS gnuplot)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
include(CPack)

set(dist_sources "")
foreach(target IN ITEMS ${FW_LIBRARY_PARTS} flopwatch)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.c$")
  list(APPEND dist_sources ${sources})
endforeach()
add_custom_target(dist VERBATIM COMMENT "Writing ${PROJECT_BINARY_DIR}/dist"
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${dist_sources}" -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${PROJECT_BINARY_DIR}/dist -P ${PROJECT_SOURCE_DIR}/cmake/amalgamate.cmake
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_BINARY_DIR}/share/flopwatch.f90
          ${PROJECT_BINARY_DIR}/dist)
add_dependencies(dist flopwatch_module_source)
