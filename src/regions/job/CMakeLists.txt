target_sources(flopwatch PRIVATE rank_files.c signals_posix.c)
