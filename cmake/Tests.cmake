# fw_add_test(<name> <source>... [GPU] [LIBRARIES <library>...])
# A cmocka program under CTest. GPU gives it the label `gpu`: it needs a real card, and exits with
# status 77 without one.
function(fw_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "GPU" "" "LIBRARIES")
  if(NOT FW_HAVE_CMOCKA)
    return()
  endif()
  add_executable(test_${name} ${test_UNPARSED_ARGUMENTS})
  # A test of what the library hides has its objects among the sources, in its place.
  if(NOT "$<TARGET_OBJECTS:flopwatch>" IN_LIST test_UNPARSED_ARGUMENTS)
    list(APPEND test_LIBRARIES flopwatch)
  endif()
  target_link_libraries(test_${name} PRIVATE ${test_LIBRARIES} flopwatch_common PkgConfig::cmocka)
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/testing)
  add_test(NAME ${name} COMMAND test_${name})
  if(test_GPU)
    fw_needs_gpu(${name})
  endif()
endfunction()

option(FLOPWATCH_REQUIRE_GPU "Fail, rather than skip, the gpu tests when there is no GPU" OFF)

# Marks tests that need a real card. They run one at a time, since some measure it.
function(fw_needs_gpu)
  set_tests_properties(${ARGN} PROPERTIES LABELS gpu RESOURCE_LOCK gpu)
  if(NOT FLOPWATCH_REQUIRE_GPU)
    set_tests_properties(${ARGN} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

# fw_add_fake_and_gpu_test(<name> <source>... [LIBRARIES <library>...])
# One test, twice: <name> on the fake clock and driver, and <name>_gpu on a real card.
function(fw_add_fake_and_gpu_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "LIBRARIES")
  fw_add_test(${name} ${test_UNPARSED_ARGUMENTS}
              LIBRARIES ${test_LIBRARIES} test_gpu fake_clock fake_cuda)
  fw_add_test(${name}_gpu ${test_UNPARSED_ARGUMENTS} GPU LIBRARIES ${test_LIBRARIES} test_gpu)
endfunction()

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)

# fw_add_python_test(<name> <module>[.<class>] [GPU] [ENVIRONMENT <variable>=<value>...])
# A unittest module of the current folder under CTest. It can import testing/support/harness.py.
function(fw_add_python_test name module)
  cmake_parse_arguments(PARSE_ARGV 2 test "GPU" "" "ENVIRONMENT")
  if(NOT Python3_FOUND)
    return()
  endif()
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  # Users' own PYTHONPATH may be what finds NumPy or PyTorch.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${test_ENVIRONMENT}" ENVIRONMENT_MODIFICATION
                       PYTHONPATH=path_list_prepend:${PROJECT_SOURCE_DIR}/testing/support)
  if(test_GPU)
    fw_needs_gpu(${name})
  endif()
endfunction()
