if(NOT TARGET flopwatch-preload)
  return()
endif()
fw_add_test(sampler_parts test_parts.c LIBRARIES flopwatch_commands)
if(NOT Python3_FOUND OR NOT FW_HAVE_LIBDW)
  return()
endif()
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_compile_options(-g)

foreach(name first second)
  add_library(sampled_${name} MODULE sampled_plugin.c)
  target_compile_definitions(sampled_${name} PRIVATE WORK=${name}_work)
endforeach()
foreach(name sampled_program stripped_program)
  add_executable(${name} sampled_program.c)
  target_link_libraries(${name} PRIVATE flopwatch Threads::Threads ${CMAKE_DL_LIBS})
endforeach()
target_link_options(stripped_program PRIVATE -s)

find_package(OpenMP QUIET COMPONENTS Fortran)
if(FW_HAVE_FORTRAN AND OpenMP_Fortran_FOUND)
  add_executable(sampled_fortran sampled_fortran.f90)
  target_link_libraries(sampled_fortran PRIVATE OpenMP::OpenMP_Fortran)
endif()

fw_add_python_test(sampler test_sampler
                   ENVIRONMENT FLOPWATCH_PROGRAM=$<TARGET_FILE:flopwatch_program>
                               TEST_PROGRAMS=${CMAKE_CURRENT_BINARY_DIR})
