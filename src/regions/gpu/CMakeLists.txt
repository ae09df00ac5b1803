target_sources(flopwatch PRIVATE spans.c watch.c)
