target_sources(flopwatch_commands PRIVATE counts_reader.c profile.c run.c table.c)
