fw_add_test(number test_number.c)
fw_add_test(rules test_rules.c)
fw_add_test(readable_name test_readable_name.c)
fw_add_test(table test_table.c)
fw_add_test(file test_file.c)

# Only the numeric part of a locale, so localedef warns of the rest.
fw_add_test(locale test_locale.c)
execute_process(COMMAND localedef --force -i ${CMAKE_CURRENT_SOURCE_DIR}/comma.locale
                        ${CMAKE_CURRENT_BINARY_DIR}/comma OUTPUT_QUIET ERROR_QUIET)
if(TEST locale)
  set_tests_properties(locale PROPERTIES ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()

if(FW_HAVE_JANSSON)
  add_compile_definitions(SAMPLE="${CMAKE_CURRENT_SOURCE_DIR}/version-1.json")
  fw_add_test(reader test_reader.c LIBRARIES flopwatch_reader PkgConfig::jansson)
  fw_add_fake_and_gpu_test(suite test_suite.c LIBRARIES flopwatch_reader)
endif()
