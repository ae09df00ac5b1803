target_sources(flopwatch PRIVATE calls.c spans.c traced.c tracks.c work_table.c)
