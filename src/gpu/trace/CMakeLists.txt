target_sources(flopwatch PRIVATE activity.c batch.c callbacks.c card_names.c cupti.c launches.c system_posix.c
                                 tracer.c work.c)
