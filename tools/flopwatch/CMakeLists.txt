# A library too, for the tests and benchmarks of its parts.
add_library(flopwatch_commands STATIC
  commands.c folders.c inputs.c process.c filter.c gather.c overlap.c
  report.c selection.c document.c page.c
  plot.c figure.c figure_labels.c figure_rate.c figure_roofline.c figure_sustained.c script.c
  gnuplot.c
  compare.c record.c timings.c ratio.c verdicts.c verdicts_write.c differences.c sequence.c
  runner.c kept_runs.c
  profile.c profile_ledger.c profile_run.c profile_table.c)
set_source_files_properties(profile_run.c PROPERTIES
                            COMPILE_DEFINITIONS FW_BIN_TO_LIB="${bin_to_lib}")
target_link_libraries(flopwatch_commands PUBLIC flopwatch_reader flopwatch_usage flopwatch_common
                                                flopwatch)

fw_add_program(flopwatch_program main.c)
target_link_libraries(flopwatch_program PRIVATE flopwatch_commands)
set_target_properties(flopwatch_program PROPERTIES OUTPUT_NAME flopwatch EXPORT_NAME cli)
add_executable(flopwatch::cli ALIAS flopwatch_program)
if(TARGET flopwatch-preload)
  add_dependencies(flopwatch_program flopwatch-preload)
endif()
