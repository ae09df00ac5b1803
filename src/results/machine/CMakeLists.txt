target_sources(flopwatch_common_objects PRIVATE describe.c roofs.c host_posix.c)
