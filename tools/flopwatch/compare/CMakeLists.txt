target_sources(flopwatch_commands PRIVATE compare.c differences.c kept_runs.c ratio.c record.c
  runner.c sequence.c timings.c verdicts.c verdicts_write.c)
