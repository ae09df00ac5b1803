target_sources(flopwatch PRIVATE cupti_profiler.c metrics.c passes.c launch_key.c shape_table.c
                                 shapes.c)
