fw_add_test(median test_median.c)
fw_add_test(measure_host test_measure_host.c LIBRARIES fake_clock)
fw_add_fake_and_gpu_test(measure_by_events test_measure_device.c)
if(TARGET test_measure_by_events)
  set_tests_properties(measure_by_events measure_by_events_gpu PROPERTIES
                       ENVIRONMENT FLOPWATCH_GPU=events)
endif()
if(TARGET fake_cupti)
  fw_add_test(measure_device test_measure_device.c
              LIBRARIES test_gpu fake_clock fake_cuda fake_cupti)
  fw_add_test(measure_device_gpu test_measure_device.c GPU LIBRARIES test_gpu)
endif()
fw_add_test(measure_device_limits test_measure_device_limits.c
            LIBRARIES test_gpu fake_clock fake_cuda)
