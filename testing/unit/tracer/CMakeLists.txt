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
