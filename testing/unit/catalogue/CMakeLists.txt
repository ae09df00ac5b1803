add_compile_definitions(FLOP_COUNTS="${CMAKE_CURRENT_SOURCE_DIR}/flop_counts.csv")
fw_add_test(flops test_flops.c)
fw_add_test(case_strings test_case_strings.c)

if(FW_HAVE_FORTRAN)
  add_executable(test_fortran_flops test_flops.f90)
  target_link_libraries(test_fortran_flops PRIVATE flopwatch::fortran)
  add_test(NAME fortran_flops COMMAND test_fortran_flops)
endif()
