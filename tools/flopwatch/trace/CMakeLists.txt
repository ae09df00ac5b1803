target_sources(flopwatch_commands PRIVATE alignment.c trace.c trace_reader.c)
