target_sources(flopwatch_common_objects PRIVATE describe.c host_posix.c)
