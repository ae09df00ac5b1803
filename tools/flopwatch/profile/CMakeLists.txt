target_sources(flopwatch_commands PRIVATE
  profile.c run.c job.c counts_reader.c table.c sample_tables.c
  ring_reader.c processes.c samples.c readiness.c sharing.c summary.c activity.c names.c)
if(TARGET flopwatch_entries)
  target_link_libraries(flopwatch_commands PRIVATE flopwatch_entries)
else() # there is no preloaded library for this processor
  target_sources(flopwatch_commands PRIVATE ../../preload/bind/entries.c ../../preload/bind/symbols.c)
endif()
if(FW_HAVE_LIBDW)
  target_sources(flopwatch_commands PRIVATE symbols_libdw.c)
  target_link_libraries(flopwatch_commands PRIVATE PkgConfig::libdw)
else()
  target_sources(flopwatch_commands PRIVATE symbols_none.c)
endif()
