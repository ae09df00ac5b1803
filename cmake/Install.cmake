# What `cmake --install` copies. Every file finds the others by relative paths, so the prefix can be
# chosen at installation, and moved afterwards. Programs add themselves, in fw_add_program().
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/flopwatch)
set(module_source ${CMAKE_INSTALL_DATADIR}/flopwatch/flopwatch.f90)

# Sets `variable` to the way from <libdir>/pkgconfig to one of the installed folders.
function(fw_path_from_pkgconfig variable folder)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH path ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${folder})
  set(${variable} ${path} PARENT_SCOPE)
endfunction()

# The library, its part of the CMake package, and its pkg-config file.
function(fw_install_library target description)
  cmake_parse_arguments(PARSE_ARGV 2 pc "" "REQUIRES;HEADERS" "")
  if(NOT TARGET ${target})
    return()
  endif()
  install(TARGETS ${target} EXPORT ${target})
  install(EXPORT ${target} FILE ${target}-targets.cmake NAMESPACE flopwatch::
          DESTINATION ${package_folder})

  fw_path_from_pkgconfig(pc_includedir ${pc_HEADERS})
  list(JOIN FW_SYSTEM_LIBRARIES " -l" pc_private_libraries)
  string(PREPEND pc_private_libraries -l)
  if(NOT FLOPWATCH_SHARED AND NOT pc_REQUIRES)
    set(pc_static_libraries " ${pc_private_libraries}")
  endif()
  configure_file(cmake/flopwatch.pc.in package/${target}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/package/${target}.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

fw_install_library(flopwatch "${PROJECT_DESCRIPTION}" HEADERS ${CMAKE_INSTALL_INCLUDEDIR})
fw_install_library(flopwatch-fortran "The Fortran module flopwatch"
                   HEADERS ${FW_INSTALL_MODULEDIR} REQUIRES flopwatch)
fw_install_library(flopwatch-mpi "One flopwatch report for all MPI ranks; build with mpicc or mpifort"
                   HEADERS ${CMAKE_INSTALL_INCLUDEDIR} REQUIRES flopwatch)

get_property(programs GLOBAL PROPERTY FW_PROGRAMS)
foreach(program IN LISTS programs)
  install(TARGETS ${program} EXPORT flopwatch)
endforeach()
add_dependencies(flopwatch_installed flopwatch_libraries flopwatch_module_source ${programs})

install(DIRECTORY include/ TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/share/flopwatch.f90
        DESTINATION ${CMAKE_INSTALL_DATADIR}/flopwatch)
if(FW_HAVE_FORTRAN)
  install(DIRECTORY ${FW_MODULE_FOLDER}/ DESTINATION ${FW_INSTALL_MODULEDIR})
endif()
install(FILES LICENSE TYPE DOC)

configure_package_config_file(cmake/flopwatch-config.cmake.in package/flopwatch-config.cmake
                              INSTALL_DESTINATION ${package_folder} PATH_VARS module_source)
write_basic_package_version_file(package/flopwatch-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/flopwatch-config.cmake
              ${PROJECT_BINARY_DIR}/package/flopwatch-config-version.cmake
        DESTINATION ${package_folder})
install(FILES cmake/flopwatch-benchmark.cmake DESTINATION ${package_folder})
