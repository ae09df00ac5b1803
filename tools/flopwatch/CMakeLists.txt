# A library too, for the tests and benchmarks of its parts.
add_library(flopwatch_commands STATIC
  commands.c folders.c inputs.c process.c filter.c gather.c overlap.c)
target_include_directories(flopwatch_commands PUBLIC .)
target_compile_definitions(flopwatch_commands PRIVATE FW_BIN_TO_LIB="${bin_to_lib}")
target_link_libraries(flopwatch_commands PUBLIC flopwatch_reader flopwatch_usage flopwatch_common
                                                flopwatch)
add_subdirectory(report)
add_subdirectory(page)
add_subdirectory(compare)
add_subdirectory(plot)
add_subdirectory(profile)
add_subdirectory(trace)

fw_add_program(flopwatch_program main.c)
target_link_libraries(flopwatch_program PRIVATE flopwatch_commands)
set_target_properties(flopwatch_program PROPERTIES OUTPUT_NAME flopwatch EXPORT_NAME cli)
add_executable(flopwatch::cli ALIAS flopwatch_program)
if(TARGET flopwatch-preload)
  add_dependencies(flopwatch_program flopwatch-preload)
endif()
