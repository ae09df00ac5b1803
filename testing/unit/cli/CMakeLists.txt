fw_add_test(ratio test_ratio.c LIBRARIES flopwatch_commands)

if(NOT FW_HAVE_JANSSON)
  return()
endif()
foreach(part report gpu_report top page plot compare files gate fuzz)
  fw_add_python_test(cli_${part} test_${part}
                     ENVIRONMENT FLOPWATCH_PROGRAM=$<TARGET_FILE:flopwatch_program>
                                 CMAKE_COMMAND=${CMAKE_COMMAND} CMAKE_GENERATOR=${CMAKE_GENERATOR})
endforeach()
