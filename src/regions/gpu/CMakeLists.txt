target_sources(flopwatch PRIVATE calls.c count_table.c spans.c traced.c tracks.c work_table.c)
