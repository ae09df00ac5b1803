if(NOT TARGET lapack_bench_driver)
  return()
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/testing)

add_library(tester_objects OBJECT main.c flags.c table.c)
target_link_libraries(tester_objects PUBLIC lapack_bench_driver)
add_executable(tester)
target_link_libraries(tester PRIVATE tester_objects lapack_bench_backends)
set(tests ${CMAKE_CURRENT_BINARY_DIR}/tests_of_the_catalogue.cmake)
add_custom_command(TARGET tester POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -DTESTER=$<TARGET_FILE:tester> -DTESTS=${tests}
          "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/link_testers.cmake)
file(CONFIGURE OUTPUT include_tests.cmake CONTENT "include([[${tests}]] OPTIONAL)\n")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES
             ${CMAKE_CURRENT_BINARY_DIR}/include_tests.cmake)

# The limit keeps a slow BLAS, or a card with little double precision, within the minute.
set(bench_commands)
foreach(name IN ITEMS dgemm sgemm dgemv dgetrf_gpu dpotrf_gpu dgeqrf_gpu)
  list(APPEND bench_commands COMMAND ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/testing_${name}
                                     --time-limit 5
                             COMMAND ${CMAKE_COMMAND} -E echo "")
endforeach()

if(TARGET flopwatch::fortran)
  add_executable(testing_dgetrf_f testing_dgetrf_f.f90)
  set_target_properties(testing_dgetrf_f PROPERTIES Fortran_PREPROCESS ON)
  target_compile_definitions(testing_dgetrf_f PRIVATE FW_VERSION_TEXT="${PROJECT_VERSION}")
  target_link_libraries(testing_dgetrf_f PRIVATE flopwatch::fortran LAPACK::LAPACK)
  add_test(NAME testing_dgetrf_f COMMAND testing_dgetrf_f 0 1 33 200)
  list(APPEND bench_commands COMMAND testing_dgetrf_f)
endif()

add_custom_target(bench ${bench_commands} USES_TERMINAL VERBATIM)
add_dependencies(bench tester)
