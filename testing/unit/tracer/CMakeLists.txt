# The library hides the tracer, so its objects are linked in.
set(objects $<TARGET_OBJECTS:flopwatch>)
foreach(part IN LISTS FW_LIBRARY_PARTS)
  list(APPEND objects $<TARGET_OBJECTS:${part}>)
endforeach()

fw_add_test(tracer_gpu test_tracer.c ${objects} GPU LIBRARIES test_gpu ${FW_SYSTEM_LIBRARIES})
if(TARGET fake_cupti)
  set(fakes test_gpu fake_clock fake_cuda fake_cupti ${FW_SYSTEM_LIBRARIES})
  fw_add_test(tracer test_tracer.c ${objects} LIBRARIES ${fakes})
  fw_add_test(tracer_records test_records.c cupti_declarations.c ${objects} LIBRARIES ${fakes})
endif()

if(NOT Python3_FOUND)
  return()
endif()
if(TARGET flopwatch-preload AND FW_HAVE_JANSSON)
  set(profiler PROFILER=$<TARGET_FILE:flopwatch_program>)
endif()
add_executable(tracer_stopped stopped.c)
target_link_libraries(tracer_stopped PRIVATE flopwatch test_gpu)
target_include_directories(tracer_stopped PRIVATE ../..)
fw_add_python_test(tracer_last_report_gpu test_stopped GPU
                   ENVIRONMENT STOPPED=$<TARGET_FILE:tracer_stopped> ${profiler})
if(TARGET fake_cupti)
  add_executable(tracer_stopped_fake stopped.c)
  target_link_libraries(tracer_stopped_fake PRIVATE flopwatch test_gpu fake_cuda fake_cupti)
  target_include_directories(tracer_stopped_fake PRIVATE ../..)
  fw_add_python_test(tracer_last_report test_stopped
                     ENVIRONMENT STOPPED=$<TARGET_FILE:tracer_stopped_fake> ${profiler})
endif()

set(probe PROBE=$<TARGET_FILE:region_scenario>)
fw_add_python_test(tracer_tools test_programs.Tools GPU ENVIRONMENT ${probe})
fw_add_python_test(example_openacc test_programs.OpenAcc GPU ENVIRONMENT ${probe}
                   PROGRAM=$<$<TARGET_EXISTS:example_openacc>:$<TARGET_FILE:example_openacc>>)
set_tests_properties(example_openacc PROPERTIES DISABLED $<NOT:$<TARGET_EXISTS:example_openacc>>)
if(FW_GCC_OFFLOAD_FLAGS)
  add_executable(tracer_offload offload.c)
  target_compile_options(tracer_offload PRIVATE -fopenmp ${FW_GCC_OFFLOAD_FLAGS})
  target_link_options(tracer_offload PRIVATE -fopenmp ${FW_GCC_OFFLOAD_FLAGS})
  set_target_properties(tracer_offload PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # for clang-tidy
  target_link_libraries(tracer_offload PRIVATE flopwatch)
  fw_add_python_test(tracer_openmp test_programs.OpenMp GPU
                     ENVIRONMENT PROGRAM=$<TARGET_FILE:tracer_offload>)
endif()
