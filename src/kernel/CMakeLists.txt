target_sources(flopwatch_common_objects PRIVATE table.c blocks.c)
target_sources(flopwatch PRIVATE context.c site.c probe.c counters.c report.c timeline.c
                                 timeline_trace.c)
