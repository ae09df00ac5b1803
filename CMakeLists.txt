cmake_minimum_required(VERSION 3.24)
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_CURRENT_BINARY_DIR)
  message(FATAL_ERROR "flopwatch is not built in its source folder. Remove CMakeCache.txt and "
                      "CMakeFiles/, then run: cmake -B build")
endif()
file(STRINGS include/flopwatch/api.h version REGEX "define FLOPWATCH_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(flopwatch VERSION ${version} LANGUAGES C
        DESCRIPTION "Timing for numeric code in C and Fortran, on CPUs and NVIDIA GPUs")

option(FLOPWATCH_SHARED "Build shared libraries rather than static ones" ON)
include(CMakeDependentOption)
cmake_dependent_option(FLOPWATCH_PROGRAMS "Build the programs and the testers"
                       ${PROJECT_IS_TOP_LEVEL} "NOT WIN32" OFF)
cmake_dependent_option(FLOPWATCH_TESTS "Build the tests, benchmarks and examples"
                       ${PROJECT_IS_TOP_LEVEL} FLOPWATCH_PROGRAMS OFF)
option(FLOPWATCH_WERROR "Treat warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/flopwatch-benchmark.cmake)

if(FLOPWATCH_TESTS)
  enable_testing()
endif()
add_custom_target(flopwatch_installed) # builds only what is installed
add_subdirectory(src)
if(FLOPWATCH_PROGRAMS)
  fw_run_with_cuda_toolkit()
  add_subdirectory(tools)
  add_subdirectory(lapack_bench)
  add_subdirectory(testing/testers)
endif()
if(FLOPWATCH_TESTS)
  include(cmake/Tests.cmake)
  add_subdirectory(testing)
  add_subdirectory(examples)
endif()
include(cmake/Install.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()
fw_print_dependency_summary()
