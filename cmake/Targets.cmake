# Settings for flopwatch's own targets. Nothing here reaches a parent project's.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})
set(CMAKE_COMPILE_WARNING_AS_ERROR ${FLOPWATCH_WERROR})

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set(CMAKE_INSTALL_RPATH $ORIGIN $ORIGIN/${bin_to_lib})
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

set(FW_MODULE_FOLDER ${PROJECT_BINARY_DIR}/modules)
set(FW_INSTALL_MODULEDIR ${CMAKE_INSTALL_INCLUDEDIR}/flopwatch/modules)

# By name rather than as Threads::Threads, which a project without C cannot find.
set(FW_SYSTEM_LIBRARIES pthread ${CMAKE_DL_LIBS} m)

set(FW_LIBRARY_TYPE STATIC)
if(FLOPWATCH_SHARED)
  set(FW_LIBRARY_TYPE SHARED)
endif()

set(c_warnings -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wconversion
               -Wno-sign-conversion -Wformat=2 -Wno-format-nonliteral -Wwrite-strings -Wvla)
if(MINGW)
  list(APPEND c_warnings -Wno-float-conversion) # its isnan() sets that off
endif()
set(fortran_warnings -Wall -Wextra -Wimplicit-procedure -fimplicit-none -Wno-compare-reals)
add_compile_options("$<$<COMPILE_LANG_AND_ID:C,GNU,Clang>:${c_warnings}>"
                    "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:${fortran_warnings}>")
# NaN stands for a missing figure, whatever flags a parent project has.
add_compile_options($<$<COMPILE_LANG_AND_ID:C,GNU,Clang>:-fno-fast-math>
                    $<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-fno-fast-math>)
# Clang would turn fmin() of a NaN into an instruction that kills a program which traps exceptions.
add_compile_options($<$<COMPILE_LANG_AND_ID:C,Clang>:-ftrapping-math>)
add_compile_definitions($<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE>)

# A parent project that names no build type would otherwise time its code with unoptimised timers.
add_compile_options($<$<CONFIG:>:-O2>)

# Raised by a release that changes a public struct.
set(FW_SOVERSION 1)

# One of the libraries that users link: flopwatch::<name>, in libflopwatch or libflopwatch-<name>.
function(fw_add_library name)
  set(target flopwatch)
  if(NOT name STREQUAL "flopwatch")
    set(target flopwatch-${name})
  endif()
  add_library(${target} ${FW_LIBRARY_TYPE} ${ARGN})
  add_library(flopwatch::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} VERSION ${PROJECT_VERSION}
                        SOVERSION ${FW_SOVERSION}
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# Puts the Toolkit on the run path of later targets. CMake leaves it out as one of nvcc's own
# folders, though the loader need not know it.
macro(fw_run_with_cuda_toolkit)
  if(FW_HAVE_CUDA AND NOT CUDAToolkit_LIBRARY_DIR IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    list(APPEND CMAKE_BUILD_RPATH ${CUDAToolkit_LIBRARY_DIR})
    list(APPEND CMAKE_INSTALL_RPATH ${CUDAToolkit_LIBRARY_DIR})
  endif()
endmacro()

# An installed program, built into <build>/bin.
function(fw_add_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE flopwatch flopwatch_common)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set_property(GLOBAL APPEND PROPERTY FW_PROGRAMS ${name})
endfunction()
