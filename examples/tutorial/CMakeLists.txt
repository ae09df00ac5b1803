# The tutorial's program with all its patches, on the host.
find_program(FLOPWATCH_PATCH patch)
mark_as_advanced(FLOPWATCH_PATCH)
if(NOT FW_HAVE_FORTRAN OR NOT FLOPWATCH_PATCH)
  return()
endif()

set(source ${CMAKE_CURRENT_SOURCE_DIR}/heat.f90)
foreach(step 1-regions 2-openacc 3-data 4-vector)
  set(patch ${CMAKE_CURRENT_SOURCE_DIR}/${step}.patch)
  set(patched ${CMAKE_CURRENT_BINARY_DIR}/${step}.f90)
  add_custom_command(OUTPUT ${patched} DEPENDS ${source} ${patch} VERBATIM
                     COMMAND ${FLOPWATCH_PATCH} --quiet -o ${patched} ${source} ${patch})
  set(source ${patched})
endforeach()

add_executable(example_tutorial ${source})
target_link_libraries(example_tutorial PRIVATE flopwatch::fortran)
add_test(NAME example_tutorial COMMAND example_tutorial)
set_tests_properties(example_tutorial PROPERTIES
                     PASS_REGULAR_EXPRESSION "conduct +100 .*radiate +100 ")
# Unoptimised, gfortran warns wrongly of an array that is allocated by assignment.
target_compile_options(example_tutorial PRIVATE
                       $<$<Fortran_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
