target_sources(flopwatch_common_objects PRIVATE warn.c dynamic_posix.c)
