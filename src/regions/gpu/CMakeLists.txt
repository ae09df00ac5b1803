target_sources(flopwatch PRIVATE spans.c axis.c watch.c)
