target_sources(flopwatch_clock_objects PRIVATE ticks.c system_posix.c)
target_sources(flopwatch PRIVATE clock.c stopwatch.c)
