target_sources(flopwatch PRIVATE
  reading.c collect.c overlap.c union.c rates.c query.c report.c snapshot.c timeline.c timeline_write.c
  trace_report.c)
