target_sources(flopwatch PRIVATE bare_report.c rank_files.c signals_posix.c)
