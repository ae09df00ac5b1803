if(FLOPWATCH_SHARED)
  add_test(NAME exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_exports.sh $<TARGET_FILE:flopwatch>
                                libflopwatch.so.0 ${PROJECT_SOURCE_DIR}/include)
endif()
