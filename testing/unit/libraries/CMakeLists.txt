if(FLOPWATCH_SHARED)
  fw_add_python_test(exports test_exports ENVIRONMENT LIBRARY=$<TARGET_FILE:flopwatch>)
endif()
