target_sources(flopwatch PRIVATE
  begin_end.c padded.c slow_path.c thread.c node.c paths.c work.c workers.c owners.c
  openmp.c frames_posix.c intervals.c
  misuse.c ranges.c skipped.c)
